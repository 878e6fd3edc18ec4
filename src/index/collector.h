// Collects pairs from tasks that run on several threads, in the order of the tasks.
#ifndef WBR_INDEX_COLLECTOR_H
#define WBR_INDEX_COLLECTOR_H

#include "index/box.h"

typedef struct pair_part {
    pair_array pairs; // a task appends to it
    u32_array found;  // scratch
    size_t start;
    bool finished;
} pair_part;

// Memory that is kept from frame to frame. One that is all zeros is empty.
typedef ARRAY(pair_part) pair_collector;

typedef wbr_status pair_task(void *data, size_t task, uint32_t worker, pair_part *part,
                             wbr_error *error);

// Appends the pairs of each task below `count`.
wbr_status wbr_collect_pairs(const wbr_context *context, pair_collector *collector, size_t count,
                             pair_task *task, void *data, pair_array *pairs, wbr_error *error);
void wbr_collector_free(const wbr_context *context, pair_collector *collector);

#endif
