#include "index/partition.h"

#include "base/map.h"

enum { BINS = 16, MOST_SAMPLES = 256 };

wbr_status wbr_list_refs(const wbr_context *context, const float_box *boxes, size_t count,
                         ref_array *refs, wbr_error *error)
{
    TRY(ARRAY_RESERVE(context, *refs, count, error));
    refs->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!box_is_empty(&boxes[i])) refs->data[refs->count++] = ref_of(&boxes[i], (uint32_t)i);
    }
    return WBR_OK;
}

float_box wbr_centre_bounds(const box_ref *refs, size_t count)
{
    float_box bounds = box_empty();
    for (size_t i = 0; i < count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            bounds.min[axis] = least_float(bounds.min[axis], refs[i].centre[axis]);
            bounds.max[axis] = greatest_float(bounds.max[axis], refs[i].centre[axis]);
        }
    }
    return bounds;
}

// It swaps every ref, because a branch here would be wrong half the time.
size_t wbr_partition_below(box_ref *refs, size_t count, int axis, float limit)
{
    size_t below = 0;
    for (size_t i = 0; i < count; i++) {
        size_t is_below = refs[i].centre[axis] < limit;
        // Whole, because a ref stored field by field stalls the load that follows it.
        unsigned char ref[sizeof *refs];
        memcpy(ref, &refs[i], sizeof ref);
        memmove(&refs[i], &refs[below], sizeof ref);
        memcpy(&refs[below], ref, sizeof ref);
        below += is_below;
    }
    return below;
}

// The median of three scattered centres, so that no ordinary order of boxes is a slow one.
static float pick_pivot(const box_ref *refs, size_t count, int axis)
{
    uint64_t bits = hash_mix(count);
    float a = refs[((bits & UINT32_MAX) * count) >> 32].centre[axis];
    float b = refs[((bits >> 32) * count) >> 32].centre[axis];
    float c = refs[count / 2].centre[axis];
    return greatest_float(least_float(a, b), least_float(greatest_float(a, b), c));
}

void wbr_partition_at(box_ref *refs, size_t count, int axis, size_t rank)
{
    while (count > 1) {
        float pivot = pick_pivot(refs, count, axis);
        size_t cut = wbr_partition_below(refs, count, axis, pivot);
        if (cut == 0) {
            // The pivot is the least centre: set aside all that equal it.
            cut = wbr_partition_below(refs, count, axis, nextafterf(pivot, INFINITY));
            if (rank < cut || cut == 0) return;
        }
        if (rank < cut) {
            count = cut;
        } else {
            refs += cut;
            count -= cut;
            rank -= cut;
        }
    }
}

int wbr_partition_widest(box_ref *refs, size_t count, size_t rank)
{
    float_box centres = wbr_centre_bounds(refs, count);
    int axis = box_longest_axis(&centres, 3);
    wbr_partition_at(refs, count, axis, rank);
    return axis;
}

typedef struct bin {
    float_box bounds;
    size_t count;
} bin;

// The number of bins before the cheapest cut, or 0 if one bin holds all.
static int cheapest_cut(const bin bins[BINS], uint32_t dimensions)
{
    double after[BINS];
    bin sum = {box_empty(), 0};
    for (int i = BINS - 1; i > 0; i--) {
        box_include(&sum.bounds, &bins[i].bounds);
        sum.count += bins[i].count;
        after[i] = sum.count ? box_cost(&sum.bounds, dimensions) * (double)sum.count : INFINITY;
    }
    int best = 0;
    double least = INFINITY;
    sum = (bin){box_empty(), 0};
    for (int i = 1; i < BINS; i++) {
        box_include(&sum.bounds, &bins[i - 1].bounds);
        sum.count += bins[i - 1].count;
        if (sum.count == 0) continue;
        double cost = box_cost(&sum.bounds, dimensions) * (double)sum.count + after[i];
        if (cost < least) {
            least = cost;
            best = i;
        }
    }
    // Boxes on a line have no area, so that every cut costs the same.
    return least == 0 ? BINS / 2 : best;
}

size_t wbr_partition_by_area(box_ref *refs, size_t count, const float_box *boxes,
                             uint32_t dimensions)
{
    float_box centres = wbr_centre_bounds(refs, count);
    int axis = box_longest_axis(&centres, 3);
    double low = centres.min[axis], width = box_side(&centres, axis) / BINS;
    if (width == 0) return 0;

    bin bins[BINS];
    for (int i = 0; i < BINS; i++) bins[i] = (bin){box_empty(), 0};
    double scale = 1 / width;
    size_t step = count / MOST_SAMPLES + 1;
    for (size_t i = 0; i < count; i += step) {
        int at = (int)((refs[i].centre[axis] - low) * scale);
        bin *into = &bins[at < BINS ? at : BINS - 1];
        box_include(&into->bounds, &boxes[refs[i].id]);
        into->count++;
    }
    int cut = cheapest_cut(bins, dimensions);
    // Where the sample fell in one bin, the rest are outliers: cut them off at the middle.
    size_t below =
        wbr_partition_below(refs, count, axis, (float)(low + (cut ? cut : BINS / 2) * width));
    return below < count ? below : 0;
}
