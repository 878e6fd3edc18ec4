#include "index/box_tree.h"

#include "base/context.h"
#include "geom/vec.h"

enum { ORIGIN_SAMPLES = 63 };

static bool holds_a_point(wbr_bounds box)
{
    return box.min.x <= box.max.x && box.min.y <= box.max.y && box.min.z <= box.max.z;
}

// A median, because one stray box would drag a mean away and coarsen all the rest.
static vec3 choose_origin(const wbr_bounds *boxes, size_t count)
{
    box_ref samples[ORIGIN_SAMPLES];
    size_t taken = 0, step = count / ORIGIN_SAMPLES + 1;
    for (size_t i = 0; i < count; i++) {
        vec3 corner = boxes[i].min;
        if (!v3_is_finite(corner)) continue;
        samples[taken++] =
            (box_ref){{finite_float(corner.x), finite_float(corner.y), finite_float(corner.z)}, 0};
        i += step - 1;
    }
    double origin[3] = {0};
    for (int axis = 0; axis < 3 && taken > 0; axis++) {
        wbr_partition_at(samples, taken, axis, taken / 2);
        origin[axis] = samples[taken / 2].centre[axis];
    }
    return (vec3){origin[0], origin[1], origin[2]};
}

// Every step keeps the order of coordinates, so boxes that overlap still do.
static float_box to_local(const box_tree *tree, wbr_bounds box)
{
    vec3 min = v3_sub(box.min, tree->origin), max = v3_sub(box.max, tree->origin);
    return (float_box){{float_below(min.x), float_below(min.y), float_below(min.z)},
                       {float_above(max.x), float_above(max.y), float_above(max.z)}};
}

// Not above the coordinate that was stored as `local`, less `reach`, however the sums round.
static double world_below(float local, double origin, double reach)
{
    if (local == -FLT_MAX) return -INFINITY;
    return local + origin - reach - 4 * DBL_EPSILON * (fabsf(local) + fabs(origin) + fabs(reach));
}

static wbr_bounds to_world(const box_tree *tree, const float_box *box, double reach)
{
    vec3 origin = tree->origin;
    return (wbr_bounds){
        {world_below(box->min[0], origin.x, reach), world_below(box->min[1], origin.y, reach),
         world_below(box->min[2], origin.z, reach)},
        {-world_below(-box->max[0], -origin.x, reach), -world_below(-box->max[1], -origin.y, reach),
         -world_below(-box->max[2], -origin.z, reach)}};
}

wbr_status wbr_box_tree_build(const wbr_context *context, const wbr_bounds *boxes, size_t count,
                              box_tree *tree, wbr_error *error)
{
    *tree = (box_tree){.context = context, .isa = wbr_context_isa(context)};
    if (count > MOST_BOXES)
        return FAIL(error, WBR_ERROR_LIMIT, "%zu boxes are more than a tree can hold", count);
    tree->origin = choose_origin(boxes, count);
    float_box *local = NEW(context, float_box, count);
    if (!local) return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < count; i++)
        local[i] = holds_a_point(boxes[i]) ? to_local(tree, boxes[i]) : box_empty();

    ref_array refs = {0};
    wbr_status status =
        wbr_wide_tree_build(context, local, count, 3, SPLIT_BY_AREA, &refs, &tree->nodes, error);
    ARRAY_FREE(context, refs);
    wbr_free(context, local);
    if (status != WBR_OK) wbr_box_tree_free(tree);
    return status;
}

void wbr_box_tree_free(box_tree *tree)
{
    wbr_blocks_free(tree->context, &tree->nodes);
}

wbr_status wbr_box_tree_query(const box_tree *tree, wbr_bounds box, u32_array *found,
                              wbr_error *error)
{
    found->count = 0;
    if (!holds_a_point(box)) return WBR_OK;
    probe probe = box_probe(tree->context, 3, to_local(tree, box), found, error);
    DISPATCH(tree->isa, wbr_wide_tree_search)(&tree->nodes, &probe);
    return probe.status;
}

static wbr_status pair_leaf(const box_tree *first, const box_block *leaf, const box_tree *second,
                            double reach, u32_array *found, pair_array *pairs, wbr_error *error)
{
    TRY(wbr_check_cancelled(first->context, error));
    for (uint32_t lane = 0; lane < leaf->count; lane++) {
        float_box box = block_get(leaf, lane);
        TRY(wbr_box_tree_query(second ? second : first, to_world(first, &box, reach), found,
                               error));
        TRY(ARRAY_RESERVE(first->context, *pairs, pairs->count + found->count, error));
        for (size_t i = 0; i < found->count; i++)
            if (second || leaf->id[lane] < found->data[i])
                pairs->data[pairs->count++] = (wbr_pair){leaf->id[lane], found->data[i]};
    }
    return WBR_OK;
}

wbr_status wbr_box_tree_pairs(const box_tree *first, const box_tree *second, double reach,
                              pair_array *pairs, wbr_error *error)
{
    pairs->count = 0;
    u32_array found = {0};
    wbr_status status = WBR_OK;
    const block_pool *nodes = &first->nodes;
    for (uint32_t i = 0; i < nodes->count && status == WBR_OK; i++)
        if (nodes->data[i].leaf)
            status = pair_leaf(first, &nodes->data[i], second, reach, &found, pairs, error);
    ARRAY_FREE((second ? second : first)->context, found);
    return status;
}
