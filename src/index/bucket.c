#include "index/bucket.h"

wbr_status wbr_bucket_add(structure *base, uint32_t *bucket, uint32_t owner, uint32_t handle,
                          wbr_error *error)
{
    if (*bucket == WBR_NONE || base->blocks.data[*bucket].count == LANES) {
        uint32_t number;
        TRY(wbr_blocks_take(base->context, &base->blocks, &number, error));
        box_block *block = &base->blocks.data[number];
        block->link = *bucket;
        block->owner = owner;
        block->leaf = true;
        *bucket = number;
    }
    box_block *first = &base->blocks.data[*bucket];
    base->slots.data[handle] = *bucket * LANES + first->count;
    block_append(first, &base->boxes->data[handle], handle);
    return WBR_OK;
}

void wbr_bucket_drop(structure *base, uint32_t *bucket, uint32_t handle)
{
    uint32_t slot = base->slots.data[handle];
    box_block *first = &base->blocks.data[*bucket], *block = &base->blocks.data[slot / LANES];
    float_box last = block_get(first, first->count - 1);
    uint32_t last_handle = first->id[first->count - 1];
    block_set(block, slot % LANES, &last);
    block->id[slot % LANES] = last_handle;
    base->slots.data[last_handle] = slot;
    base->slots.data[handle] = WBR_NONE;
    block_drop_last(first);
    if (first->count > 0) return;
    uint32_t emptied = *bucket;
    *bucket = first->link;
    wbr_blocks_give_back(&base->blocks, emptied);
}
