#include "workloads.h"

void bench_run(const bench_job *job)
{
    if (strcmp(job->workload, "route-door") == 0)
        route_door(job);
    else if (strcmp(job->workload, "route-office") == 0)
        route_office(job);
    else
        bench_fail("no workload is called %s", job->workload);
}
