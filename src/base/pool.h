// The library's own threads, which sleep between jobs. Code uses them through parallel.h.
#ifndef WBR_BASE_POOL_H
#define WBR_BASE_POOL_H

#include <wideberth/base.h>

typedef struct thread_pool thread_pool;

// `threads` counts the caller's own.
wbr_status wbr_pool_create(const wbr_context *context, uint32_t threads, thread_pool **pool,
                           wbr_error *error);
void wbr_pool_destroy(const wbr_context *context, thread_pool *pool);

// Runs `job` as worker 0 on this thread, and as other workers on each thread that wakes before
// that returns. While the pool serves another call, only worker 0 runs.
void wbr_pool_run(thread_pool *pool, void (*job)(void *data, uint32_t worker), void *data);

#endif
