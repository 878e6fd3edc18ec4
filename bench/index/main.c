#include "workloads.h"

const char *kind_name(wbr_index_kind kind)
{
    static const char *const names[] = {"auto",     "brute",  "bvh",  "bvh, median", "octree",
                                        "quadtree", "kdtree", "grid", "sweep"};
    return names[kind];
}

wbr_index *build_index(wbr_context *context, wbr_index_kind kind, uint32_t dimensions,
                       const float *boxes, size_t count)
{
    wbr_index_options options = wbr_index_options_default();
    options.kind = kind;
    options.dimensions = dimensions;
    wbr_index *index;
    BENCH_OK(wbr_index_create(context, &options, &index, &error));
    BENCH_OK(wbr_index_build(index, boxes, count, 0, &error));
    return index;
}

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
