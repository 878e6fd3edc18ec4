// Range and nearest queries in 2D, in random order, on indexes that are already built.
#include "base/map.h"
#include "ours.h"
#include "workloads.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { ITEMS = 100000, QUERIES = 50000, NEAREST = 10, REPEATS = 5 };

static const wbr_index_kind OTHER_KINDS[] = {WBR_INDEX_QUADTREE, WBR_INDEX_KDTREE, WBR_INDEX_GRID,
                                             WBR_INDEX_BVH};

typedef struct trial {
    const float *items, *queries;
    bool nearest;
    wbr_index *index;
    wbr_hits hits;
    void *peer;
    const uint32_t *peer_hits;
    size_t ends[QUERIES];
    uint32_t neighbours[QUERIES * NEAREST];
    float squared_distances[QUERIES * NEAREST];
} trial;

// One item to a unit of area.
static float *draw_boxes(uint64_t seed, size_t count, double least_side, double most_side)
{
    float *boxes = bench_allocate(count, 4 * sizeof *boxes);
    for (size_t i = 0; i < count; i++) {
        for (int axis = 0; axis < 2; axis++) {
            double low = random_between(&seed, 0, sqrt(ITEMS));
            boxes[4 * i + axis] = (float)low;
            boxes[4 * i + 2 + axis] = (float)(low + random_between(&seed, least_side, most_side));
        }
    }
    return boxes;
}

static float *draw_points(uint64_t seed, size_t count)
{
    float *points = draw_boxes(seed, count, 0, 0);
    for (size_t i = 0; i < 2 * count; i++) points[i] = points[i / 2 * 4 + i % 2];
    return points;
}

static void query_ours(void *data)
{
    trial *trial = data;
    if (trial->nearest)
        BENCH_OK(wbr_index_query_nearest_batch(trial->index, trial->queries, QUERIES, 0, NEAREST,
                                               &trial->hits, &error));
    else
        BENCH_OK(wbr_index_query_box_batch(trial->index, trial->queries, QUERIES, 0, &trial->hits,
                                           &error));
}

static void query_peer(void *data)
{
    trial *trial = data;
    if (trial->nearest)
        nanoflann_query(trial->peer, trial->queries, QUERIES, NEAREST, trial->neighbours,
                        trial->squared_distances);
    else
        trial->peer_hits = boost_tree_query(trial->peer, trial->queries, QUERIES, trial->ends);
}

static bool ranges_agree(const trial *trial, size_t query)
{
    uint64_t sum = 0;
    if (trial->hits.starts[query + 1] != trial->ends[query]) return false;
    for (size_t i = trial->hits.starts[query]; i < trial->ends[query]; i++)
        sum += hash_mix(trial->hits.handles[i]) - hash_mix(trial->peer_hits[i]);
    return sum == 0;
}

// The peer ranks in floats, so it may swap neighbours that are all but equally near.
static bool neighbours_agree(const trial *trial, size_t query)
{
    if (trial->hits.starts[query + 1] != (query + 1) * NEAREST) return false;
    for (size_t i = query * NEAREST; i < (query + 1) * NEAREST; i++) {
        double distance = trial->hits.distances[i];
        if (fabs(sqrtf(trial->squared_distances[i]) - distance) > 1e-6 * distance) return false;
    }
    return true;
}

static void check_hits(const trial *trial, wbr_index_kind kind)
{
    for (size_t i = 0; i < QUERIES; i++)
        if (!(trial->nearest ? neighbours_agree : ranges_agree)(trial, i))
            bench_fail("%s and the peer differ on query %zu", kind_name(kind), i);
}

static double time_kind(trial *trial, wbr_index_kind kind)
{
    trial->index = build_index(NULL, kind, 2, trial->items, ITEMS);
    double seconds = bench_best(REPEATS, query_ours, trial);
    check_hits(trial, kind);
    wbr_index_destroy(trial->index);
    return seconds;
}

static void compare(const char *workload, const char *peer, trial *trial)
{
    double best[2];
    trial->index = build_index(NULL, WBR_INDEX_AUTO, 2, trial->items, ITEMS);
    bench_race(REPEATS, query_ours, query_peer, trial, best);
    check_hits(trial, WBR_INDEX_AUTO);
    wbr_index_destroy(trial->index);
    bench_row(workload, peer, best[0], best[1]);
    for (size_t i = 0; i < sizeof OTHER_KINDS / sizeof *OTHER_KINDS; i++) {
        char name[64];
        snprintf(name, sizeof name, "ourselves, %s", kind_name(OTHER_KINDS[i]));
        bench_row(workload, name, best[0], time_kind(trial, OTHER_KINDS[i]));
    }
    bench_note("%s: %.1f hits a query", workload, (double)trial->hits.count / QUERIES);
    wbr_hits_free(&trial->hits);
}

void run_range(const char *workload)
{
    float *items = draw_boxes(1, ITEMS, 0.25, 0.75), *queries = draw_boxes(2, QUERIES, 2.2, 3.2);
    static trial trial;
    trial.items = items;
    trial.queries = queries;
    trial.peer = boost_tree_create(items, ITEMS);
    compare(workload, "Boost.Geometry packed R-tree", &trial);
    boost_tree_destroy(trial.peer);
    free(items);
    free(queries);
}

void run_nearest(const char *workload)
{
    float *items = draw_boxes(1, ITEMS, 0, 0), *points = draw_points(1, ITEMS);
    float *queries = draw_points(2, QUERIES);
    static trial trial;
    trial.items = items;
    trial.queries = queries;
    trial.nearest = true;
    trial.peer = nanoflann_create(points, ITEMS);
    compare(workload, "nanoflann", &trial);
    nanoflann_destroy(trial.peer);
    free(items);
    free(points);
    free(queries);
}
