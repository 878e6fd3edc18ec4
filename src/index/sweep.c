#include "index/sweep.h"

#include "base/bits.h"
#include "base/parallel.h"
#include "base/sort.h"

enum { SPARE_LANES = 3 * STEP, FETCH_AHEAD = 32 };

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
    size_t row_size = sizeof(sweep_row) + 8 * sizeof(float);
    sweep_row *rows = wbr_allocate_aligned(context, capacity, row_size);
    if (!rows) return OUT_OF_MEMORY(error);
    wbr_free_aligned(context, scratch->rows);
    uint32_t *words = (void *)(rows + capacity);
    *scratch = (sweep_scratch){.capacity = capacity,
                               .rows = rows,
                               .row_of = words,
                               .low = (void *)(words + capacity),
                               .high = (void *)(words + 2 * capacity),
                               .in_column = words + 3 * capacity,
                               .begin = (void *)(words + 4 * capacity),
                               .end = (void *)(words + 5 * capacity),
                               .code = words + 6 * capacity,
                               .code_limit = words + 7 * capacity,
                               // The sort is over before the first column begins.
                               .keys = (void *)(words + 4 * capacity)};
    return WBR_OK;
}

static wbr_status list_chunk(void *data, size_t index, uint32_t worker, wbr_error *error)
{
    (void)worker;
    const sweep_job *job = data;
    return DISPATCH(job->isa, wbr_sweep_chunk)(job->context, job->boxes, index * CHUNK, &job->slabs,
                                               &job->memory->chunks.data[index], error);
}

static size_t gather_handles(const sweep_job *job, size_t slab, uint32_t *handles)
{
    size_t count = 0;
    for (size_t i = 0; i < job->chunk_count; i++) {
        const sweep_chunk *chunk = &job->memory->chunks.data[i];
        size_t here = chunk->starts[slab + 1] - chunk->starts[slab];
        memcpy(handles + count, chunk->handles.data + chunk->starts[slab], here * sizeof *handles);
        count += here;
    }
    memset(handles + count, 0, FETCH_AHEAD * sizeof *handles);
    return count;
}

// Fills the rows, and counts how many begin at each mark.
static void gather_rows(const float_box *boxes, const uint32_t *handles, ruler along,
                        const sweep_scratch *scratch, uint32_t *counts)
{
    sweep_row *rows = scratch->rows;
    for (size_t i = 0, count = scratch->count; i < count; i++) {
        const float_box *box = &boxes[handles[i]], *later = &boxes[handles[i + FETCH_AHEAD]];
        PREFETCH(&later->min[0]);
        PREFETCH(&later->max[2]);
        uint32_t mark = ruler_mark(&along, box->min[along.axis]);
        memcpy(&rows[i].box, box, sizeof *box);
        rows[i].handle = handles[i];
        rows[i].mark = mark;
        counts[mark]++;
    }
}

static void sort_by_mark(const sweep_scratch *scratch, uint32_t *counts, size_t marks)
{
    for (uint32_t mark = 0, total = 0; mark < marks; mark++) {
        uint32_t here = counts[mark];
        counts[mark] = total;
        total += here;
    }
    for (size_t i = 0; i < scratch->count; i++)
        scratch->row_of[counts[scratch->rows[i].mark]++] = (uint32_t)i;
}

static void sort_exactly(const sweep_scratch *scratch, int axis)
{
    for (size_t i = 0; i < scratch->count; i++)
        scratch->keys[i] = (uint64_t)float_sort_key(scratch->rows[i].box.min[axis]) << 32 | i;
    wbr_sort_u64(scratch->keys, scratch->keys + scratch->count, scratch->count, 32);
    for (size_t i = 0; i < scratch->count; i++) scratch->row_of[i] = (uint32_t)scratch->keys[i];
}

static void sort_slab(const float_box *boxes, const uint32_t *handles, const slab_plan *plan,
                      sweep_scratch *scratch)
{
    uint32_t counts[SORT_MARKS];
    size_t marks = (size_t)plan->along.last + 1;
    memset(counts, 0, marks * sizeof *counts);
    gather_rows(boxes, handles, plan->along, scratch, counts);
    uint64_t sharing = 0;
    for (size_t mark = 0; mark < marks; mark++) sharing += (uint64_t)counts[mark] * counts[mark];
    scratch->exact = (double)sharing > plan->most_sharing * (double)scratch->count;
    if (scratch->exact)
        sort_exactly(scratch, plan->along.axis);
    else
        sort_by_mark(scratch, counts, marks);
    for (size_t i = 0; i < scratch->count; i++) {
        const float_box *box = &scratch->rows[scratch->row_of[i]].box;
        scratch->low[i] = box->min[plan->columns.axis];
        scratch->high[i] = box->max[plan->columns.axis];
    }
}

static wbr_status sweep_slab(void *data, size_t slab, uint32_t worker, pair_part *part,
                             wbr_error *error)
{
    const sweep_job *job = data;
    sweep_scratch scratch = job->memory->scratch.data[worker];
    uint32_t *handles = scratch.in_column;
    scratch.count = gather_handles(job, slab, handles);
    if (scratch.count < 2) return WBR_OK;
    slab_plan plan;
    wbr_plan_slab(job->boxes->data, handles, scratch.count, &plan);
    sort_slab(job->boxes->data, handles, &plan, &scratch);
    for (uint32_t i = 0; i < plan.columns.parts; i++) {
        column column = wbr_plan_column(&job->slabs, slab, &plan, i);
        TRY(DISPATCH(job->isa, wbr_sweep_column)(job->context, &scratch, &column, &part->pairs,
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
