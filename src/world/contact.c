// The memory of a pair can only shorten the way to an answer. A witness is tested afresh, by the
// test that a full search ends in, and a gap is a proved bound less all motion since.
#include "world/contact.h"

#include "geom/convex_boxes.h"
#include "geom/triangle.h"
#include "mesh/shape_tree.h"

// A measurement costs several searches. It looks as far as the bodies go in STEPS_AHEAD steps, and
// has paid for itself if it saves STEPS_TO_PAY of them.
enum { STEPS_AHEAD = 16, STEPS_TO_PAY = 6, FIRST_MISSES = 3, MOST_PATIENCE = 127 };

typedef struct contact {
    pair_memory *memory;
    const placed_shape *a, *b;
    double motion;
} contact;

// Keeps clear of rounding, and of the narrow band in which a gap counts as touching.
static bool remember_gap(const contact *c, double gap)
{
    double position = box_reach((vec3){1, 1, 1}, transform_column(&c->a->place, 3));
    double size = shape_reach(c->a->shape) + shape_reach(c->b->shape);
    c->memory->gap = gap * (1 - 0x1p-20) - 0x1p-28 * size - 0x1p-44 * position;
    return c->memory->gap > 0;
}

static bool convex_shapes_meet(const contact *c)
{
    convex_pair pair = placed_convex_pair(c->a, c->b);
    double gap = wbr_convex_clearance(&pair, 0);
    remember_gap(c, gap);
    return gap == 0;
}

static wbr_bounds own_bounds(const wbr_shape *shape)
{
    if (shape->mesh) return shape->mesh->bounds;
    wbr_transform still = transform_identity();
    return wbr_convex_bounds(&shape->solid, &still);
}

// The boxes that turn with the bodies give a gap for much less than a search costs.
static bool boxes_are_apart(const contact *c)
{
    wbr_bounds a = own_bounds(c->a->shape), b = own_bounds(c->b->shape);
    wbr_transform place = relative_place(&c->a->place, &c->b->place);
    vec3 offset = v3_sub(transform_point(&place, bounds_centre(b)), bounds_centre(a));
    for (int i = 0; i < 3; i++) place.m[i][3] = v3_axis(offset, i);
    vec3 half_a = v3_scale(bounds_size(a), 0.5), half_b = v3_scale(bounds_size(b), 0.5);
    return remember_gap(c, -wbr_boxes_least_overlap(half_a, half_b, &place, 0).depth);
}

// For a pair that a search has just found apart. Pairs that hover close together wait ever longer.
static bool is_time_to_measure(const contact *c)
{
    pair_memory *memory = c->memory;
    if (c->motion == INFINITY || ++memory->misses < FIRST_MISSES + memory->patience) return false;
    memory->misses = 0;
    return true;
}

static void remember_measurement(const contact *c, double gap)
{
    pair_memory *memory = c->memory;
    remember_gap(c, gap);
    if (gap >= STEPS_TO_PAY * c->motion) {
        memory->patience = 0;
        memory->misses = FIRST_MISSES - 1;
    } else if (memory->patience < MOST_PATIENCE) {
        memory->patience = (uint8_t)(4 * memory->patience + 7);
    }
}

static bool witnessed(const contact *c)
{
    c->memory->settled = BY_WITNESS;
    return true;
}

static bool witness_triangles_meet(const contact *c)
{
    vec3 a[3], b[3];
    mesh_corners(c->a->shape->mesh, c->memory->witness.triangle[0], a);
    mesh_corners(c->b->shape->mesh, c->memory->witness.triangle[1], b);
    for (int i = 0; i < 3; i++) {
        a[i] = transform_point(&c->a->place, a[i]);
        b[i] = transform_point(&c->b->place, b[i]);
    }
    return wbr_triangles_meet(a, b);
}

// The leaves that last met, and then their siblings.
static bool witness_subtrees_meet(const mesh_pair *pair, pair_witness *witness)
{
    tree_ref leaf_a = witness->leaf[0], leaf_b = witness->leaf[1];
    tree_ref above_a = tree_parent(pair->side[0].mesh, leaf_a);
    tree_ref above_b = tree_parent(pair->side[1].mesh, leaf_b);
    if (above_a == TREE_ROOT && above_b == TREE_ROOT) return false;
    return wbr_pair_intersects(pair, leaf_a, leaf_b, witness) ||
           wbr_pair_intersects(pair, above_a, above_b, witness);
}

static bool meshes_meet(const contact *c)
{
    pair_memory *memory = c->memory;
    if (memory->history & 1 && witness_triangles_meet(c)) return witnessed(c);
    if (boxes_are_apart(c)) return false;

    mesh_pair pair;
    wbr_pair_place(&pair, c->a->shape->mesh, &c->a->place, c->b->shape->mesh, &c->b->place);
    if (memory->history && witness_subtrees_meet(&pair, &memory->witness)) return witnessed(c);
    if (wbr_pair_intersects(&pair, TREE_ROOT, TREE_ROOT, &memory->witness)) return true;
    if (is_time_to_measure(c)) {
        pair_gap gap = pair_gap_within(STEPS_AHEAD * c->motion);
        wbr_pair_distance(&pair, TREE_ROOT, TREE_ROOT, &gap);
        remember_measurement(c, gap.distance);
    }
    return false;
}

static bool mesh_meets_convex(const contact *c, const placed_shape *mesh, const placed_shape *solid)
{
    convex_probe probe;
    wbr_probe_place(&probe, mesh, solid);
    tree_ref *leaf = &c->memory->witness.leaf[0];
    if (c->memory->history) {
        tree_ref above = tree_parent(probe.mesh, *leaf);
        if (wbr_probe_intersects(&probe, *leaf, leaf)) return witnessed(c);
        if (above != TREE_ROOT && wbr_probe_intersects(&probe, above, leaf)) return witnessed(c);
    }
    if (boxes_are_apart(c)) return false;
    if (wbr_probe_intersects(&probe, TREE_ROOT, leaf)) return true;
    if (is_time_to_measure(c))
        remember_measurement(c, wbr_probe_distance(&probe, STEPS_AHEAD * c->motion).gap.distance);
    return false;
}

static bool surfaces_meet(const contact *c)
{
    const wbr_shape *a = c->a->shape, *b = c->b->shape;
    if (shape_is_empty(a) || shape_is_empty(b)) return false;
    if (a->mesh) return b->mesh ? meshes_meet(c) : mesh_meets_convex(c, c->a, c->b);
    return b->mesh ? mesh_meets_convex(c, c->b, c->a) : convex_shapes_meet(c);
}

void wbr_contact_update(pair_memory *pair, const placed_shape *a, const placed_shape *b,
                        double motion)
{
    if (motion == 0 && pair->settled != BY_NOTHING_YET) {
        pair->settled = BY_SKIPPING;
        return;
    }
    pair->gap = (pair->gap - motion) * (1 - 0x1p-50);
    pair->settled = pair->gap > 0 ? BY_SKIPPING : BY_SEARCH;
    bool met = pair->settled == BY_SEARCH && surfaces_meet(&(contact){pair, a, b, motion});
    pair->history = (uint8_t)(pair->history << 1 | met);
    if (met) pair->misses = 0;

    // A mesh with holes can be entered without touching it, so no gap excuses this test.
    vec3 point;
    bool filled = a->shape->filled || b->shape->filled;
    pair->touching = met || (filled && wbr_placed_contain(a, b, &point));
}
