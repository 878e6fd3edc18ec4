// A context that counts its allocations and can refuse one.
#ifndef TESTS_SUPPORT_ALLOCATOR_H
#define TESTS_SUPPORT_ALLOCATOR_H

#include <wideberth/base.h>

#include <stdatomic.h>

typedef struct allocation_count {
    atomic_long calls; // allocations and reallocations so far
    atomic_long live;  // blocks not yet freed
    long refuse;       // the call to refuse, counted from 1; 0 for none
} allocation_count;

wbr_context *counting_context(allocation_count *count, uint32_t threads);

// Runs the job again and again, refusing each of its allocations in turn. Every run must end in
// WBR_ERROR_MEMORY or succeed, and leak nothing.
void fail_each_allocation(wbr_status (*job)(wbr_context *context, void *data, wbr_error *error),
                          void *data);

#endif
