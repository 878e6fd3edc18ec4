// The boxes of one cell, as a list of blocks of which only the first may have room. A bucket is the
// number of that block, or WBR_NONE.
#ifndef WBR_INDEX_BUCKET_H
#define WBR_INDEX_BUCKET_H

#include "index/structure.h"

wbr_status wbr_bucket_add(structure *base, uint32_t *bucket, uint32_t owner, uint32_t handle,
                          wbr_error *error);
void wbr_bucket_drop(structure *base, uint32_t *bucket, uint32_t handle);

// The owner that the box was added under.
static inline uint32_t bucket_owner(const structure *base, uint32_t handle)
{
    return base->blocks.data[base->slots.data[handle] / LANES].owner;
}

// Copies in the handle's box as it is now.
static inline void bucket_update(structure *base, uint32_t handle)
{
    uint32_t slot = base->slots.data[handle];
    block_set(&base->blocks.data[slot / LANES], slot % LANES, &base->boxes->data[handle]);
}

static inline void bucket_search(const structure *base, uint32_t bucket, probe *probe)
{
    for (; bucket != WBR_NONE; bucket = base->blocks.data[bucket].link)
        DISPATCH(base->isa, wbr_probe_visit)(probe, &base->blocks.data[bucket]);
}

#endif
