#include "index/collector.h"

#include "base/context.h"
#include "base/parallel.h"

typedef struct collection {
    pair_part *parts;
    pair_task *task;
    void *data;
    pair_array *pairs;
} collection;

static wbr_status run_task(void *data, size_t index, uint32_t worker, wbr_error *error)
{
    const collection *job = data;
    // A copy, because neighbouring parts share a cache line.
    pair_part part = job->parts[index];
    part.pairs.count = 0;
    wbr_status status = job->task(job->data, index, worker, &part, error);
    job->parts[index] = part;
    return status;
}

static wbr_status copy_part(void *data, size_t index, uint32_t worker, wbr_error *error)
{
    (void)worker, (void)error;
    const collection *job = data;
    const pair_part *part = &job->parts[index];
    if (part->pairs.count > 0)
        memcpy(job->pairs->data + part->start, part->pairs.data,
               part->pairs.count * sizeof(wbr_pair));
    return WBR_OK;
}

// One thread can write straight to the result.
static wbr_status run_in_turn(const wbr_context *context, const collection *job, size_t count,
                              wbr_error *error)
{
    pair_part part = {*job->pairs, job->parts[0].found, 0};
    wbr_status status = WBR_OK;
    for (size_t i = 0; i < count && status == WBR_OK; i++) {
        status = wbr_check_cancelled(context, error);
        if (status == WBR_OK) status = job->task(job->data, i, 0, &part, error);
    }
    *job->pairs = part.pairs;
    job->parts[0].found = part.found;
    return status;
}

wbr_status wbr_collect_pairs(const wbr_context *context, pair_collector *collector, size_t count,
                             pair_task *task, void *data, pair_array *pairs, wbr_error *error)
{
    size_t parts = count > 1 && wbr_worker_count(context) > 1 ? count : 1;
    TRY(ARRAY_RESERVE(context, *collector, parts, error));
    while (collector->count < parts) collector->data[collector->count++] = (pair_part){0};
    collection job = {collector->data, task, data, pairs};
    if (parts == 1) return run_in_turn(context, &job, count, error);

    TRY(wbr_parallel_for(context, NULL, count, run_task, &job, error));
    size_t total = pairs->count;
    for (size_t i = 0; i < count; i++) {
        job.parts[i].start = total;
        total += job.parts[i].pairs.count;
    }
    TRY(ARRAY_RESIZE(context, *pairs, total, error));
    return wbr_parallel_for(context, NULL, count, copy_part, &job, error);
}

void wbr_collector_free(const wbr_context *context, pair_collector *collector)
{
    for (size_t i = 0; i < collector->count; i++) {
        ARRAY_FREE(context, collector->data[i].pairs);
        ARRAY_FREE(context, collector->data[i].found);
    }
    ARRAY_FREE(context, *collector);
}
