#include "base/pool.h"

#include "base/error.h"
#include "base/memory.h"
#include "base/platform.h"

struct thread_pool {
    monitor *monitor; // guards all below
    thread **threads;
    uint32_t thread_count;
    void (*job)(void *data, uint32_t worker); // NULL once no more workers may join
    void *data;
    uint64_t round;
    uint32_t joined, running;
    bool busy, stopping;
};

static void serve(void *data)
{
    thread_pool *pool = data;
    uint64_t served = 0;
    wbr_monitor_lock(pool->monitor);
    while (!pool->stopping) {
        if (!pool->job || served == pool->round) {
            wbr_monitor_wait(pool->monitor);
            continue;
        }
        served = pool->round;
        void (*job)(void *, uint32_t) = pool->job;
        uint32_t worker = ++pool->joined;
        pool->running++;
        wbr_monitor_unlock(pool->monitor);
        job(pool->data, worker);
        wbr_monitor_lock(pool->monitor);
        if (--pool->running == 0) wbr_monitor_wake_all(pool->monitor);
    }
    wbr_monitor_unlock(pool->monitor);
}

wbr_status wbr_pool_create(const wbr_context *context, uint32_t threads, thread_pool **pool,
                           wbr_error *error)
{
    thread_pool *made = NEW_ZEROED(context, thread_pool, 1);
    if (!made) return OUT_OF_MEMORY(error);
    made->monitor = wbr_monitor_create(context);
    made->threads = NEW(context, thread *, threads);
    while (made->monitor && made->threads && made->thread_count + 1 < threads) {
        thread *started = wbr_thread_start(context, serve, made);
        if (!started) break;
        made->threads[made->thread_count++] = started;
    }
    if (made->thread_count + 1 < threads) {
        wbr_pool_destroy(context, made);
        return FAIL(error, WBR_ERROR_MEMORY, "out of memory for %u threads", threads);
    }
    *pool = made;
    return WBR_OK;
}

void wbr_pool_destroy(const wbr_context *context, thread_pool *pool)
{
    if (!pool) return;
    if (pool->monitor) {
        wbr_monitor_lock(pool->monitor);
        pool->stopping = true;
        wbr_monitor_wake_all(pool->monitor);
        wbr_monitor_unlock(pool->monitor);
    }
    for (uint32_t i = 0; i < pool->thread_count; i++) wbr_thread_join(context, pool->threads[i]);
    wbr_monitor_destroy(context, pool->monitor);
    wbr_free(context, pool->threads);
    wbr_free(context, pool);
}

void wbr_pool_run(thread_pool *pool, void (*job)(void *data, uint32_t worker), void *data)
{
    wbr_monitor_lock(pool->monitor);
    bool ours = !pool->busy;
    if (ours) {
        pool->busy = true;
        pool->job = job;
        pool->data = data;
        pool->joined = 0;
        pool->round++;
        wbr_monitor_wake_all(pool->monitor);
    }
    wbr_monitor_unlock(pool->monitor);

    job(data, 0);
    if (!ours) return;

    wbr_monitor_lock(pool->monitor);
    pool->job = NULL;
    while (pool->running > 0) wbr_monitor_wait(pool->monitor);
    pool->busy = false;
    wbr_monitor_unlock(pool->monitor);
}
