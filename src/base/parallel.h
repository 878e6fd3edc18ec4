// Running independent tasks on the context's threads.
#ifndef WBR_BASE_PARALLEL_H
#define WBR_BASE_PARALLEL_H

#include <wideberth/base.h>

// No two tasks of one call run at once with the same `worker`, so it can index scratch memory.
// Which worker gets which task varies: results belong under `index`.
typedef wbr_status parallel_task(void *data, size_t index, uint32_t worker, wbr_error *error);

// Every `worker` is below this.
uint32_t wbr_worker_count(const wbr_context *context);

// Runs the task for each index below `count`, and allocates nothing. It stops early when cancelled
// or when a task fails, with the error of the lowest index that failed. It may be nested, or be
// called from several threads. A `stage` that is not NULL is reported as progress.
wbr_status wbr_parallel_for(const wbr_context *context, const char *stage, size_t count,
                            parallel_task *task, void *data, wbr_error *error);

#endif
