// A tree whose nodes are box blocks. An inner node's ids name its children, with LEAF_BIT set on
// leaves; a leaf's ids name boxes.
#ifndef WBR_INDEX_WIDE_TREE_H
#define WBR_INDEX_WIDE_TREE_H

#include "base/kernel.h"
#include "index/blocks.h"
#include "index/partition.h"

#define LEAF_BIT 0x80000000u

// No leaf lies deeper than MOST_DEPTH, so a walk's stack cannot overflow.
enum { MOST_DEPTH = 32, WALK_STACK = LANES * (MOST_DEPTH + 2) };

// One that is all zeros has no nodes. Otherwise node 0 is the root, and is never a leaf.
typedef struct wide_tree {
    block_pool nodes;
} wide_tree;

typedef enum tree_split { SPLIT_BY_AREA, SPLIT_AT_MEDIAN } tree_split;

// Builds over the boxes that are not empty, reusing the tree's memory. `refs` is scratch.
wbr_status wbr_wide_tree_build(const wbr_context *context, const float_box *boxes, size_t count,
                               uint32_t dimensions, tree_split split, ref_array *refs,
                               wide_tree *tree, wbr_error *error);

// Appends the ids of the boxes that overlap a finite box.
DECLARE_KERNEL(wbr_status, wbr_wide_tree_overlap,
               (const wbr_context *context, const wide_tree *tree, const float_box *box,
                u32_array *found, wbr_error *error));

#endif
