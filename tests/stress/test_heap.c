// Jansson, Expat, libzip, libpng and the C library allocate by malloc, and not through the context.
// Their failures must be as clean as ours. LeakSanitizer finds what leaks.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
#include "jobs.h"

#include <dlfcn.h>
#include <errno.h>

// These stand before the C library's, or a sanitizer's, and are called before that is ready.
#define INTERPOSED __attribute__((visibility("default"), no_sanitize("address", "thread")))

static faults heap_faults;

static bool is_refused(void)
{
    if (!strikes(&heap_faults, FAULT_HEAP)) return false;
    errno = ENOMEM;
    return true;
}

// Jansson's parser does not notice when its buffer for a long token fails to grow: it drops a
// character, and may abort. That buffer doubles from 16 bytes.
static bool is_token_buffer(size_t size, const void *caller)
{
    Dl_info library;
    return size > 16 && (size & (size - 1)) == 0 && dladdr(caller, &library) &&
           strstr(library.dli_fname, "jansson");
}

static bool testing;

INTERPOSED void *malloc(size_t size)
{
    static void *(*next)(size_t);
    if (!next) *(void **)&next = dlsym(RTLD_NEXT, "malloc");
    bool spared =
        !testing || !heap_faults.turn || is_token_buffer(size, __builtin_return_address(0));
    return !spared && is_refused() ? NULL : next(size);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
INTERPOSED void *calloc(size_t count, size_t size)
{
    static void *(*next)(size_t, size_t);
    if (!next) *(void **)&next = dlsym(RTLD_NEXT, "calloc");
    return testing && is_refused() ? NULL : next(count, size);
}

INTERPOSED void *realloc(void *memory, size_t size)
{
    static void *(*next)(void *, size_t);
    if (!next) *(void **)&next = dlsym(RTLD_NEXT, "realloc");
    return testing && is_refused() ? NULL : next(memory, size);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

// libzip 1.7 loses a little of its own when malloc fails in zip_fopen_index or zip_close. That we
// free what it gives us is held by the other tests.
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
INTERPOSED const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void)
{
    return "leak:libzip.so";
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static void a_job_fails_cleanly(void **state)
{
    // Assimp's C interface lets std::bad_alloc escape, which ends the program.
    if (((const job *)*state)->work == read_assimp_job) skip();
    writer expected = calm_run(*state);
    heap_faults = (faults){.kind = FAULT_HEAP};
    run_with_faults(*state, &expected, &heap_faults, 1);
    wbr_writer_discard(&expected);
}

int main(int argc, char **argv)
{
    testing = true;
    return test_each_job(a_job_fails_cleanly, argc, argv);
}
