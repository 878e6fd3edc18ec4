#include "fcl_world.h"

#include <fcl/broadphase/broadphase_dynamic_AABB_tree.h>
#include <fcl/geometry/bvh/BVH_model.h>
#include <fcl/narrowphase/collision.h>

#include <algorithm>
#include <memory>
#include <vector>

struct fcl_world {
    std::vector<fcl::CollisionObjectd> bodies;
    fcl::DynamicAABBTreeCollisionManagerd manager;
    fcl::CollisionRequestd request;
    fcl::CollisionResultd result;
    std::vector<wbr_pair> contacts;
};

static void place(fcl::CollisionObjectd &body, const wbr_pose &pose)
{
    const wbr_quat &q = pose.rotation;
    body.setTransform(fcl::Quaterniond(q.w, q.x, q.y, q.z),
                      fcl::Vector3d(pose.position.x, pose.position.y, pose.position.z));
    body.computeAABB();
}

fcl_world *fcl_world_create(const wbr_triangles *triangles, const wbr_pose *poses, size_t count)
{
    std::vector<fcl::Vector3d> vertices(triangles->vertex_count);
    std::vector<fcl::Triangle> faces(triangles->triangle_count);
    for (size_t i = 0; i < vertices.size(); i++)
        vertices[i] = fcl::Vector3d(triangles->vertices + 3 * i);
    for (size_t i = 0; i < faces.size(); i++) {
        const uint32_t *corner = triangles->indices + 3 * i;
        faces[i].set(corner[0], corner[1], corner[2]);
    }
    auto model = std::make_shared<fcl::BVHModel<fcl::OBBRSSd>>();
    model->beginModel();
    model->addSubModel(vertices, faces);
    model->endModel();

    auto *world = new fcl_world;
    std::vector<fcl::CollisionObjectd *> all(count);
    world->bodies.assign(count, fcl::CollisionObjectd(model));
    for (size_t i = 0; i < count; i++) {
        place(world->bodies[i], poses[i]);
        all[i] = &world->bodies[i];
    }
    world->manager.registerObjects(all);
    world->manager.setup();
    return world;
}

void fcl_world_destroy(fcl_world *world)
{
    delete world;
}

static bool collide(fcl::CollisionObjectd *first, fcl::CollisionObjectd *second, void *data)
{
    auto *world = static_cast<fcl_world *>(data);
    world->result.clear();
    if (fcl::collide(first, second, world->request, world->result)) {
        auto a = static_cast<uint32_t>(first - world->bodies.data());
        auto b = static_cast<uint32_t>(second - world->bodies.data());
        world->contacts.push_back({std::min(a, b), std::max(a, b)});
    }
    return false;
}

const wbr_pair *fcl_world_step(fcl_world *world, const wbr_pose *poses, size_t *count)
{
    for (size_t i = 0; i < world->bodies.size(); i++) place(world->bodies[i], poses[i]);
    world->contacts.clear();
    world->manager.update();
    world->manager.collide(world, collide);
    *count = world->contacts.size();
    return world->contacts.data();
}
