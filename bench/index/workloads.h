#ifndef BENCH_INDEX_WORKLOADS_H
#define BENCH_INDEX_WORKLOADS_H

#include "scene.h"

void run_pairs(const char *workload, scene_shape shape, size_t count);
void run_pairs_by_kind(const char *workload, size_t count);
void run_range(const char *workload);
void run_nearest(const char *workload);

#endif
