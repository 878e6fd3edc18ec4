// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): POSIX names it
#define _POSIX_C_SOURCE 200809L

#include "harness.h"

#include "base/platform.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>

double bench_seconds(void)
{
    return wbr_seconds();
}

double bench_best(int repeats, void (*run)(void *data), void *data)
{
    double best = INFINITY;
    for (int i = 0; i < repeats; i++) {
        double start = bench_seconds();
        run(data);
        best = fmin(best, bench_seconds() - start);
    }
    return best;
}

void bench_race(int rounds, void (*first)(void *data), void (*second)(void *data), void *data,
                double best[2])
{
    best[0] = best[1] = INFINITY;
    for (int round = 0; round < rounds; round++) {
        best[0] = fmin(best[0], bench_best(2, first, data));
        best[1] = fmin(best[1], bench_best(2, second, data));
    }
}

wbr_context *bench_context(uint32_t threads)
{
    wbr_context_options options = wbr_context_options_default();
    options.threads = threads;
    wbr_context *context;
    BENCH_OK(wbr_context_create(&options, &context, &error));
    return context;
}

void bench_row(const char *workload, const char *peer, double ours, double theirs)
{
    printf("%s\t%s\t%.6f\t%.6f\t%.2f\n", workload, peer, ours, theirs, theirs / ours);
    fflush(stdout);
}

static void say(const char *format, va_list arguments)
{
    fputs("# ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

void bench_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
}

void bench_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say(format, arguments);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

void *bench_allocate(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory) bench_fail("out of memory");
    return memory;
}

int main(int argc, char **argv)
{
    if (argc != 4) bench_fail("usage: %s WORKLOAD MODELS WORK", argv[0]);
    setenv("BENCH_DIR", BENCH_DIR, 1);
    setenv("BENCH_WORK", argv[3], 1);
    bench_run(&(bench_job){argv[1], argv[2], argv[3]});
    return EXIT_SUCCESS;
}
