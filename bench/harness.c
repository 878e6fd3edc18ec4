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
    bench_run(&(bench_job){argv[1], argv[2], argv[3]});
    return EXIT_SUCCESS;
}
