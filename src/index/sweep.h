// All pairs by sweep and prune, from scratch each time. Space is cut into slabs, each slab is
// sorted along one axis and cut into columns, and each column is swept. A box goes into every part
// that it touches, and a pair is reported by the part where the later of the two begins.
#ifndef WBR_INDEX_SWEEP_H
#define WBR_INDEX_SWEEP_H

#include "base/kernel.h"
#include "index/collector.h"

enum {
    MOST_PARTS = 64,
    CHUNK = 2048,
    SORT_MARKS = 4096, // the most marks on the ruler that a slab is sorted by
    CODE_MARKS = 64,   // on a ruler across a column
    STEP = 2 * LANES   // boxes that one box is tested against at a time
};

// Part i runs from at[i] up to, but not including, at[i + 1].
typedef struct cuts {
    int axis;
    uint32_t parts;
    float at[MOST_PARTS + 1];
} cuts;

// Turns coordinates into whole numbers from 0 to `last`, and keeps their order.
typedef struct ruler {
    int axis;
    float origin, scale, last;
} ruler;

static inline uint32_t ruler_mark(const ruler *ruler, float coordinate)
{
    float mark = (coordinate - ruler->origin) * ruler->scale;
    return (uint32_t)(int32_t)least_float(greatest_float(mark, 0), ruler->last);
}

typedef struct slab_plan {
    ruler along;
    // Boxes that share a mark must all be tested against each other. Where they share with more
    // than this on average, the ruler is too coarse, and the slab is sorted by its exact
    // coordinates.
    double most_sharing;
    cuts columns;
    float_box core; // where nearly all the boxes begin
} slab_plan;

typedef struct column {
    const slab_plan *plan;
    int slab_axis;
    float slab_start, start, end;
    ruler across[2];
} column;

// A box and its handle, as wide as a vector.
typedef struct sweep_row {
    float_box box;
    uint32_t handle, mark;
} sweep_row;

// The handles of CHUNK boxes, slab by slab.
typedef struct sweep_chunk {
    u32_array handles;
    uint32_t starts[MOST_PARTS + 1];
} sweep_chunk;

// One thread's memory for a slab. Each array has room for all its boxes and a few steps more.
typedef struct sweep_scratch {
    size_t count, capacity;
    bool exact;      // how it was sorted
    sweep_row *rows; // the start of the allocation
    // The slab, sorted: each box's row, and its ends on the axis of the columns.
    uint32_t *row_of;
    float *low, *high;
    // A column, sorted: each box's row, its ends along the sweep, and its place across it.
    uint32_t *in_column;
    float *begin, *end;
    uint32_t *code, *code_limit;
    uint64_t *keys; // for an exact sort, twice over
} sweep_scratch;

// Memory that is kept from frame to frame. One that is all zeros is empty.
typedef struct sweep_memory {
    ARRAY(sweep_chunk) chunks;
    ARRAY(sweep_scratch) scratch;
} sweep_memory;

// Appends the pairs among the boxes that are not empty.
wbr_status wbr_sweep_pairs(const wbr_context *context, wbr_isa isa, const box_array *boxes,
                           sweep_memory *memory, pair_collector *collector, pair_array *pairs,
                           wbr_error *error);
void wbr_sweep_free(const wbr_context *context, sweep_memory *memory);

void wbr_plan_slabs(const box_array *boxes, cuts *slabs);
void wbr_plan_slab(const float_box *boxes, const uint32_t *handles, size_t count, slab_plan *plan);
column wbr_plan_column(const cuts *slabs, size_t slab, const slab_plan *plan, size_t number);

// Lists the boxes of the chunk that begins at handle `first`.
DECLARE_KERNEL(wbr_status, wbr_sweep_chunk,
               (const wbr_context *context, const box_array *boxes, size_t first, const cuts *slabs,
                sweep_chunk *chunk, wbr_error *error));

// Appends the pairs of a column of a sorted slab.
DECLARE_KERNEL(wbr_status, wbr_sweep_column,
               (const wbr_context *context, const sweep_scratch *slab, const column *column,
                pair_array *pairs, wbr_error *error));

#endif
