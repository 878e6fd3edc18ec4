// What the benchmark programs share: timing, output, and seeded random numbers.
#ifndef BENCH_HARNESS_H
#define BENCH_HARNESS_H

#include "base/error.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct bench_job {
    const char *workload;
    const char *models; // a folder of public models, or empty
    const char *work;   // a folder that is kept between runs
} bench_job;

// For the shell, which finds bench/ as $BENCH_DIR and the work folder as $BENCH_WORK: a Python that
// has IfcOpenShell.
#define IFCOPENSHELL "\"$BENCH_DIR/ifcopenshell\" \"$BENCH_WORK\""

// Each group defines this; the harness has main.
void bench_run(const bench_job *job);

double bench_seconds(void);

// The least time that `run` takes in `repeats` calls.
double bench_best(int repeats, void (*run)(void *data), void *data);

// The least times of two sides that run turn about, so that a change in the machine's speed falls
// on both. Each runs twice a round, the second time with the caches as it left them.
void bench_race(int rounds, void (*first)(void *data), void (*second)(void *data), void *data,
                double best[2]);

// A context with this many threads.
wbr_context *bench_context(uint32_t threads);

// One line on standard output: workload, peer, our seconds, the peer's seconds, their ratio.
void bench_row(const char *workload, const char *peer, double ours, double theirs);

// One line on standard error.
void bench_note(const char *format, ...) PRINTF_LIKE(1, 2);

// Says why, and ends the program with a failure.
__attribute__((noreturn)) void bench_fail(const char *format, ...) PRINTF_LIKE(1, 2);

// Zeroed memory, or the end of the program.
void *bench_allocate(size_t count, size_t size);

// Ends the program when a call that fills `error` fails: BENCH_OK(f(x, &error)).
#define BENCH_OK(call)                                                                             \
    do {                                                                                           \
        wbr_error error;                                                                           \
        if ((call) != WBR_OK) bench_fail("%s", error.message);                                     \
    } while (0)

#ifdef __cplusplus
}
#endif

#include "support/random.h"

#endif
