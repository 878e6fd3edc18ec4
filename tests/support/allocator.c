#include "support/allocator.h"

#include "support/check.h"

static void *counting_reallocate(void *user, void *memory, size_t size)
{
    allocation_count *count = user;
    if (size == 0) {
        count->live--;
        free(memory);
        return NULL;
    }
    if (++count->calls == count->refuse) return NULL;
    if (!memory) count->live++;
    return realloc(memory, size);
}

wbr_context *counting_context(allocation_count *count, uint32_t threads)
{
    wbr_context_options options = wbr_context_options_default();
    options.threads = threads;
    options.user = count;
    options.reallocate = counting_reallocate;
    wbr_context *context;
    assert_ok(wbr_context_create(&options, &context, &error));
    return context;
}

void fail_each_allocation(wbr_status (*job)(wbr_context *context, void *data, wbr_error *error),
                          void *data)
{
    for (long turn = 1;; turn++) {
        allocation_count count = {0};
        wbr_context *context = counting_context(&count, 1);
        count.refuse = count.calls + turn;
        wbr_error error = {0};
        wbr_status status = job(context, data, &error);
        wbr_context_destroy(context);

        bool refused = count.calls >= count.refuse;
        if (status != WBR_OK && (!refused || status != WBR_ERROR_MEMORY || error.status != status))
            fail_msg("allocation %ld: status %d, \"%s\"", turn, status, error.message);
        if (count.live != 0) fail_msg("allocation %ld: %ld blocks leak", turn, (long)count.live);
        if (!refused) return;
    }
}
