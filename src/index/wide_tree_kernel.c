#include "index/lanes.h"
#include "index/wide_tree.h"

wbr_status KERNEL(wbr_wide_tree_overlap)(const wbr_context *context, const wide_tree *tree,
                                         const float_box *box, u32_array *found, wbr_error *error)
{
    wide_box wide = widen(box);
    uint32_t stack[WALK_STACK];
    stack[0] = 0;
    for (size_t top = tree->nodes.count ? 1 : 0; top > 0;) {
        uint32_t node = stack[--top];
        const box_block *block = &tree->nodes.data[node & ~LEAF_BIT];
        unsigned lanes = overlapping_lanes(&wide, block, 3);
        if (node & LEAF_BIT) {
            TRY(ARRAY_RESERVE(context, *found, found->count + LANES, error));
            found->count += i8_store_chosen(found->data + found->count, i8_load(block->id), lanes);
        } else {
            top += i8_store_chosen(stack + top, i8_load(block->id), lanes);
        }
    }
    return WBR_OK;
}
