// Copies of one mesh in FCL's DynamicAABBTree manager, with a yes-or-no collide on OBBRSS trees.
#ifndef BENCH_WORLD_FCL_WORLD_H
#define BENCH_WORLD_FCL_WORLD_H

#include <wideberth/world.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct fcl_world fcl_world;

// The triangles are tightly packed, and the rotations have unit length.
fcl_world *fcl_world_create(const wbr_triangles *triangles, const wbr_pose *poses, size_t count);
void fcl_world_destroy(fcl_world *world);

// Moves every body, and gives the pairs that touch, in no order. They last until the next step.
const wbr_pair *fcl_world_step(fcl_world *world, const wbr_pose *poses, size_t *count);

#ifdef __cplusplus
}
#endif

#endif
