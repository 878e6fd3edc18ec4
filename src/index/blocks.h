// A pool of box blocks, named by number. A slot is a block's number times eight, plus a lane.
#ifndef WBR_INDEX_BLOCKS_H
#define WBR_INDEX_BLOCKS_H

#include "index/box.h"

// One that is all zeros is empty.
typedef struct block_pool {
    box_block *data;
    uint32_t count, capacity;
    uint32_t spare_count, first_spare; // blocks given back, listed by `link`
} block_pool;

// Makes room for `wanted` blocks in all. The blocks may move.
wbr_status wbr_blocks_reserve(const wbr_context *context, block_pool *pool, size_t wanted,
                              wbr_error *error);

// Gives an empty block. The others may move.
wbr_status wbr_blocks_take(const wbr_context *context, block_pool *pool, uint32_t *number,
                           wbr_error *error);

// The block must be empty.
void wbr_blocks_give_back(block_pool *pool, uint32_t number);

void wbr_blocks_free(const wbr_context *context, block_pool *pool);

// Keeps the memory.
static inline void blocks_clear(block_pool *pool)
{
    pool->count = pool->spare_count = 0;
}

#endif
