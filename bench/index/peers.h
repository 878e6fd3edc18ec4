// The peers, behind C.
#ifndef BENCH_INDEX_PEERS_H
#define BENCH_INDEX_PEERS_H

#include "scene.h"

#include <wideberth/index.h>

#ifdef __cplusplus
extern "C" {
#endif

// Something that finds all pairs, frame after frame. Only `frame` is timed.
typedef struct broad_phase {
    void *(*create)(const scene *scene, int variant);
    void (*frame)(void *state, const scene *scene);
    size_t (*pairs)(void *state, const wbr_pair **pairs);
    void (*destroy)(void *state);
} broad_phase;

// FCL can refit its whole tree, or move the boxes that it is told of.
enum { FCL_REFIT, FCL_LISTED };

extern const broad_phase fcl_broad_phase, bullet_broad_phase;

// What the caller of FCL's manager must keep for each box.
extern const size_t fcl_object_size;

// Hits follow one another, query by query, and `ends` says where those of each query end.
void *boost_tree_create(const float *boxes, size_t count);
const uint32_t *boost_tree_query(void *tree, const float *boxes, size_t count, size_t *ends);
void boost_tree_destroy(void *tree);

void *nanoflann_create(const float *points, size_t count);
void nanoflann_query(void *tree, const float *points, size_t count, size_t most, uint32_t *found,
                     float *squared_distances);
void nanoflann_destroy(void *tree);

#ifdef __cplusplus
}
#endif

#endif
