// A model's shapes as their parts place them.
#ifndef WBR_REPORT_PLACED_H
#define WBR_REPORT_PLACED_H

#include "geom/vec.h"

static inline vec3 mapped_vertex(const wbr_triangles *shape, const wbr_transform *transform,
                                 size_t index)
{
    const double *xyz = shape->vertices + 3 * index;
    return transform_point(transform, (vec3){xyz[0], xyz[1], xyz[2]});
}

// The vertex at one corner of a shape's triangles. A mirror turns triangles inside out, and
// swapping two corners turns them back.
static inline uint32_t mapped_corner(const wbr_triangles *shape, bool mirrored, size_t corner)
{
    return shape->indices[mirrored ? corner + 2 - 2 * (corner % 3) : corner];
}

#endif
