// Shapes, and queries on them for callers whose arguments are known to be valid.
#ifndef WBR_MESH_SHAPE_H
#define WBR_MESH_SHAPE_H

#include "geom/convex_support.h"
#include "mesh/tree.h"

#include <wideberth/shape.h>

struct wbr_shape {
    const wbr_mesh *mesh; // NULL for a convex shape
    convex solid;
    bool aligned; // it ignores its pose's rotation
    bool filled;  // the mesh's inside counts
    wbr_inside_rule rule;
    uint32_t *parts; // a vertex of each connected part of the mesh
    size_t part_count;
    vec3 *points; // of a hull
    hull_map map;
    wbr_context *context;
};

typedef struct placed_shape {
    const wbr_shape *shape;
    wbr_transform place;
} placed_shape;

// No point of the shape is further from its own origin.
static inline double shape_reach(const wbr_shape *shape)
{
    return shape->mesh ? shape->mesh->radius : shape->solid.reach + shape->solid.radius;
}

static inline bool shape_is_empty(const wbr_shape *shape)
{
    return shape->mesh && shape->mesh->triangle_count == 0;
}

static inline convex_pair placed_convex_pair(const placed_shape *a, const placed_shape *b)
{
    return (convex_pair){&a->shape->solid, &b->shape->solid, relative_place(&a->place, &b->place)};
}

// A refit can take a mesh out of range after its shape was made.
wbr_status wbr_shape_check(const wbr_shape *shape, wbr_error *error);
wbr_status wbr_shape_check_pose(const wbr_pose *pose, wbr_error *error);

wbr_transform wbr_shape_matrix(const wbr_shape *shape, const wbr_pose *pose);

// Rounded outward by more than any gap that counts as touching.
wbr_bounds wbr_placed_bounds(const placed_shape *placed);

// Whether one lies in the other's filled mesh, given that they do not otherwise meet. If so,
// `point` is in both.
bool wbr_placed_contain(const placed_shape *a, const placed_shape *b, vec3 *point);

bool wbr_placed_intersect(const placed_shape *a, const placed_shape *b);
wbr_separation wbr_placed_separation(const placed_shape *a, const placed_shape *b, double limit);

#endif
