// The queries on two meshes: their checks, and their batch forms.
#include "base/array.h"
#include "base/context.h"
#include "geom/pose.h"
#include "mesh/batch.h"
#include "mesh/pair.h"

enum { GRAIN = 4, CANCEL_PERIOD = 4096 };

static wbr_status place(mesh_pair *pair, const wbr_mesh *a, const wbr_pose *pose_a,
                        const wbr_mesh *b, const wbr_pose *pose_b, wbr_error *error)
{
    TRY(wbr_pose_check(pose_a, error));
    TRY(wbr_pose_check(pose_b, error));
    wbr_transform place_a = wbr_pose_matrix(pose_a), place_b = wbr_pose_matrix(pose_b);
    wbr_pair_place(pair, a, &place_a, b, &place_b);
    return WBR_OK;
}

wbr_status wbr_mesh_intersects(const wbr_mesh *a, const wbr_pose *pose_a, const wbr_mesh *b,
                               const wbr_pose *pose_b, bool *intersects, wbr_error *error)
{
    TRY(require_arguments(a && b && intersects, error));
    mesh_pair pair;
    TRY(place(&pair, a, pose_a, b, pose_b, error));
    pair_witness witness;
    *intersects = wbr_pair_intersects(&pair, TREE_ROOT, TREE_ROOT, &witness);
    return WBR_OK;
}

typedef struct pair_collector {
    wbr_pairs *list;
    const wbr_context *context; // the mesh's, which the list's need not be
    wbr_status status;
    wbr_error *error;
} pair_collector;

static wbr_status add_pair(const pair_collector *to, wbr_pair pair)
{
    wbr_pairs *list = to->list;
    if (list->count == list->capacity) {
        list->data = wbr_array_grow(list->context, list->data, &list->capacity, list->count + 1,
                                    sizeof *list->data);
        if (list->count == list->capacity) return OUT_OF_MEMORY(to->error);
    }
    list->data[list->count++] = pair;
    return list->count % CANCEL_PERIOD ? WBR_OK : wbr_check_cancelled(to->context, to->error);
}

static bool collect_pair(void *data, const pair_witness *witness)
{
    pair_collector *to = data;
    to->status = add_pair(to, (wbr_pair){witness->triangle[0], witness->triangle[1]});
    return to->status == WBR_OK;
}

wbr_status wbr_mesh_pairs(const wbr_mesh *a, const wbr_pose *pose_a, const wbr_mesh *b,
                          const wbr_pose *pose_b, wbr_pairs *pairs, wbr_error *error)
{
    TRY(require_arguments(a && b && pairs, error));
    pairs->count = 0;
    mesh_pair pair;
    TRY(place(&pair, a, pose_a, b, pose_b, error));
    if (!pairs->data) pairs->context = a->context;
    pair_collector collector = {pairs, a->context, WBR_OK, error};
    if (!wbr_pair_visit(&pair, TREE_ROOT, TREE_ROOT, collect_pair, &collector)) pairs->count = 0;
    return collector.status;
}

wbr_status wbr_mesh_distance(const wbr_mesh *a, const wbr_pose *pose_a, const wbr_mesh *b,
                             const wbr_pose *pose_b, double limit, wbr_mesh_gap *gap,
                             wbr_error *error)
{
    TRY(require_arguments(a && b && gap, error));
    TRY(check_limit(limit, error));
    mesh_pair pair;
    TRY(place(&pair, a, pose_a, b, pose_b, error));
    pair_gap found = pair_gap_within(limit);
    wbr_pair_distance(&pair, TREE_ROOT, TREE_ROOT, &found);
    const uint32_t *triangle = found.witness.triangle;
    *gap = (wbr_mesh_gap){triangle[0] == WBR_NONE ? INFINITY : found.distance, found.point[0],
                          found.point[1], triangle[0], triangle[1]};
    return WBR_OK;
}

static const wbr_pose *pose_at(const wbr_pose *poses, size_t i)
{
    return poses ? &poses[i] : NULL;
}

static wbr_status answer_intersects(const mesh_batch *batch, size_t i, wbr_error *error)
{
    bool *intersects = batch->outputs;
    return wbr_mesh_intersects(batch->a, pose_at(batch->inputs, i), batch->b,
                               pose_at(batch->inputs_b, i), &intersects[i], error);
}

wbr_status wbr_mesh_intersects_batch(const wbr_mesh *a, const wbr_pose *poses_a, const wbr_mesh *b,
                                     const wbr_pose *poses_b, size_t count, bool *intersects,
                                     wbr_error *error)
{
    mesh_batch batch = {answer_intersects,    count, GRAIN, a, b, poses_a, poses_b,
                        .outputs = intersects};
    return wbr_mesh_batch_run(&batch, true, error);
}

static wbr_status answer_pairs(const mesh_batch *batch, size_t i, wbr_error *error)
{
    wbr_pairs *pairs = batch->outputs;
    return wbr_mesh_pairs(batch->a, pose_at(batch->inputs, i), batch->b,
                          pose_at(batch->inputs_b, i), &pairs[i], error);
}

wbr_status wbr_mesh_pairs_batch(const wbr_mesh *a, const wbr_pose *poses_a, const wbr_mesh *b,
                                const wbr_pose *poses_b, size_t count, wbr_pairs *pairs,
                                wbr_error *error)
{
    mesh_batch batch = {answer_pairs, count, GRAIN, a, b, poses_a, poses_b, .outputs = pairs};
    return wbr_mesh_batch_run(&batch, true, error);
}

static wbr_status answer_distance(const mesh_batch *batch, size_t i, wbr_error *error)
{
    wbr_mesh_gap *gaps = batch->outputs;
    return wbr_mesh_distance(batch->a, pose_at(batch->inputs, i), batch->b,
                             pose_at(batch->inputs_b, i), batch->length, &gaps[i], error);
}

wbr_status wbr_mesh_distance_batch(const wbr_mesh *a, const wbr_pose *poses_a, const wbr_mesh *b,
                                   const wbr_pose *poses_b, size_t count, double limit,
                                   wbr_mesh_gap *gaps, wbr_error *error)
{
    mesh_batch batch = {answer_distance, count,           GRAIN,          a, b, poses_a,
                        poses_b,         .outputs = gaps, .length = limit};
    return wbr_mesh_batch_run(&batch, true, error);
}
