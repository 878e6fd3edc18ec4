// The triangles of two meshes that meet.
#include "geom/triangle.h"
#include "mesh/kernels.h"
#include "mesh/pair_lanes.h"
#include "mesh/triangle_lanes.h"

typedef struct meet_search {
    const mesh_pair *pair;
    witness_visitor *visit;
    void *data;
} meet_search;

static bool meet_exactly(const mesh_pair *pair, const pair_witness *witness)
{
    vec3 a[3], b[3];
    pair_corners(pair, 0, witness->triangle[0], a);
    pair_corners(pair, 1, witness->triangle[1], b);
    return wbr_triangles_meet(a, b);
}

// The lanes of a leaf whose triangles may meet a box of the other tree.
static unsigned leaf_near_box(const mesh_pair *pair, int side, const tree_leaf *leaf,
                              tree_slot slot)
{
    const pair_side *other = &pair->side[1 - side];
    box8 box = slot_box(other, slot);
    triangle8 t = bring_triangles(other, leaf_triangles(&pair->side[side], leaf));
    return leaf_lanes(leaf) & triangles_near_box(triangle8_from(t, box.centre),
                                                 v8_add(box.half, v8_all(f8_splat(pair->slack))));
}

ALWAYS_INLINE unsigned near_along(triangle8 s, triangle8 t, v8 axis, f8 slack)
{
    return lanes_at_most(gap_along(s, t, axis),
                         f8_add(f8_mul(v8_sum(v8_abs(axis)), slack), f8_splat(LEAST_GAP)));
}

static bool search_leaves(const meet_search *search, const tree_slot slot[2])
{
    const mesh_pair *pair = search->pair;
    const pair_side *a = &pair->side[0], *b = &pair->side[1];
    pair_witness witness = {.leaf = {slot_ref(a, slot[0]), slot_ref(b, slot[1])}};
    const tree_leaf *leaf_a = tree_leaf_at(a->mesh, witness.leaf[0]);
    const tree_leaf *leaf_b = tree_leaf_at(b->mesh, witness.leaf[1]);
    unsigned lanes_a = pair->project ? leaf_near_box(pair, 0, leaf_a, slot[1]) : leaf_lanes(leaf_a);
    if (!lanes_a) return true;
    unsigned lanes_b = pair->project ? leaf_near_box(pair, 1, leaf_b, slot[0]) : leaf_lanes(leaf_b);
    if (!lanes_b) return true;

    stored_triangles ours;
    store_triangles(&ours, leaf_triangles(a, leaf_a));
    triangle8 t = bring_triangles(a, leaf_triangles(b, leaf_b));
    v8 low = triangle8_min(t), high = triangle8_max(t), normal = triangle8_normal(t);
    f8 slack = f8_splat(pair->slack);
    for (; lanes_a; lanes_a &= lanes_a - 1) {
        unsigned lane = lowest_bit(lanes_a);
        triangle8 s = stored_triangle(&ours, lane);
        f8 gap = v8_greatest(v8_max(v8_sub(low, triangle8_max(s)), v8_sub(triangle8_min(s), high)));
        unsigned near = lanes_b & lanes_at_most(gap, slack) & near_along(s, t, normal, slack) &
                        near_along(s, t, triangle8_normal(s), slack);
        for (; near; near &= near - 1) {
            witness.triangle[0] = leaf_a->triangle[lane];
            witness.triangle[1] = leaf_b->triangle[lowest_bit(near)];
            if (meet_exactly(pair, &witness) && !search->visit(search->data, &witness))
                return false;
        }
    }
    return true;
}

bool KERNEL(wbr_pair_visit)(const mesh_pair *pair, tree_ref from_a, tree_ref from_b,
                            witness_visitor *visit, void *data)
{
    meet_search search = {pair, visit, data};
    tree_slot stack[2][PAIR_STACK];
    stack[0][0] = slot_of(pair->side[0].mesh, from_a);
    stack[1][0] = slot_of(pair->side[1].mesh, from_b);
    for (unsigned count = 1; count > 0;) {
        count--;
        tree_slot slot[2] = {stack[0][count], stack[1][count]};
        int down = slot_priority(&pair->side[1], slot[1]) > slot_priority(&pair->side[0], slot[0]);
        const pair_side *here = &pair->side[down], *there = &pair->side[1 - down];
        tree_ref ref = slot_ref(here, slot[down]), other = slot_ref(there, slot[1 - down]);
        if (tree_is_leaf(ref)) {
            if (!search_leaves(&search, slot)) return false;
            continue;
        }
        if (pair->project && tree_is_leaf(other) &&
            !leaf_near_box(pair, 1 - down, tree_leaf_at(there->mesh, other), slot[down]))
            continue;
        const tree_node *node = &here->mesh->nodes[ref];
        box_gaps gaps =
            gaps_between(here, child_boxes(here, node), there, slot_box(there, slot[1 - down]));
        unsigned near = node_lanes(node) & lanes_at_most(v8_greatest(v8_max(gaps.here, gaps.there)),
                                                         f8_splat(pair->slack));
        i8_store(stack[1 - down] + count, i8_splat((int32_t)slot[1 - down]));
        count += i8_store_chosen(stack[down] + count,
                                 i8_add(i8_splat((int32_t)(ref * 8)), i8_lanes()), near);
    }
    return true;
}
