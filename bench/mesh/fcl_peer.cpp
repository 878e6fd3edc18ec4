#include "peers.h"

#include <fcl/geometry/bvh/BVH_model.h>
#include <fcl/narrowphase/collision.h>
#include <fcl/narrowphase/distance.h>

struct fcl_mesh {
    fcl::BVHModel<fcl::OBBRSSd> model;
};

fcl_mesh *fcl_mesh_create(const wbr_triangles *triangles)
{
    std::vector<fcl::Vector3d> points;
    std::vector<fcl::Triangle> faces;
    points.reserve(triangles->vertex_count);
    faces.reserve(triangles->triangle_count);
    for (size_t i = 0; i < triangles->vertex_count; i++)
        points.emplace_back(triangles->vertices + 3 * i);
    for (size_t i = 0; i < triangles->triangle_count; i++) {
        const uint32_t *corner = triangles->indices + 3 * i;
        faces.emplace_back(corner[0], corner[1], corner[2]);
    }
    auto *mesh = new fcl_mesh;
    mesh->model.beginModel(static_cast<int>(faces.size()), static_cast<int>(points.size()));
    mesh->model.addSubModel(points, faces);
    mesh->model.endModel();
    return mesh;
}

void fcl_mesh_destroy(fcl_mesh *mesh)
{
    delete mesh;
}

// FCL's own memUsage returns a status, not a size.
size_t fcl_mesh_bytes(const fcl_mesh *mesh)
{
    return mesh->model.getNumBVs() * sizeof(fcl::BVNode<fcl::OBBRSSd>) +
           mesh->model.num_tris * sizeof(fcl::Triangle) +
           mesh->model.num_vertices * sizeof(fcl::Vector3d);
}

static fcl::Transform3d transform_of(const wbr_pose *pose)
{
    wbr_quat q = pose->rotation;
    fcl::Transform3d transform = fcl::Transform3d::Identity();
    transform.linear() = fcl::Quaterniond(q.w, q.x, q.y, q.z).toRotationMatrix();
    transform.translation() = fcl::Vector3d(pose->position.x, pose->position.y, pose->position.z);
    return transform;
}

size_t fcl_mesh_pairs(const fcl_mesh *a, const fcl_mesh *b, const wbr_pose *pose_b, wbr_pair *pairs,
                      size_t room)
{
    fcl::CollisionResultd result;
    fcl::collide(&a->model, fcl::Transform3d::Identity(), &b->model, transform_of(pose_b),
                 fcl::CollisionRequestd(room), result);
    for (size_t i = 0; i < result.numContacts(); i++) {
        const fcl::Contactd &contact = result.getContact(i);
        pairs[i] = {static_cast<uint32_t>(contact.b1), static_cast<uint32_t>(contact.b2)};
    }
    return result.numContacts();
}

double fcl_mesh_distance(const fcl_mesh *a, const fcl_mesh *b, const wbr_pose *pose_b)
{
    fcl::DistanceResultd result;
    return fcl::distance(&a->model, fcl::Transform3d::Identity(), &b->model, transform_of(pose_b),
                         fcl::DistanceRequestd(), result);
}
