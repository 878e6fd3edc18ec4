#include "base/memory.h"

#include "base/context.h"

#include <stdlib.h>

enum { CACHE_LINE = 64 };

static bool too_large(size_t count, size_t size)
{
    return size != 0 && count > (SIZE_MAX / 2) / size;
}

static bool has_allocator(const wbr_context *context)
{
    return context && context->options.reallocate;
}

void *wbr_reallocate(const wbr_context *context, void *memory, size_t count, size_t size)
{
    if (too_large(count, size)) return NULL;
    size_t bytes = count * size;
    if (bytes == 0) bytes = 1;
    if (!has_allocator(context)) return realloc(memory, bytes);
    return context->options.reallocate(context->options.user, memory, bytes);
}

void *wbr_allocate_zeroed(const wbr_context *context, size_t count, size_t size)
{
    if (!has_allocator(context) && count != 0 && size != 0 && !too_large(count, size))
        return calloc(count, size);
    void *memory = wbr_reallocate(context, NULL, count, size);
    if (memory) memset(memory, 0, count * size);
    return memory;
}

void wbr_free(const wbr_context *context, void *memory)
{
    if (!has_allocator(context))
        free(memory);
    else if (memory)
        context->options.reallocate(context->options.user, memory, 0);
}

void *wbr_allocate_aligned(const wbr_context *context, size_t count, size_t size)
{
    if (too_large(count, size)) return NULL;
    unsigned char *block = NEW(context, unsigned char, count *size + CACHE_LINE);
    if (!block) return NULL;
    // The byte before the aligned start says how far back the block begins.
    size_t skip = CACHE_LINE - (uintptr_t)block % CACHE_LINE;
    block[skip - 1] = (unsigned char)skip;
    return block + skip;
}

void wbr_free_aligned(const wbr_context *context, void *memory)
{
    unsigned char *start = memory;
    if (start) wbr_free(context, start - start[-1]);
}
