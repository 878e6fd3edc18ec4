// Two placed shapes of any kinds.
#include "mesh/pair.h"
#include "mesh/query.h"
#include "mesh/shape_tree.h"

static const wbr_separation out_of_range = {
    .distance = INFINITY, .triangle_a = WBR_NONE, .triangle_b = WBR_NONE};

static bool holds(const placed_shape *outer, const placed_shape *inner, vec3 *point)
{
    const wbr_shape *shape = inner->shape;
    const wbr_mesh *mesh = outer->shape->mesh;
    if (!mesh || !outer->shape->filled) return false;
    wbr_transform place = relative_place(&outer->place, &inner->place);

    for (size_t i = 0; i < (shape->mesh ? shape->part_count : 1); i++) {
        vec3 own = shape->mesh     ? shape->mesh->vertices[shape->parts[i]]
                   : shape->points ? shape->points[0]
                                   : (vec3){0, 0, 0};
        vec3 p = transform_point(&place, own);
        if (!bounds_overlap(mesh->bounds, (wbr_bounds){p, p})) continue;
        if (wbr_tree_inside(mesh, p, outer->shape->rule) != WBR_INSIDE) continue;
        *point = transform_point(&inner->place, own);
        return true;
    }
    return false;
}

bool wbr_placed_contain(const placed_shape *a, const placed_shape *b, vec3 *point)
{
    return holds(a, b, point) || holds(b, a, point);
}

static bool surfaces_meet(const placed_shape *a, const placed_shape *b)
{
    if (a->shape->mesh && b->shape->mesh) {
        mesh_pair pair;
        pair_witness witness;
        wbr_pair_place(&pair, a->shape->mesh, &a->place, b->shape->mesh, &b->place);
        return wbr_pair_intersects(&pair, TREE_ROOT, TREE_ROOT, &witness);
    }
    convex_probe probe;
    tree_ref leaf;
    wbr_convex_probe_place(&probe, a->shape->mesh ? a : b, a->shape->mesh ? b : a);
    return wbr_convex_probe_intersects(&probe, TREE_ROOT, &leaf);
}

bool wbr_placed_intersect(const placed_shape *a, const placed_shape *b)
{
    if (!a->shape->mesh && !b->shape->mesh) {
        convex_pair pair = placed_convex_pair(a, b);
        return wbr_convex_clearance(&pair, 0) == 0;
    }
    if (shape_is_empty(a->shape) || shape_is_empty(b->shape)) return false;
    vec3 point;
    return surfaces_meet(a, b) || wbr_placed_contain(a, b, &point);
}

static wbr_separation in_world(const convex_gap *gap, const wbr_transform *place)
{
    return (wbr_separation){gap->distance,
                            transform_point(place, gap->on_a),
                            transform_point(place, gap->on_b),
                            transform_direction(place, gap->normal),
                            WBR_NONE,
                            WBR_NONE};
}

static wbr_separation convex_to_convex(const placed_shape *a, const placed_shape *b, double limit)
{
    convex_pair pair = placed_convex_pair(a, b);
    if (limit < INFINITY && wbr_convex_clearance(&pair, limit) > limit) return out_of_range;
    convex_gap gap = wbr_convex_separation(&pair);
    return gap.distance <= limit ? in_world(&gap, &a->place) : out_of_range;
}

static wbr_separation mesh_to_convex(const placed_shape *a, const placed_shape *b, double limit)
{
    convex_probe probe;
    wbr_convex_probe_place(&probe, a, b);
    probe_result found = wbr_convex_probe_distance(&probe, limit);
    if (found.triangle == WBR_NONE) return out_of_range;
    wbr_separation separation = in_world(&found.gap, &a->place);
    separation.triangle_a = found.triangle;
    if (separation.distance == 0) separation.normal = (vec3){0, 0, 0};
    return separation;
}

static wbr_separation mesh_to_mesh(const placed_shape *a, const placed_shape *b, double limit)
{
    mesh_pair pair;
    pair_gap gap = pair_gap_within(limit);
    wbr_pair_place(&pair, a->shape->mesh, &a->place, b->shape->mesh, &b->place);
    wbr_pair_distance(&pair, TREE_ROOT, TREE_ROOT, &gap);
    const uint32_t *triangle = gap.witness.triangle;
    if (triangle[0] == WBR_NONE) return out_of_range;
    vec3 normal = gap.distance > 0 ? v3_unit(v3_sub(gap.point[1], gap.point[0])) : (vec3){0, 0, 0};
    return (wbr_separation){gap.distance, gap.point[0], gap.point[1],
                            normal,       triangle[0],  triangle[1]};
}

static wbr_separation reversed(wbr_separation s)
{
    return (wbr_separation){s.distance,   s.point_b,   s.point_a, v3_sub((vec3){0, 0, 0}, s.normal),
                            s.triangle_b, s.triangle_a};
}

wbr_separation wbr_placed_separation(const placed_shape *a, const placed_shape *b, double limit)
{
    if (!a->shape->mesh && !b->shape->mesh) return convex_to_convex(a, b, limit);
    if (shape_is_empty(a->shape) || shape_is_empty(b->shape)) return out_of_range;

    wbr_separation found = !a->shape->mesh   ? reversed(mesh_to_convex(b, a, limit))
                           : !b->shape->mesh ? mesh_to_convex(a, b, limit)
                                             : mesh_to_mesh(a, b, limit);
    vec3 point;
    if (found.distance > 0 && wbr_placed_contain(a, b, &point))
        return (wbr_separation){0, point, point, {0, 0, 0}, WBR_NONE, WBR_NONE};
    return found;
}
