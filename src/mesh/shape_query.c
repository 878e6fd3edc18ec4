// The public queries on shapes: checks on their arguments, and the batch forms.
#include "base/error.h"
#include "base/parallel.h"
#include "mesh/shape.h"

enum { PAIRS_PER_TASK = 64 };

static wbr_status place(const wbr_shape *shape, const wbr_pose *pose, placed_shape *placed,
                        wbr_error *error)
{
    TRY(wbr_shape_check(shape, error));
    TRY(wbr_shape_check_pose(pose, error));
    *placed = (placed_shape){shape, wbr_shape_matrix(shape, pose)};
    return WBR_OK;
}

static wbr_status check_result(const void *result, wbr_error *error)
{
    return result ? WBR_OK : FAIL(error, WBR_ERROR_ARGUMENT, "the place for the result is NULL");
}

wbr_status wbr_shape_bounds(const wbr_shape *shape, const wbr_pose *pose, wbr_bounds *bounds,
                            wbr_error *error)
{
    placed_shape placed;
    TRY(check_result(bounds, error));
    TRY(place(shape, pose, &placed, error));
    *bounds = wbr_placed_bounds(&placed);
    return WBR_OK;
}

wbr_status wbr_shape_intersects(const wbr_shape *a, const wbr_pose *pose_a, const wbr_shape *b,
                                const wbr_pose *pose_b, bool *intersects, wbr_error *error)
{
    placed_shape first, second;
    TRY(check_result(intersects, error));
    TRY(place(a, pose_a, &first, error));
    TRY(place(b, pose_b, &second, error));
    *intersects = wbr_placed_intersect(&first, &second);
    return WBR_OK;
}

wbr_status wbr_shape_distance(const wbr_shape *a, const wbr_pose *pose_a, const wbr_shape *b,
                              const wbr_pose *pose_b, double limit, wbr_separation *separation,
                              wbr_error *error)
{
    placed_shape first, second;
    TRY(check_result(separation, error));
    if (!(limit >= 0)) return FAIL(error, WBR_ERROR_ARGUMENT, "the limit is negative or NaN");
    TRY(place(a, pose_a, &first, error));
    TRY(place(b, pose_b, &second, error));
    *separation = wbr_placed_separation(&first, &second, limit);
    return WBR_OK;
}

// It fills `intersects` or `separations`, whichever it has.
typedef struct batch {
    const wbr_shape_pair *pairs;
    size_t count;
    double limit;
    bool *intersects;
    wbr_separation *separations;
} batch;

static wbr_status answer(const batch *b, size_t i, wbr_error *error)
{
    const wbr_shape_pair *p = &b->pairs[i];
    if (b->intersects)
        return wbr_shape_intersects(p->a, &p->pose_a, p->b, &p->pose_b, &b->intersects[i], error);
    return wbr_shape_distance(p->a, &p->pose_a, p->b, &p->pose_b, b->limit, &b->separations[i],
                              error);
}

static wbr_status answer_some(void *data, size_t task, uint32_t worker, wbr_error *error)
{
    (void)worker;
    const batch *b = data;
    for (size_t i = task * PAIRS_PER_TASK; i < (task + 1) * PAIRS_PER_TASK && i < b->count; i++) {
        wbr_status status = answer(b, i, error);
        if (status == WBR_OK) continue;
        wbr_error_prefix(error, "pair %zu", i);
        return status;
    }
    return WBR_OK;
}

static wbr_status run(wbr_context *context, batch *b, wbr_error *error)
{
    if (b->count == 0) return WBR_OK;
    if (!b->pairs) return FAIL(error, WBR_ERROR_ARGUMENT, "the pairs are NULL");
    TRY(check_result(b->intersects ? (void *)b->intersects : b->separations, error));
    size_t tasks = (b->count - 1) / PAIRS_PER_TASK + 1;
    return wbr_parallel_for(context, NULL, tasks, answer_some, b, error);
}

wbr_status wbr_shape_intersects_batch(wbr_context *context, const wbr_shape_pair *pairs,
                                      size_t count, bool *intersects, wbr_error *error)
{
    return run(context, &(batch){pairs, count, 0, intersects, NULL}, error);
}

wbr_status wbr_shape_distance_batch(wbr_context *context, const wbr_shape_pair *pairs, size_t count,
                                    double limit, wbr_separation *separations, wbr_error *error)
{
    return run(context, &(batch){pairs, count, limit, NULL, separations}, error);
}
