#include "index/blocks.h"

wbr_status wbr_blocks_reserve(const wbr_context *context, block_pool *pool, size_t wanted,
                              wbr_error *error)
{
    if (wanted <= pool->capacity) return WBR_OK;
    if (wanted > MOST_BOXES) return FAIL(error, WBR_ERROR_LIMIT, "the index has too many nodes");
    size_t roomy = (size_t)pool->capacity + pool->capacity / 2;
    if (roomy < wanted) roomy = wanted;
    box_block *grown = wbr_allocate_aligned(context, roomy, sizeof *grown);
    if (!grown) return OUT_OF_MEMORY(error);
    if (pool->count) memcpy(grown, pool->data, pool->count * sizeof *grown);
    wbr_free_aligned(context, pool->data);
    pool->data = grown;
    pool->capacity = (uint32_t)roomy;
    return WBR_OK;
}

wbr_status wbr_blocks_take(const wbr_context *context, block_pool *pool, uint32_t *number,
                           wbr_error *error)
{
    if (pool->spare_count) {
        pool->spare_count--;
        *number = pool->first_spare;
        pool->first_spare = pool->data[*number].link;
    } else {
        TRY(wbr_blocks_reserve(context, pool, (size_t)pool->count + 1, error));
        *number = pool->count++;
    }
    box_block *block = &pool->data[*number];
    *block = (box_block){.link = WBR_NONE};
    float_box empty = box_empty();
    for (uint32_t lane = 0; lane < LANES; lane++) block_set(block, lane, &empty);
    return WBR_OK;
}

void wbr_blocks_give_back(block_pool *pool, uint32_t number)
{
    pool->data[number].link = pool->first_spare;
    pool->first_spare = number;
    pool->spare_count++;
}

void wbr_blocks_free(const wbr_context *context, block_pool *pool)
{
    wbr_free_aligned(context, pool->data);
    *pool = (block_pool){0};
}
