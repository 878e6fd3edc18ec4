// All pairs by sweep and prune, from scratch each time. Space is cut into slabs, each slab is
// sorted along one axis and cut into columns, and each column is swept eight boxes at a time. A box
// goes into every part that it touches; a pair is reported by the part where the later of the two
// begins.
#ifndef WBR_INDEX_SWEEP_H
#define WBR_INDEX_SWEEP_H

#include "base/kernel.h"
#include "index/collector.h"

enum { MOST_PARTS = 64, CHUNK = 2048 };

// Set on a handle in a slab or column other than the one where its box begins.
enum { LATER_SLAB = 1 << 30, LATER_COLUMN = 1 << 29 };

// Part i runs from at[i] up to, but not including, at[i + 1].
typedef struct cuts {
    int axis;
    uint32_t parts;
    float at[MOST_PARTS + 1];
} cuts;

typedef struct column {
    int slab_axis, axis, sweep_axis;
    float slab_start, start, end;
} column;

// A box and its handle, as wide as a vector.
typedef struct sweep_row {
    float_box box;
    uint32_t handle, padding;
} sweep_row;

// The handles of CHUNK boxes, slab by slab.
typedef struct sweep_chunk {
    u32_array handles;
    uint32_t starts[MOST_PARTS + 1];
} sweep_chunk;

// One thread's memory for a slab. Each array has room for all its boxes and some lanes more.
typedef struct sweep_scratch {
    size_t count, capacity;
    sweep_row *rows; // the start of the allocation
    uint64_t *order, *spare_order;
    float *low, *high;      // in sorted order: each box's ends across the columns
    uint32_t *row_of;       // in sorted order
    uint32_t *in_column;    // rows
    float *min[3], *max[3]; // of the column
    uint32_t *handles;      // of the column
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

// Gives the axis to sweep along.
int wbr_plan_columns(const sweep_row *rows, size_t count, cuts *columns);

// Lists the boxes of the chunk that begins at handle `first`.
DECLARE_KERNEL(wbr_status, wbr_sweep_chunk,
               (const wbr_context *context, const box_array *boxes, size_t first, const cuts *slabs,
                sweep_chunk *chunk, wbr_error *error));

// Appends the pairs of a column, from a slab whose `rows`, `low`, `high` and `row_of` are filled.
DECLARE_KERNEL(wbr_status, wbr_sweep_column,
               (const wbr_context *context, const sweep_scratch *slab, const column *column,
                pair_array *pairs, wbr_error *error));

#endif
