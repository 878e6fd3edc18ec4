// All pairs by sweep and prune, from scratch each time. Space is cut into slabs, each slab is
// cut into columns, and each column is sorted along its length and swept. A box goes into every
// part that it touches, and a pair is reported by the part where the later of the two begins.
#ifndef WBR_INDEX_SWEEP_H
#define WBR_INDEX_SWEEP_H

#include "base/kernel.h"
#include "index/collector.h"

enum {
    MOST_PARTS = 64,
    CHUNK = 2048,
    FETCH_AHEAD = 128, // boxes, in gathering a slab
    SORT_MARKS = 4096, // the most marks on the ruler that a column is sorted by
    CODE_MARKS = 64,   // on a ruler across a column
    WINDOW = 28,       // every box is tested against this many after it
    STEP = 2 * LANES   // and one that reaches further against this many at a time
};

// A box's place across its column is packed into one word, so that one subtraction compares it all.
// On each of two axes it has two fields of 6 bits: its first mark, and its last counted backwards.
// Two fields of 1 bit say whether it began in an earlier slab, and in an earlier column. Boxes may
// pair when no field of one's code exceeds that of the other's limit, so that no guard bit above a
// field is borrowed.
enum {
    FIELD = 7,
    EARLIER_SLAB = 1 << 4 * FIELD,
    EARLIER_COLUMN = 4 * EARLIER_SLAB,
    FIELD_ONES = 1 | 1 << FIELD | 1 << 2 * FIELD | 1 << 3 * FIELD
};
#define GUARDS (FIELD_ONES * (uint32_t)CODE_MARKS + 2u * EARLIER_SLAB + 2u * EARLIER_COLUMN)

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

typedef struct slab_plan {
    ruler along;
    double crossing; // the share of the boxes that a typical place along the sweep lies in
    cuts columns;
    float_box core; // where nearly all the boxes begin
} slab_plan;

typedef struct column_plan {
    const slab_plan *slab;
    int slab_axis;
    float slab_start, start, end;
    ruler across[2];
} column_plan;

// A box and its handle, as wide as a vector.
typedef struct sweep_row {
    float_box box;
    uint32_t handle, unused;
} sweep_row;

// The handles of CHUNK boxes, slab by slab.
typedef struct sweep_chunk {
    u32_array handles;
    uint32_t starts[MOST_PARTS + 1];
} sweep_chunk;

// A slab's boxes, in the order of their handles.
typedef struct sweep_slab {
    size_t count;
    sweep_row *rows;
    uint32_t *handles;
    float *low, *high; // on the axis of the columns
    uint32_t *marks;   // where each begins along the sweep
} sweep_slab;

// A column's boxes, in the order in which they begin.
typedef struct sorted_column {
    size_t count;
    sweep_row *rows;
    float *begin, *end;
    uint32_t *code, *code_limit;
    uint64_t *keys; // for an exact sort, twice over
} sorted_column;

// One thread's memory. Each array has room for the largest slab, and for reading past its end.
typedef struct sweep_scratch {
    size_t capacity;
    sweep_slab slab; // its rows are the start of the allocation
    sorted_column column;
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
column_plan wbr_plan_column(const cuts *slabs, size_t slab, const slab_plan *plan, size_t number);

// Lists the boxes of the chunk that begins at handle `first`.
DECLARE_KERNEL(wbr_status, wbr_sweep_chunk,
               (const wbr_context *context, const box_array *boxes, size_t first, const cuts *slabs,
                sweep_chunk *chunk, wbr_error *error));

// Fills a slab from its handles, which FETCH_AHEAD more must follow.
DECLARE_KERNEL(void, wbr_sweep_gather,
               (const float_box *boxes, const slab_plan *plan, const sweep_slab *slab));

// Fills one of a slab's columns.
DECLARE_KERNEL(void, wbr_sweep_sort,
               (const sweep_slab *slab, const column_plan *plan, sorted_column *column));

// Appends the pairs of a column.
DECLARE_KERNEL(wbr_status, wbr_sweep_column,
               (const wbr_context *context, const sorted_column *column, pair_array *pairs,
                wbr_error *error));

#endif
