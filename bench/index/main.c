#include "workloads.h"

void bench_run(const bench_job *job)
{
    const char *name = job->workload;
    if (strcmp(name, "pairs-uniform-100k") == 0)
        run_pairs(name, SCENE_UNIFORM, 100000);
    else if (strcmp(name, "pairs-clustered-100k") == 0)
        run_pairs(name, SCENE_CLUSTERED, 100000);
    else if (strcmp(name, "pairs-outliers-100k") == 0)
        run_pairs(name, SCENE_OUTLIERS, 100000);
    else if (strcmp(name, "pairs-uniform-1m") == 0)
        run_pairs(name, SCENE_UNIFORM, 1000000);
    else if (strcmp(name, "pairs-resting-100k") == 0)
        run_pairs(name, SCENE_RESTING, 100000);
    else if (strcmp(name, "pairs-bvh-100k") == 0)
        run_pairs_by_kind(name, 100000);
    else if (strcmp(name, "range-2d-100k") == 0)
        run_range(name);
    else if (strcmp(name, "nearest-2d-100k") == 0)
        run_nearest(name);
    else
        bench_fail("there is no workload %s", name);
}
