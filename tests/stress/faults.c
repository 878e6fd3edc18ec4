#include "faults.h"

#include "run.h"

#include <stdio.h>

static const char UNTOUCHED[] = "untouched";

// The context's blocks are no chances on the heap. Volatile, as realloc is assumed not to look.
static _Thread_local volatile bool in_allocator;

bool strikes(faults *faults, fault_kind kind)
{
    long turn = faults->turn;
    if (turn == 0 || kind != faults->kind || in_allocator) return false;
    long chance = ++faults->chances;
    return chance == turn || (chance > turn && faults->lasting);
}

attempt first_attempt(faults *faults, const char *call, bool changes)
{
    if (!faults) return (attempt){.call = call};
    if (faults->calls == faults->turns.count) assert_ok(ARRAY_PUSH(NULL, faults->turns, 1, &error));
    return (attempt){faults, call, changes, faults->calls++, faults->live, false};
}

void begin_attempt(attempt *attempt, wbr_error *error)
{
    memcpy(error->message, UNTOUCHED, sizeof UNTOUCHED);
    error->status = WBR_OK;
    faults *faults = attempt->faults;
    if (!faults) return;
    faults->chances = 0;
    faults->turn = attempt->spared ? 0 : faults->turns.data[attempt->number];
}

// Ends the faults, and gives the turn that struck, or 0.
static long disarm(attempt *attempt)
{
    faults *faults = attempt->faults;
    if (!faults || attempt->spared) return 0;
    long turn = atomic_exchange(&faults->turn, 0);
    if (faults->chances < turn) turn = 0;
    faults->turns.data[attempt->number] = turn && faults->thorough ? turn + 1 : 2 * turn;
    return turn;
}

bool end_attempt(attempt *attempt, wbr_status status, const wbr_error *error, bool cleared)
{
    long turn = disarm(attempt);
    const char *call = attempt->call;
    bool touched = error->status != WBR_OK || strcmp(error->message, UNTOUCHED) != 0;
    if (status == WBR_OK ? touched : !turn)
        fail_msg("%s, turn %ld: status %d, \"%s\"", call, turn, status, error->message);
    if (!turn) return true;

    faults *faults = attempt->faults;
    faults->struck++;
    if (status == WBR_OK && faults->kind != FAULT_CANCEL) {
        snprintf(faults->survived, sizeof faults->survived, " after turn %ld of %s", turn, call);
        faults->unfinished = true;
        return true;
    }
    wbr_status expected = faults->kind == FAULT_CANCEL ? WBR_ERROR_CANCELLED : WBR_ERROR_MEMORY;
    if (status != expected || error->status != expected || !*error->message)
        fail_msg("%s, turn %ld: status %d, \"%s\"", call, turn, status, error->message);
    if (!cleared) fail_msg("%s, turn %ld: failed, but left a result", call, turn);
    if (attempt->changes) {
        // What it kept would shift the later turns, so those wait for a pass of their own.
        attempt->spared = faults->unfinished = true;
    } else if (faults->live != attempt->live) {
        fail_msg("%s, turn %ld: %ld blocks leak", call, turn, faults->live - attempt->live);
    }
    return false;
}

static void *reallocate(void *user, void *memory, size_t size)
{
    faults *faults = user;
    if (size == 0) {
        faults->live--;
        free(memory);
        return NULL;
    }
    if (strikes(faults, FAULT_ALLOCATOR)) return NULL;
    if (!memory) faults->live++;
    in_allocator = true;
    memory = realloc(memory, size);
    in_allocator = false;
    return memory;
}

static bool cancelled(void *user)
{
    return strikes(user, FAULT_CANCEL);
}

void run_with_faults(const job *job, const writer *expected, faults *faults, uint32_t threads)
{
    faults->thorough = getenv("WBR_STRESS") != NULL;
    wbr_context_options options = wbr_context_options_default();
    options.threads = threads;
    options.user = faults;
    options.reallocate = reallocate;
    options.cancelled = cancelled;
    do {
        faults->calls = 0;
        faults->unfinished = false;
        strained_run(job, &options, (run){.strain = "", .expected = expected, .faults = faults});
        assert_int_equal(faults->live, 0);
    } while (faults->unfinished);
    ARRAY_FREE(NULL, faults->turns);
    static const char *const KINDS[] = {"refused allocations", "refused mallocs", "cancellations"};
    print_message("%ld %s%s\n", faults->struck, KINDS[faults->kind],
                  faults->lasting ? ", lasting" : "");
}
