// Building a tree: first its shape, then the boxes and corners that fill it.
#ifndef WBR_MESH_BUILD_H
#define WBR_MESH_BUILD_H

#include "base/kernel.h"
#include "mesh/tree.h"

// A triangle's box in tree space. With the upper corner negated, a union is one minimum.
typedef struct build_item {
    float low[3];
    uint32_t tag; // the triangle, with BUILD_TAG set
    float minus_high[3];
    float unused;
} build_item;

// Makes any triangle's number read as an ordinary float, which no processor is slow on.
#define BUILD_TAG 0x20000000u
#define MAX_TRIANGLES (BUILD_TAG - 1)

// A tree's shape, as a list of its nodes' children, node after node.
typedef struct tree_plan {
    build_item *items[2]; // the triangles in the first; as much room again in the second
    uint32_t *order;      // the triangles, leaf after leaf
    uint32_t *order_end;
    uint8_t *leaf_sizes;
    tree_ref *children; // children come before their parents here, and are numbered so
    uint8_t *node_sizes;
    uint32_t node_count, leaf_count, child_count;
} tree_plan;

// Each array of the plan has room for one entry a triangle, and `children` for two.
DECLARE_KERNEL(wbr_status, wbr_tree_plan,
               (const wbr_context *context, tree_plan *plan, uint32_t count, wbr_error *error));

// Sets every corner and box from the vertices.
DECLARE_KERNEL(void, wbr_tree_fit, (wbr_mesh * mesh));

#endif
