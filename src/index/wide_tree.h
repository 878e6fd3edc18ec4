// A tree whose nodes are box blocks. An inner node's ids name its children, and a leaf's name
// boxes. Node 0 is the root, and is never a leaf.
#ifndef WBR_INDEX_WIDE_TREE_H
#define WBR_INDEX_WIDE_TREE_H

#include "index/blocks.h"
#include "index/partition.h"
#include "index/probe.h"

// Set in the id of a child that is a leaf, so that a walk knows before it has loaded the child.
#define LEAF_BIT 0x80000000u

// A build puts no leaf deeper than BUILT_DEPTH, and edits none deeper than MOST_DEPTH, so the
// stack of a walk cannot overflow.
enum { BUILT_DEPTH = 26, MOST_DEPTH = 32 };

typedef enum tree_split { SPLIT_BY_AREA, SPLIT_AT_MEDIAN } tree_split;

static inline uint32_t child_id(const box_block *child, uint32_t number)
{
    return child->leaf ? number | LEAF_BIT : number;
}

// Builds over the boxes that are not empty, reusing the pool's memory. `refs` is scratch.
wbr_status wbr_wide_tree_build(const wbr_context *context, const float_box *boxes, size_t count,
                               uint32_t dimensions, tree_split split, ref_array *refs,
                               block_pool *nodes, wbr_error *error);

DECLARE_KERNEL(void, wbr_wide_tree_search, (const block_pool *nodes, probe *probe));

#endif
