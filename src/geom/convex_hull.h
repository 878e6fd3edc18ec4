// Finding a large hull's furthest point without visiting all of its points.
//
// Directions are divided like the faces of a cube cut into squares, and each square lists the
// points that can be furthest for some direction in it. Unlike a walk along the hull's edges this
// needs no faces, so flat, repeated and inner points are no special case.
#ifndef WBR_GEOM_CONVEX_HULL_H
#define WBR_GEOM_CONVEX_HULL_H

#include "base/array.h"
#include "geom/vec.h"

typedef struct hull_map {
    uint32_t cuts;        // squares along a face's side; 0 if there is no map
    ARRAY(size_t) starts; // in `listed`, for each square and one more
    u32_array listed;
} hull_map;

// Leaves the map empty for a hull so small that a plain search is as quick.
wbr_status wbr_hull_map_build(const wbr_context *context, const vec3 *points, uint32_t count,
                              hull_map *map, wbr_error *error);
void wbr_hull_map_free(const wbr_context *context, hull_map *map);

vec3 wbr_hull_map_support(const hull_map *map, const vec3 *points, vec3 direction);

#endif
