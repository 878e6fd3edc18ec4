// Putting the work in order, and dividing it.
#ifndef WBR_CLASH_SHARE_H
#define WBR_CLASH_SHARE_H

#include "clash/rules.h"
#include "index/box_tree.h"

// Who stands near whom. Free `pairs` when done, also after a failure.
typedef struct neighbourhood {
    wbr_bounds *boxes; // by item; empty for those that take no part
    uint32_t *rank;    // by item: its place on a curve through space; WBR_NONE with no box
    size_t ranked_count;
    pair_array pairs; // within the book's reach, with a < b
} neighbourhood;

wbr_status wbr_find_neighbours(const rulebook *book, arena *memory, neighbourhood *found,
                               wbr_error *error);

// A pair belongs to the shard of its first item.
static inline bool in_share(const rulebook *book, uint32_t item)
{
    return !book->options.shard_of || book->options.shard_of[item] == book->options.shard;
}

// The same in every shard of a run, and in no other.
uint64_t wbr_run_fingerprint(const rulebook *book, const uint64_t *keys);

#endif
