// A refused allocation or a cancellation is a clean error, leaks nothing, never changes an answer,
// and leaves every object fit for use.
#include "run.h"

static void a_job_fails_cleanly(void **state)
{
    writer expected = calm_run(*state);
    run_with_faults(*state, &expected, &(faults){.kind = FAULT_ALLOCATOR}, 1);
    run_with_faults(*state, &expected, &(faults){.kind = FAULT_CANCEL}, 1);
    run_with_faults(*state, &expected, &(faults){.kind = FAULT_ALLOCATOR, .lasting = true}, 3);
    run_with_faults(*state, &expected, &(faults){.kind = FAULT_CANCEL, .lasting = true}, 3);
    wbr_writer_discard(&expected);
}

int main(int argc, char **argv)
{
    return test_each_job(a_job_fails_cleanly, argc, argv);
}
