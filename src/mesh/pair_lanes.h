// What the descents of two trees share: one box against eight, across the two frames.
#ifndef WBR_MESH_PAIR_LANES_H
#define WBR_MESH_PAIR_LANES_H

#include "mesh/lanes.h"
#include "mesh/pair.h"

// Each step of a descent goes down one of the two trees.
#define PAIR_STACK (2 * TREE_STACK + 8)

// A subtree, named by where its box is: its parent times 8, plus its lane.
typedef uint32_t tree_slot;

typedef struct box8 {
    v8 centre, half;
} box8;

ALWAYS_INLINE tree_slot slot_of(const wbr_mesh *mesh, tree_ref ref)
{
    if (ref == TREE_ROOT) return mesh->node_count * 8;
    tree_link link = tree_link_of(mesh, ref);
    return link.parent * 8 + link.lane;
}

ALWAYS_INLINE tree_ref slot_ref(const pair_side *side, tree_slot slot)
{
    return side->mesh->nodes[slot / 8].child[slot % 8];
}

// Which tree to go down: the larger of two nodes, and never a leaf.
ALWAYS_INLINE float slot_priority(const pair_side *side, tree_slot slot)
{
    const tree_node *node = &side->mesh->nodes[slot / 8];
    unsigned lane = slot % 8;
    float size = (node->half[0][lane] + node->half[1][lane] + node->half[2][lane]) * side->size;
    return size - (float)(node->child[lane] >> 31) * 4;
}

// Boxes and corners come in their own tree's frame, and in the pair's unit.
ALWAYS_INLINE box8 slot_box(const pair_side *side, tree_slot slot)
{
    const tree_node *node = &side->mesh->nodes[slot / 8];
    f8 size = f8_splat(side->size);
    return (box8){v8_scale(v8_lane(node->centre, slot % 8), size),
                  v8_scale(v8_lane(node->half, slot % 8), size)};
}

ALWAYS_INLINE box8 child_boxes(const pair_side *side, const tree_node *node)
{
    f8 size = f8_splat(side->size);
    return (box8){v8_scale(v8_load(node->centre), size), v8_scale(v8_load(node->half), size)};
}

ALWAYS_INLINE triangle8 leaf_triangles(const pair_side *side, const tree_leaf *leaf)
{
    f8 size = f8_splat(side->size);
    triangle8 t = triangle8_load(leaf->corner);
    return (triangle8){v8_scale(t.a, size), v8_scale(t.b, size), v8_scale(t.c, size)};
}

ALWAYS_INLINE v8 turn_row(const pair_side *side, int row)
{
    return v8_splat(side->turn[row][0], side->turn[row][1], side->turn[row][2]);
}

// These bring things from the other tree's frame into that of `side`.
ALWAYS_INLINE v8 bring_direction(const pair_side *side, v8 a)
{
    return (v8){v8_dot(turn_row(side, 0), a), v8_dot(turn_row(side, 1), a),
                v8_dot(turn_row(side, 2), a)};
}

ALWAYS_INLINE v8 bring_half(const pair_side *side, v8 half)
{
    return (v8){v8_dot(v8_abs(turn_row(side, 0)), half), v8_dot(v8_abs(turn_row(side, 1)), half),
                v8_dot(v8_abs(turn_row(side, 2)), half)};
}

ALWAYS_INLINE v8 bring_point(const pair_side *side, v8 a)
{
    return v8_add(bring_direction(side, a),
                  v8_splat(side->shift[0], side->shift[1], side->shift[2]));
}

ALWAYS_INLINE triangle8 bring_triangles(const pair_side *side, triangle8 t)
{
    return (triangle8){bring_point(side, t.a), bring_point(side, t.b), bring_point(side, t.c)};
}

// How boxes of two trees lie, on the face axes of each.
typedef struct box_gaps {
    v8 offset_here, offset_there; // between the centres, without signs
    v8 here, there;               // negative for an overlap
} box_gaps;

ALWAYS_INLINE box_gaps gaps_between(const pair_side *here, box8 ours, const pair_side *there,
                                    box8 theirs)
{
    v8 offset = v8_sub(ours.centre, bring_point(here, theirs.centre));
    box_gaps gaps = {.offset_here = v8_abs(offset),
                     .offset_there = v8_abs(bring_direction(there, offset))};
    gaps.here = v8_sub(gaps.offset_here, v8_add(ours.half, bring_half(here, theirs.half)));
    gaps.there = v8_sub(gaps.offset_there, v8_add(theirs.half, bring_half(there, ours.half)));
    return gaps;
}

// Triangles in memory, from where single lanes can be read.
typedef struct stored_triangles {
    float corner[3][3][8];
} stored_triangles;

ALWAYS_INLINE void store_triangles(stored_triangles *to, triangle8 t)
{
    v8_store(to->corner[0], t.a);
    v8_store(to->corner[1], t.b);
    v8_store(to->corner[2], t.c);
}

ALWAYS_INLINE triangle8 stored_triangle(const stored_triangles *from, unsigned lane)
{
    return triangle8_lane(from->corner, lane);
}

#endif
