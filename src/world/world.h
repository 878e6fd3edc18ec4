// What a world holds.
#ifndef WBR_WORLD_WORLD_H
#define WBR_WORLD_WORLD_H

#include "base/array.h"
#include "world/contact.h"

#include <wideberth/world.h>

typedef struct world_body {
    placed_shape placed; // with a NULL shape once removed

    // Since the last step every point has gone by `shift`, and by at most `moved` more. The body is
    // in `changed` once `moved` is above 0.
    vec3 shift;
    double moved;

    uint64_t groups, mask;
    uint32_t handle; // in its layer's index
    wbr_body_kind kind;
} world_body;

// The bodies of one kind.
typedef struct world_layer {
    wbr_index *index;
    u32_array body_of; // by handle
    u32_array handles; // the boxes that a step has to update
    ARRAY(float) boxes;
} world_layer;

// Kept apart from the bodies, so that looking for refitted meshes reads little memory.
typedef struct mesh_watch {
    const wbr_mesh *mesh; // NULL for a convex or removed body
    uint64_t revision;
} mesh_watch;

typedef ARRAY(wbr_pair) pair_array;
typedef ARRAY(pair_memory) memory_array;

struct wbr_world {
    wbr_context *context;
    bool cache;
    ARRAY(world_body) bodies;
    ARRAY(mesh_watch) watches; // by body
    world_layer layers[2];     // by kind

    // Each has room for every body, so that moving and removing cannot fail.
    u32_array changed; // added, moved, deformed or removed since the last step
    u32_array unused;

    wbr_pairs overlaps;
    ARRAY(uint64_t) keys, key_scratch;
    memory_array pairs, next_pairs; // in order; a step that succeeds swaps them
    pair_array contacts, begun, persisting, ended;
    wbr_step step;
};

// Adds to how far a body has moved since the last step. `distance` is above 0.
static inline void note_motion(wbr_world *world, uint32_t id, double distance)
{
    world_body *body = &world->bodies.data[id];
    if (body->moved == 0) world->changed.data[world->changed.count++] = id;
    body->moved += distance;
}

// The body's bounds as an index takes them.
void wbr_body_box(const placed_shape *placed, float box[6]);

// Leaves in `keys`, in order, the pairs whose boxes overlap and whose filters agree.
wbr_status wbr_world_broad_phase(wbr_world *world, wbr_error *error);

static inline uint64_t pair_key(wbr_pair pair)
{
    return (uint64_t)pair.a << 32 | pair.b;
}

#endif
