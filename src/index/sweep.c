#include "index/sweep.h"

#include "base/parallel.h"

enum { SPARE_LANES = WINDOW + STEP + LANES + FETCH_AHEAD };

// A thread reads faster when it keeps to one stretch of memory.
enum { CHUNKS_PER_TASK = 4 };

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
    size_t row_size = 2 * sizeof(sweep_row) + 8 * sizeof(float);
    sweep_row *rows = wbr_allocate_aligned(context, capacity, row_size);
    if (!rows) return OUT_OF_MEMORY(error);
    wbr_free_aligned(context, scratch->slab.rows);
    uint32_t *words = (void *)(rows + 2 * capacity);
    scratch->capacity = capacity;
    scratch->slab = (sweep_slab){.rows = rows,
                                 .handles = words,
                                 .low = (void *)(words + capacity),
                                 .high = (void *)(words + 2 * capacity),
                                 .marks = words + 3 * capacity};
    scratch->column = (sorted_column){.rows = rows + capacity,
                                      .begin = (void *)(words + 4 * capacity),
                                      .end = (void *)(words + 5 * capacity),
                                      .code = words + 6 * capacity,
                                      .code_limit = words + 7 * capacity,
                                      // The sort is over before those four are filled.
                                      .keys = (void *)(words + 4 * capacity)};
    return WBR_OK;
}

static wbr_status list_chunks(void *data, size_t index, uint32_t worker, wbr_error *error)
{
    (void)worker;
    const sweep_job *job = data;
    size_t first = index * CHUNKS_PER_TASK;
    for (size_t i = first; i < first + CHUNKS_PER_TASK && i < job->chunk_count; i++)
        TRY(DISPATCH(job->isa, wbr_sweep_chunk)(job->context, job->boxes, i * CHUNK, &job->slabs,
                                                &job->memory->chunks.data[i], error));
    return WBR_OK;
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

static wbr_status search_slab(void *data, size_t number, uint32_t worker, pair_part *part,
                              wbr_error *error)
{
    const sweep_job *job = data;
    sweep_slab slab = job->memory->scratch.data[worker].slab;
    sorted_column column = job->memory->scratch.data[worker].column;
    slab.count = gather_handles(job, number, slab.handles);
    if (slab.count < 2) return WBR_OK;
    slab_plan plan;
    wbr_plan_slab(job->boxes->data, slab.handles, slab.count, &plan);
    DISPATCH(job->isa, wbr_sweep_gather)(job->boxes->data, &plan, &slab);
    for (uint32_t i = 0; i < plan.columns.parts; i++) {
        column_plan place = wbr_plan_column(&job->slabs, number, &plan, i);
        DISPATCH(job->isa, wbr_sweep_sort)(&slab, &place, &column);
        TRY(DISPATCH(job->isa, wbr_sweep_column)(job->context, &column, &part->pairs, error));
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
    size_t tasks = (job.chunk_count + CHUNKS_PER_TASK - 1) / CHUNKS_PER_TASK;
    TRY(wbr_parallel_for(context, NULL, tasks, list_chunks, &job, error));
    TRY(prepare_workers(&job, error));
    return wbr_collect_pairs(context, collector, job.slabs.parts, search_slab, &job, pairs, error);
}

void wbr_sweep_free(const wbr_context *context, sweep_memory *memory)
{
    for (size_t i = 0; i < memory->chunks.count; i++)
        ARRAY_FREE(context, memory->chunks.data[i].handles);
    for (size_t i = 0; i < memory->scratch.count; i++)
        wbr_free_aligned(context, memory->scratch.data[i].slab.rows);
    ARRAY_FREE(context, memory->chunks);
    ARRAY_FREE(context, memory->scratch);
}
