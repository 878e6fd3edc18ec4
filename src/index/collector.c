#include "index/collector.h"

#include "base/context.h"
#include "base/parallel.h"

#include <stdatomic.h>

typedef struct collection {
    pair_part *parts;
    pair_task *task;
    void *data;
    pair_array *pairs;
    size_t count;
    atomic_flag lock; // guards the rest, `pairs->count`, and the parts' `start` and `finished`
    size_t placed;    // parts that have their place in `pairs`
} collection;

static void copy_part(const collection *job, const pair_part *part)
{
    if (part->pairs.count > 0)
        memcpy(job->pairs->data + part->start, part->pairs.data,
               part->pairs.count * sizeof(wbr_pair));
}

// A part is copied as soon as those before it are finished, if there is room. It is then still in
// the cache, and the threads do not all wait on memory at once.
static void finish_part(collection *job, size_t index)
{
    while (atomic_flag_test_and_set(&job->lock)) {}
    job->parts[index].finished = true;
    size_t first = job->placed, end = first;
    for (pair_array *all = job->pairs; end < job->count && job->parts[end].finished; end++) {
        if (job->parts[end].pairs.count > all->capacity - all->count) break;
        job->parts[end].start = all->count;
        all->count += job->parts[end].pairs.count;
    }
    job->placed = end;
    atomic_flag_clear(&job->lock);
    for (size_t i = first; i < end; i++) copy_part(job, &job->parts[i]);
}

static wbr_status run_task(void *data, size_t index, uint32_t worker, wbr_error *error)
{
    collection *job = data;
    // A copy, because neighbouring parts share a cache line.
    pair_part part = {.pairs = job->parts[index].pairs, .found = job->parts[index].found};
    part.pairs.count = 0;
    wbr_status status = job->task(job->data, index, worker, &part, error);
    job->parts[index].pairs = part.pairs;
    job->parts[index].found = part.found;
    if (status == WBR_OK) finish_part(job, index);
    return status;
}

static wbr_status copy_late_part(void *data, size_t index, uint32_t worker, wbr_error *error)
{
    (void)worker, (void)error;
    const collection *job = data;
    copy_part(job, &job->parts[job->placed + index]);
    return WBR_OK;
}

// One thread can write straight to the result.
static wbr_status run_in_turn(const wbr_context *context, const collection *job, size_t count,
                              wbr_error *error)
{
    pair_part part = {*job->pairs, job->parts[0].found, 0, false};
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
    collection job = {collector->data, task, data, pairs, count, ATOMIC_FLAG_INIT, 0};
    if (parts == 1) return run_in_turn(context, &job, count, error);

    for (size_t i = 0; i < count; i++) job.parts[i].finished = false;
    TRY(wbr_parallel_for(context, NULL, count, run_task, &job, error));
    size_t total = pairs->count;
    for (size_t i = job.placed; i < count; i++) {
        job.parts[i].start = total;
        total += job.parts[i].pairs.count;
    }
    TRY(ARRAY_RESIZE(context, *pairs, total, error));
    return wbr_parallel_for(context, NULL, count - job.placed, copy_late_part, &job, error);
}

void wbr_collector_free(const wbr_context *context, pair_collector *collector)
{
    for (size_t i = 0; i < collector->count; i++) {
        ARRAY_FREE(context, collector->data[i].pairs);
        ARRAY_FREE(context, collector->data[i].found);
    }
    ARRAY_FREE(context, *collector);
}
