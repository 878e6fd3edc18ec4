// Making the calls of a job fail. Each call has chances to, such as its allocations. The first
// chance is taken, then the second, and so on until the call has no more. That is with
// WBR_STRESS set in the environment; otherwise only chances 1, 2, 4, 8 and so on are taken.
#ifndef TESTS_STRESS_FAULTS_H
#define TESTS_STRESS_FAULTS_H

#include "base/writer.h"

#include <stdatomic.h>

typedef enum fault_kind {
    FAULT_ALLOCATOR, // the context's
    FAULT_HEAP,      // malloc, under other libraries; the program must call `strikes` from it
    FAULT_CANCEL
} fault_kind;

typedef struct faults {
    fault_kind kind;
    bool lasting; // once it strikes, it does so until the call returns

    atomic_long chances; // so far in this attempt
    atomic_long turn;    // the chance to take; 0 between attempts
    atomic_long live;    // blocks of the context's allocator

    ARRAY(long) turns;  // the next for each call of the job; 0 when all have been taken
    size_t calls;       // so far in this pass
    bool unfinished;    // the job needs another pass
    long struck;        // how many attempts met a fault
    bool thorough;      // WBR_STRESS is set
    char survived[200]; // the last fault in spite of which a call succeeded
} faults;

// Whether this chance is taken.
bool strikes(faults *faults, fault_kind kind);

// Runs the job with faults until all their turns have been taken. Each call must fail cleanly or
// give the right answer, and give the right answer when it is made again.
struct job;
void run_with_faults(const struct job *job, const writer *expected, faults *faults,
                     uint32_t threads);

// For the macros of run.h. With NULL `faults` the call must succeed.
typedef struct attempt {
    faults *faults;
    const char *call;
    bool changes;
    size_t number;
    long live;
    bool spared;
} attempt;

attempt first_attempt(faults *faults, const char *call, bool changes);
void begin_attempt(attempt *attempt, wbr_error *error);
bool end_attempt(attempt *attempt, wbr_status status, const wbr_error *error, bool cleared);

#endif
