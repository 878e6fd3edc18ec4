// FCL's dynamic tree, in floats like ours. Its objects are handed their boxes ready made.
#include "peers.h"

#include <fcl/broadphase/broadphase_dynamic_AABB_tree.h>
#include <fcl/geometry/shape/box.h>

namespace
{

struct Object : fcl::CollisionObjectf {
    using fcl::CollisionObjectf::CollisionObjectf;

    void set_box(const float *box)
    {
        aabb.min_ = {box[0], box[1], box[2]};
        aabb.max_ = {box[3], box[4], box[5]};
    }
};

struct State {
    std::vector<Object> objects;
    std::vector<fcl::CollisionObjectf *> movers;
    fcl::DynamicAABBTreeCollisionManagerf manager;
    std::vector<wbr_pair> pairs;
};

void *create(const scene *scene, int variant)
{
    auto *state = new State;
    state->objects.assign(scene->count, Object(std::make_shared<fcl::Boxf>(1, 1, 1)));
    std::vector<fcl::CollisionObjectf *> all;
    for (size_t i = 0; i < scene->count; i++) {
        state->objects[i].set_box(scene->boxes + 6 * i);
        all.push_back(&state->objects[i]);
    }
    for (size_t i = 0; variant == FCL_LISTED && i < scene->mover_count; i++)
        state->movers.push_back(all[scene->movers ? scene->movers[i] : i]);
    state->manager.registerObjects(all);
    state->manager.setup();
    return state;
}

bool record(fcl::CollisionObjectf *a, fcl::CollisionObjectf *b, void *data)
{
    auto *state = static_cast<State *>(data);
    state->pairs.push_back(
        {static_cast<uint32_t>(static_cast<Object *>(a) - state->objects.data()),
         static_cast<uint32_t>(static_cast<Object *>(b) - state->objects.data())});
    return false;
}

void frame(void *data, const scene *scene)
{
    auto *state = static_cast<State *>(data);
    for (size_t i = 0; i < scene->mover_count; i++)
        state->objects[scene->movers ? scene->movers[i] : i].set_box(scene->mover_boxes + 6 * i);
    if (state->movers.empty())
        state->manager.update();
    else
        state->manager.update(state->movers);
    state->pairs.clear();
    state->manager.collide(state, record);
}

size_t pairs(void *data, const wbr_pair **found)
{
    auto *state = static_cast<State *>(data);
    *found = state->pairs.data();
    return state->pairs.size();
}

void destroy(void *data)
{
    delete static_cast<State *>(data);
}

} // namespace

const broad_phase fcl_broad_phase = {create, frame, pairs, destroy};
const size_t fcl_object_size = sizeof(Object);
