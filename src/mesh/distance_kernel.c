// The least distance between two meshes, by branch and bound. Floats give lower bounds, each the
// gap along some axis, and doubles measure the triangles that those cannot rule out.
#include "geom/triangle.h"
#include "mesh/kernels.h"
#include "mesh/pair_lanes.h"
#include "mesh/triangle_lanes.h"

typedef struct distance_search {
    const mesh_pair *pair;
    pair_gap *gap;
    float reach; // nothing with a greater bound can be as near as the best
} distance_search;

typedef struct pending_pair {
    float bound;
    tree_slot slot[2];
} pending_pair;

static void set_reach(distance_search *search)
{
    const pair_gap *gap = search->gap;
    bool met = gap->distance == 0 && gap->witness.triangle[0] != WBR_NONE;
    float reach = (float)min2(gap->distance / search->pair->unit, 64) + 2 * search->pair->slack;
    search->reach = met ? -INFINITY : reach;
}

static bool comes_before(const pair_witness *a, const pair_witness *b)
{
    if (a->triangle[0] != b->triangle[0]) return a->triangle[0] < b->triangle[0];
    return a->triangle[1] < b->triangle[1];
}

static void measure(distance_search *search, const pair_witness *witness)
{
    vec3 a[3], b[3];
    pair_corners(search->pair, 0, witness->triangle[0], a);
    pair_corners(search->pair, 1, witness->triangle[1], b);
    nearest_points found = wbr_triangle_distance(a, b);
    pair_gap *gap = search->gap;
    if (found.distance < gap->distance ||
        (found.distance == gap->distance && comes_before(witness, &gap->witness))) {
        *gap = (pair_gap){found.distance, {found.on_a, found.on_b}, *witness};
        set_reach(search);
    }
}

ALWAYS_INLINE v8 corner_sum(triangle8 t)
{
    return v8_add(v8_add(t.a, t.b), t.c);
}

static void search_leaves(distance_search *search, const tree_slot slot[2])
{
    const pair_side *a = &search->pair->side[0], *b = &search->pair->side[1];
    pair_witness witness = {.leaf = {slot_ref(a, slot[0]), slot_ref(b, slot[1])}};
    const tree_leaf *leaf_a = tree_leaf_at(a->mesh, witness.leaf[0]);
    const tree_leaf *leaf_b = tree_leaf_at(b->mesh, witness.leaf[1]);
    triangle8 all = leaf_triangles(a, leaf_a), t = bring_triangles(a, leaf_triangles(b, leaf_b));
    v8 axis =
        v8_unit(v8_sub(bring_point(a, slot_box(b, slot[1]).centre), slot_box(a, slot[0]).centre));
    f8 back = f8_splat(f8_least(triangle8_low(t, axis)));
    unsigned lanes_a = leaf_lanes(leaf_a) & lanes_at_most(f8_sub(back, triangle8_high(all, axis)),
                                                          f8_splat(search->reach));
    if (!lanes_a) return;

    stored_triangles ours;
    store_triangles(&ours, all);
    v8 low = triangle8_min(t), high = triangle8_max(t), normal = v8_unit(triangle8_normal(t));
    for (; lanes_a; lanes_a &= lanes_a - 1) {
        unsigned lane = lowest_bit(lanes_a);
        triangle8 s = stored_triangle(&ours, lane);
        v8 gaps = v8_max(v8_sub(low, triangle8_max(s)), v8_sub(triangle8_min(s), high));
        f8 bounds =
            f8_max(f8_sqrt(v8_gap_squared(gaps)),
                   f8_max3(gap_along(s, t, v8_unit(v8_sub(corner_sum(t), corner_sum(s)))),
                           gap_along(s, t, normal), gap_along(s, t, v8_unit(triangle8_normal(s)))));
        unsigned near = leaf_lanes(leaf_b) & lanes_at_most(bounds, f8_splat(search->reach));
        keyed_entry queue[8], *top = push_in_order(queue, bounds, leaf_b->triangle, near);
        while (top > queue && top[-1].key <= search->reach) {
            witness.triangle[0] = leaf_a->triangle[lane];
            witness.triangle[1] = (--top)->item;
            measure(search, &witness);
        }
    }
}

// The best of three bounds: the gaps in each frame, and the gap along the line of the centres.
ALWAYS_INLINE f8 box_bounds(const pair_side *here, box8 ours, const pair_side *there, box8 theirs)
{
    box_gaps gaps = gaps_between(here, ours, there, theirs);
    f8 faces = f8_sqrt(f8_max(v8_gap_squared(gaps.here), v8_gap_squared(gaps.there)));
    f8 squared = v8_dot(gaps.offset_here, gaps.offset_here);
    f8 shadows =
        f8_add(v8_dot(gaps.offset_here, ours.half), v8_dot(gaps.offset_there, theirs.half));
    f8 length = f8_sqrt(f8_add(squared, f8_splat(LEAST_GAP)));
    return f8_max(faces, f8_div(f8_sub(squared, shadows), length));
}

void KERNEL(wbr_pair_distance)(const mesh_pair *pair, tree_ref from_a, tree_ref from_b,
                               pair_gap *gap)
{
    if (pair->side[0].mesh->triangle_count == 0 || pair->side[1].mesh->triangle_count == 0) return;
    distance_search search = {pair, gap, 0};
    set_reach(&search);
    pending_pair stack[PAIR_STACK], *top = stack;
    *top++ = (pending_pair){
        0, {slot_of(pair->side[0].mesh, from_a), slot_of(pair->side[1].mesh, from_b)}};
    while (top > stack) {
        pending_pair next = *--top;
        if (next.bound > search.reach) continue;
        const tree_slot *slot = next.slot;
        int down = slot_priority(&pair->side[1], slot[1]) > slot_priority(&pair->side[0], slot[0]);
        const pair_side *here = &pair->side[down], *there = &pair->side[1 - down];
        tree_ref ref = slot_ref(here, slot[down]);
        if (tree_is_leaf(ref)) {
            search_leaves(&search, slot);
            continue;
        }
        const tree_node *node = &here->mesh->nodes[ref];
        f8 bounds =
            box_bounds(here, child_boxes(here, node), there, slot_box(there, slot[1 - down]));
        unsigned near = node_lanes(node) & lanes_at_most(bounds, f8_splat(search.reach));
        keyed_entry order[8];
        const keyed_entry *end =
            push_in_order(order, bounds, (const uint32_t[]){0, 1, 2, 3, 4, 5, 6, 7}, near);
        for (const keyed_entry *child = order; child < end; child++, top++) {
            top->bound = child->key;
            top->slot[down] = ref * 8 + child->item;
            top->slot[1 - down] = slot[1 - down];
        }
    }
}
