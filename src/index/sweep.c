#include "index/sweep.h"

#include "base/bits.h"
#include "base/parallel.h"
#include "base/sort.h"

enum { SPARE_LANES = 4 * LANES, DIGIT_BITS = 11, DIGITS = 1 << DIGIT_BITS, FEW_ROWS = 1024 };

typedef struct sweep_job {
    const wbr_context *context;
    wbr_isa isa;
    const box_array *boxes;
    sweep_memory *memory;
    size_t chunk_count;
    cuts slabs;
} sweep_job;

static wbr_status reserve_scratch(const wbr_context *context, sweep_scratch *scratch, size_t count,
                                  wbr_error *error)
{
    if (count + SPARE_LANES <= scratch->capacity) return WBR_OK;
    // An odd number of cache lines to each array keeps them from evicting one another.
    size_t capacity = (count + count / 4 + SPARE_LANES) / 32 * 32 + 48;
    size_t row_size = sizeof(sweep_row) + 2 * sizeof(uint64_t) + 11 * sizeof(float);
    sweep_row *rows = wbr_allocate_aligned(context, capacity, row_size);
    if (!rows) return OUT_OF_MEMORY(error);
    wbr_free_aligned(context, scratch->rows);
    uint64_t *orders = (void *)(rows + capacity);
    float *floats = (void *)(orders + 2 * capacity);
    uint32_t *numbers = (void *)(floats + 8 * capacity);
    *scratch = (sweep_scratch){
        .capacity = capacity,
        .rows = rows,
        .order = orders,
        .spare_order = orders + capacity,
        .low = floats,
        .high = floats + capacity,
        .min = {floats + 2 * capacity, floats + 3 * capacity, floats + 4 * capacity},
        .max = {floats + 5 * capacity, floats + 6 * capacity, floats + 7 * capacity},
        .row_of = numbers,
        .in_column = numbers + capacity,
        .handles = numbers + 2 * capacity};
    return WBR_OK;
}

static wbr_status list_chunk(void *data, size_t index, uint32_t worker, wbr_error *error)
{
    (void)worker;
    const sweep_job *job = data;
    return DISPATCH(job->isa, wbr_sweep_chunk)(job->context, job->boxes, index * CHUNK, &job->slabs,
                                               &job->memory->chunks.data[index], error);
}

static size_t gather_rows(const sweep_job *job, size_t slab, const sweep_scratch *scratch)
{
    enum { AHEAD = 24 };
    uint32_t *handles = scratch->in_column;
    size_t count = 0;
    for (size_t i = 0; i < job->chunk_count; i++) {
        const sweep_chunk *chunk = &job->memory->chunks.data[i];
        size_t here = chunk->starts[slab + 1] - chunk->starts[slab];
        memcpy(handles + count, chunk->handles.data + chunk->starts[slab], here * sizeof *handles);
        count += here;
    }
    memset(handles + count, 0, AHEAD * sizeof *handles);
    const float_box *boxes = job->boxes->data;
    sweep_row *rows = scratch->rows;
    for (size_t i = 0; i < count; i++) {
        const float_box *later = &boxes[handles[i + AHEAD]];
        PREFETCH(&later->min[0]);
        PREFETCH(&later->max[2]);
        rows[i] = (sweep_row){boxes[handles[i]], handles[i], 0};
    }
    return count;
}

// Gives the rows' numbers, in the low halves, in the order in which their boxes begin. With wider
// digits than wbr_sort_u64, and all counted at once, it reads the keys half as often.
static const uint64_t *sort_rows(const sweep_scratch *scratch, size_t count, int axis)
{
    uint64_t *from = scratch->order, *to = scratch->spare_order;
    for (size_t i = 0; i < count; i++)
        from[i] = (uint64_t)float_sort_key(scratch->rows[i].box.min[axis]) << 32 | i;
    if (count < FEW_ROWS) {
        wbr_sort_u64(from, to, count, 32);
        return from;
    }
    uint32_t starts[3][DIGITS] = {{0}}, totals[3] = {0};
    for (size_t i = 0; i < count; i++)
        for (int pass = 0; pass < 3; pass++)
            starts[pass][(from[i] >> (32 + pass * DIGIT_BITS)) % DIGITS]++;
    for (size_t digit = 0; digit < DIGITS; digit++) {
        for (int pass = 0; pass < 3; pass++) {
            uint32_t here = starts[pass][digit];
            starts[pass][digit] = totals[pass];
            totals[pass] += here;
        }
    }
    for (int pass = 0; pass < 3; pass++) {
        for (size_t i = 0; i < count; i++)
            to[starts[pass][(from[i] >> (32 + pass * DIGIT_BITS)) % DIGITS]++] = from[i];
        uint64_t *sorted = to;
        to = from;
        from = sorted;
    }
    return from;
}

static wbr_status sweep_slab(void *data, size_t slab, uint32_t worker, pair_part *part,
                             wbr_error *error)
{
    const sweep_job *job = data;
    sweep_scratch *scratch = &job->memory->scratch.data[worker];
    size_t count = scratch->count = gather_rows(job, slab, scratch);
    if (count < 2) return WBR_OK;
    cuts columns;
    int axis = wbr_plan_columns(scratch->rows, count, &columns);
    const uint64_t *order = sort_rows(scratch, count, axis);
    for (size_t i = 0; i < count; i++) {
        uint32_t row = (uint32_t)order[i];
        scratch->row_of[i] = row;
        scratch->low[i] = scratch->rows[row].box.min[columns.axis];
        scratch->high[i] = scratch->rows[row].box.max[columns.axis];
    }
    for (uint32_t i = 0; i < columns.parts; i++) {
        column column = {.slab_axis = job->slabs.axis,
                         .axis = columns.axis,
                         .sweep_axis = axis,
                         .slab_start = job->slabs.at[slab],
                         .start = columns.at[i],
                         .end = columns.at[i + 1]};
        TRY(DISPATCH(job->isa, wbr_sweep_column)(job->context, scratch, &column, &part->pairs,
                                                 error));
    }
    return WBR_OK;
}

// Every worker gets room for the largest slab, so that what is allocated does not depend on luck.
static wbr_status prepare_workers(const sweep_job *job, wbr_error *error)
{
    size_t largest = 0;
    for (uint32_t slab = 0; slab < job->slabs.parts; slab++) {
        size_t count = 0;
        for (size_t i = 0; i < job->chunk_count; i++) {
            const uint32_t *starts = job->memory->chunks.data[i].starts;
            count += starts[slab + 1] - starts[slab];
        }
        if (count > largest) largest = count;
    }
    sweep_memory *memory = job->memory;
    size_t workers = job->slabs.parts > 1 ? wbr_worker_count(job->context) : 1;
    TRY(ARRAY_RESERVE(job->context, memory->scratch, workers, error));
    while (memory->scratch.count < workers)
        memory->scratch.data[memory->scratch.count++] = (sweep_scratch){0};
    for (size_t i = 0; i < workers; i++)
        TRY(reserve_scratch(job->context, &memory->scratch.data[i], largest, error));
    return WBR_OK;
}

wbr_status wbr_sweep_pairs(const wbr_context *context, wbr_isa isa, const box_array *boxes,
                           sweep_memory *memory, pair_collector *collector, pair_array *pairs,
                           wbr_error *error)
{
    if (boxes->count < 2) return WBR_OK;
    sweep_job job = {context, isa, boxes, memory, (boxes->count + CHUNK - 1) / CHUNK, {0}};
    wbr_plan_slabs(boxes, &job.slabs);
    TRY(ARRAY_RESERVE(context, memory->chunks, job.chunk_count, error));
    while (memory->chunks.count < job.chunk_count)
        memory->chunks.data[memory->chunks.count++] = (sweep_chunk){0};
    TRY(wbr_parallel_for(context, NULL, job.chunk_count, list_chunk, &job, error));
    TRY(prepare_workers(&job, error));
    return wbr_collect_pairs(context, collector, job.slabs.parts, sweep_slab, &job, pairs, error);
}

void wbr_sweep_free(const wbr_context *context, sweep_memory *memory)
{
    for (size_t i = 0; i < memory->chunks.count; i++)
        ARRAY_FREE(context, memory->chunks.data[i].handles);
    for (size_t i = 0; i < memory->scratch.count; i++)
        wbr_free_aligned(context, memory->scratch.data[i].rows);
    ARRAY_FREE(context, memory->chunks);
    ARRAY_FREE(context, memory->scratch);
}
