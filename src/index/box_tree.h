// A fixed eight-wide tree over boxes given in doubles. It holds floats about a local origin,
// rounded outward, so it may report a box that misses by a float's last place, and never omits one.
// Once built, any number of threads may query it.
#ifndef WBR_INDEX_BOX_TREE_H
#define WBR_INDEX_BOX_TREE_H

#include "index/wide_tree.h"

// One that is all zeros is empty.
typedef struct box_tree {
    const wbr_context *context; // allocates the tree, and grows the arrays that queries fill
    wbr_isa isa;
    wbr_vec3 origin;
    block_pool nodes;
} box_tree;

// Boxes are named by their place in `boxes`. Those that are empty, or not numbers, are never found.
// On failure the tree is left empty.
wbr_status wbr_box_tree_build(const wbr_context *context, const wbr_bounds *boxes, size_t count,
                              box_tree *tree, wbr_error *error);
void wbr_box_tree_free(box_tree *tree);

// Sets `found` to the boxes that overlap `box`, which may be infinite. The order is the tree's own.
wbr_status wbr_box_tree_query(const box_tree *tree, wbr_bounds box, u32_array *found,
                              wbr_error *error);

// Sets `pairs` to the boxes `a` of `first` and `b` of `second` that overlap when one is grown by
// `reach` on every side. With NULL `second` they are the pairs within `first`, each once, with
// `a` < `b`. The order is the trees' own.
wbr_status wbr_box_tree_pairs(const box_tree *first, const box_tree *second, double reach,
                              pair_array *pairs, wbr_error *error);

#endif
