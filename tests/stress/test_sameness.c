// Every job gives the same bytes on any threads and any instruction set, and when its objects and
// its context are used by several threads at once.
#include "run.h"

#include "base/platform.h"

enum { WORKERS = 3 };

static void run_backwards(void *user, uint32_t count, void (*work)(void *data, uint32_t index),
                          void *data)
{
    (void)user;
    while (count > 0) work(data, --count);
}

typedef struct worker {
    void (*work)(void *data, uint32_t index);
    void *data;
    uint32_t index;
    thread *thread;
} worker;

static void start_work(void *data)
{
    const worker *self = data;
    self->work(self->data, self->index);
}

static void run_on_new_threads(void *user, uint32_t count, void (*work)(void *data, uint32_t index),
                               void *data)
{
    (void)user;
    worker workers[WORKERS];
    assert_true(count <= WORKERS);
    for (uint32_t i = 0; i < count; i++) {
        workers[i] = (worker){work, data, i, NULL};
        workers[i].thread = wbr_thread_start(NULL, start_work, &workers[i]);
        assert_non_null(workers[i].thread);
    }
    for (uint32_t i = 0; i < count; i++) wbr_thread_join(NULL, workers[i].thread);
}

static const struct {
    const char *name;
    wbr_context_options options;
    uint32_t askers;
} STRAINS[] = {
    {"in plain C on 2 threads", {.threads = 2, .isa = WBR_ISA_PLAIN}, 0},
    {"with SSE2 or NEON on 7 threads", {.threads = 7, .isa = WBR_ISA_BASELINE}, 0},
    {"with workers run backwards", {.threads = 5, .parallel_for = run_backwards}, 0},
    {"on the caller's threads", {.threads = WORKERS, .parallel_for = run_on_new_threads}, 0},
    {"when threads share objects and context", {.threads = 3}, 3},
};

// The calm run has one thread, and AVX2 if the processor does.
static void a_job_gives_the_same_bytes(void **state)
{
    writer expected = calm_run(*state);
    for (size_t i = 0; i < COUNT_OF(STRAINS); i++) {
        wbr_context_options options = STRAINS[i].options;
        options.size = sizeof options;
        run r = {.strain = STRAINS[i].name, .expected = &expected, .askers = STRAINS[i].askers};
        strained_run(*state, &options, r);
    }
    wbr_writer_discard(&expected);
}

int main(int argc, char **argv)
{
    return test_each_job(a_job_gives_the_same_bytes, argc, argv);
}
