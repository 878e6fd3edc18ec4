/// Spatial indexes over axis-aligned boxes, in 2D or 3D. Every kind gives the same answers.
///
/// A box is an array of floats, its least corner and then its greatest: {x0, y0, x1, y1} in 2D and
/// {x0, y0, z0, x1, y1, z1} in 3D. A box may be flat or a point. One that is inverted, infinite or
/// not a number is WBR_ERROR_ARGUMENT.
///
/// A call that fails leaves the index holding the boxes that it held. Any number of threads may
/// make the calls that take a const index, so long as none makes the others.
#ifndef WIDEBERTH_INDEX_H
#define WIDEBERTH_INDEX_H

#include <wideberth/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum wbr_index_kind {
    WBR_INDEX_AUTO = 0,       ///< Picks by what is asked, how many boxes move, and their sizes.
    WBR_INDEX_BRUTE = 1,      ///< Tests every box.
    WBR_INDEX_BVH = 2,        ///< A tree of boxes, built by the surface area heuristic.
    WBR_INDEX_BVH_MEDIAN = 3, ///< The same tree, built by halving.
    WBR_INDEX_OCTREE = 4,     ///< Loose. 3D only.
    WBR_INDEX_QUADTREE = 5,   ///< Loose. In 3D it divides x and y alone.
    WBR_INDEX_KDTREE = 6,
    WBR_INDEX_GRID = 7, ///< Hashed, with coarser levels for larger boxes.
    WBR_INDEX_SWEEP = 8 ///< Sweep and prune for pairs; the halved tree for queries.
} wbr_index_kind;

typedef struct wbr_index_options {
    size_t size;
    wbr_index_kind kind;
    uint32_t dimensions; ///< 2, or the default, 3.
} wbr_index_options;

static inline wbr_index_options wbr_index_options_default(void)
{
    wbr_index_options options;
    memset(&options, 0, sizeof options);
    options.size = sizeof options;
    options.dimensions = 3;
    return options;
}

typedef struct wbr_index wbr_index;

/// Makes an empty index.
WBR_API wbr_status wbr_index_create(wbr_context *context, const wbr_index_options *options,
                                    wbr_index **index, wbr_error *error);
WBR_API void wbr_index_destroy(wbr_index *index);

/// Replaces all that the index holds, with at most 2^28 boxes. Box i gets the handle i.
WBR_API wbr_status wbr_index_build(wbr_index *index, const float *boxes, size_t count,
                                   size_t stride, wbr_error *error);

/// Adds a box. Its handle lasts until it is removed, and may then be given out again. Handles stay
/// below the most boxes that the index has held at once, so they can index an array.
WBR_API wbr_status wbr_index_insert(wbr_index *index, const float *box, uint32_t *handle,
                                    wbr_error *error);
WBR_API wbr_status wbr_index_move(wbr_index *index, uint32_t handle, const float *box,
                                  wbr_error *error);
WBR_API wbr_status wbr_index_remove(wbr_index *index, uint32_t handle, wbr_error *error);

/// Moves `handles[i]` to box i, or with NULL `handles`, handle i. A handle named twice gets its
/// last box. Name only the boxes that moved: the index saves work on the rest.
WBR_API wbr_status wbr_index_move_batch(wbr_index *index, const uint32_t *handles,
                                        const float *boxes, size_t count, size_t stride,
                                        wbr_error *error);

/// How many boxes it holds.
WBR_API size_t wbr_index_count(const wbr_index *index);

/// Finds every pair of overlapping boxes, each pair once, with `a` < `b`. Boxes that touch overlap.
/// Their order depends on the kind of index and the calls made on it. Large indexes use the
/// context's threads.
WBR_API wbr_status wbr_index_pairs(wbr_index *index, wbr_pairs *pairs, wbr_error *error);

/// Finds every box `a` of `first` and box `b` of `second` that overlap. The indexes may differ in
/// kind but not in dimensions. It is fastest with the index that seldom changes as `second`.
WBR_API wbr_status wbr_index_pairs_between(wbr_index *first, const wbr_index *second,
                                           wbr_pairs *pairs, wbr_error *error);

/// The answers to one query or a batch. Start it as all zeros, and reuse it from call to call.
/// Query i found `handles[starts[i]]` up to, but not including, `handles[starts[i + 1]]`. The
/// arrays last until the next call with it. Each thread needs its own. Final.
typedef struct wbr_hits {
    const uint32_t *handles;
    const double *distances; ///< One for each handle from ray and nearest queries; otherwise NULL.
    const size_t *starts;
    size_t count;                   ///< Of handles, over all the queries.
    struct wbr_hits_memory *memory; ///< The library's own.
} wbr_hits;

/// Frees the hits and leaves the list empty.
WBR_API void wbr_hits_free(wbr_hits *hits);

/// Finds the boxes that overlap `box`, which may be infinite, in no set order.
WBR_API wbr_status wbr_index_query_box(const wbr_index *index, const float *box, wbr_hits *hits,
                                       wbr_error *error);

/// Finds the boxes no further than `radius` from `point`, in no set order.
WBR_API wbr_status wbr_index_query_radius(const wbr_index *index, const float *point, float radius,
                                          wbr_hits *hits, wbr_error *error);

/// Finds the first `most` boxes that a ray meets, nearest first, and by handle where equally near.
/// `ray` is an origin and then a direction. Distances, and `length`, are multiples of the
/// direction, and a box that holds the origin is at 0. `length` may be INFINITY, and `most`
/// WBR_NONE for all.
WBR_API wbr_status wbr_index_query_ray(const wbr_index *index, const float *ray, float length,
                                       uint32_t most, wbr_hits *hits, wbr_error *error);

/// Finds the `most` boxes nearest to `point`, nearest first, and by handle where equally near. A
/// box that holds the point is at distance 0.
WBR_API wbr_status wbr_index_query_nearest(const wbr_index *index, const float *point,
                                           uint32_t most, wbr_hits *hits, wbr_error *error);

/// The batch forms answer `count` queries, on the context's threads.
WBR_API wbr_status wbr_index_query_box_batch(const wbr_index *index, const float *boxes,
                                             size_t count, size_t stride, wbr_hits *hits,
                                             wbr_error *error);
WBR_API wbr_status wbr_index_query_radius_batch(const wbr_index *index, const float *points,
                                                size_t count, size_t stride, float radius,
                                                wbr_hits *hits, wbr_error *error);
WBR_API wbr_status wbr_index_query_ray_batch(const wbr_index *index, const float *rays,
                                             size_t count, size_t stride, float length,
                                             uint32_t most, wbr_hits *hits, wbr_error *error);
WBR_API wbr_status wbr_index_query_nearest_batch(const wbr_index *index, const float *points,
                                                 size_t count, size_t stride, uint32_t most,
                                                 wbr_hits *hits, wbr_error *error);

#ifdef __cplusplus
}
#endif

#endif
