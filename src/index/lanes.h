// A probe against the eight boxes of a block. For kernels only. Distances in floats only filter:
// they never rule out a box that the probe reaches, and doubles decide on the rest.
#ifndef WBR_INDEX_LANES_H
#define WBR_INDEX_LANES_H

#include "base/simd.h"
#include "index/probe.h"

// Exceeds the relative error of any distance in floats.
#define FLOAT_SLACK (1 + 16 * FLT_EPSILON)

ALWAYS_INLINE uint32_t float_bits(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

// One box in every lane.
typedef struct wide_box {
    f8 min[3], max[3];
} wide_box;

ALWAYS_INLINE wide_box widen(const float_box *box)
{
    return (wide_box){{f8_splat(box->min[0]), f8_splat(box->min[1]), f8_splat(box->min[2])},
                      {f8_splat(box->max[0]), f8_splat(box->max[1]), f8_splat(box->max[2])}};
}

ALWAYS_INLINE m8 overlap_along(const wide_box *box, const box_block *block, int axis)
{
    return m8_and(f8_at_most(f8_load(block->axis[axis].min), box->max[axis]),
                  f8_at_most(box->min[axis], f8_load(block->axis[axis].max)));
}

// A bit for each lane that overlaps the box, which must be finite.
ALWAYS_INLINE unsigned overlapping_lanes(const wide_box *box, const box_block *block,
                                         uint32_t dimensions)
{
    m8 overlap = m8_and(overlap_along(box, block, 0), overlap_along(box, block, 1));
    if (dimensions == 3) overlap = m8_and(overlap, overlap_along(box, block, 2));
    return m8_bits(overlap);
}

// A probe's point or ray in every lane.
typedef struct wide_ray {
    f8 origin[3], inverse[3];
    bool backward[3];
} wide_ray;

ALWAYS_INLINE wide_ray widen_ray(const probe *probe, probe_type type)
{
    wide_ray ray;
    for (int axis = 0; axis < 3; axis++) {
        float step = probe->direction[axis], size = fabsf(step);
        // Where floats would overflow, NaN makes the filter pass over the axis.
        bool tame = type == PROBE_RAY && fabsf(probe->origin[axis]) < 1e30F && size < 1e30F &&
                    (size > 1e-30F || size == 0);
        ray.origin[axis] = f8_splat(probe->origin[axis]);
        ray.inverse[axis] = f8_splat(!tame ? NAN : step == 0 ? INFINITY : 1 / step);
        ray.backward[axis] = step < 0;
    }
    return ray;
}

// The limit in floats. Every distance that the filter gives a box within reach is at most this.
ALWAYS_INLINE float filter_limit(const probe *probe)
{
    double limit = probe->limit * FLOAT_SLACK + 2 * FLT_MIN;
    return (float)(limit < FLT_MAX ? limit : FLT_MAX);
}

ALWAYS_INLINE f8 point_distances(const wide_ray *ray, const box_block *block, uint32_t dimensions)
{
    f8 sum = f8_splat(0);
    for (uint32_t axis = 0; axis < dimensions; axis++) {
        f8 nearest = f8_min(f8_max(ray->origin[axis], f8_load(block->axis[axis].min)),
                            f8_load(block->axis[axis].max));
        f8 gap = f8_sub(nearest, ray->origin[axis]);
        sum = f8_add(sum, f8_mul(gap, gap));
    }
    return sum;
}

// Gives the distance of each lane, held within the normal floats, and sets `met` to the lanes in
// use that the probe meets at any distance.
ALWAYS_INLINE f8 lane_distances(const wide_ray *ray, const box_block *block, probe_type type,
                                uint32_t dimensions, m8 *met)
{
    *met = i8_less(i8_lanes(), i8_splat((int32_t)block->count));
    f8 enter = f8_splat(FLT_MIN), leave = f8_splat(INFINITY);
    if (type != PROBE_RAY)
        return f8_min(f8_max(point_distances(ray, block, dimensions), enter), f8_splat(FLT_MAX));
    for (uint32_t axis = 0; axis < dimensions; axis++) {
        const float *min = block->axis[axis].min, *max = block->axis[axis].max;
        f8 front = f8_sub(f8_load(ray->backward[axis] ? max : min), ray->origin[axis]);
        f8 back = f8_sub(f8_load(ray->backward[axis] ? min : max), ray->origin[axis]);
        // A ray that runs along a face gives NaN, which these pass over.
        enter = f8_max(f8_mul(front, ray->inverse[axis]), enter);
        leave = f8_min(f8_mul(back, ray->inverse[axis]), leave);
    }
    leave = f8_add(f8_mul(leave, f8_splat(FLOAT_SLACK)), f8_splat(2 * FLT_MIN));
    *met = m8_and(*met, f8_at_most(enter, leave));
    return f8_min(enter, f8_splat(FLT_MAX));
}

ALWAYS_INLINE void take_lanes(probe *probe, const box_block *leaf, unsigned lanes)
{
    u32_array *found = probe->found;
    if (PROBE_ROOM(probe, *found, LANES))
        found->count += i8_store_chosen(found->data + found->count, i8_load(leaf->id), lanes);
}

// For a radius, nearest or ray probe.
ALWAYS_INLINE void take_within_limit(probe *probe, const wide_ray *ray, const box_block *leaf,
                                     probe_type type, uint32_t dimensions)
{
    m8 met;
    f8 distances = lane_distances(ray, leaf, type, dimensions, &met);
    unsigned lanes = m8_bits(m8_and(met, f8_at_most(distances, f8_splat(filter_limit(probe)))));
    if (type == PROBE_RADIUS) {
        f8 most = f8_mul(distances, f8_splat(FLOAT_SLACK * FLOAT_SLACK));
        unsigned sure = lanes & m8_bits(f8_less(most, f8_splat(finite_float(probe->limit))));
        take_lanes(probe, leaf, sure);
        lanes &= ~sure;
    }
    for (; lanes; lanes &= lanes - 1) {
        float_box box = block_get(leaf, lowest_bit(lanes));
        wbr_probe_offer(probe, &box, leaf->id[lowest_bit(lanes)]);
    }
}

// For a block probe: `lanes` are those of the leaf that overlap the block's bounds.
ALWAYS_INLINE void take_pairs(probe *probe, const box_block *leaf, unsigned lanes,
                              uint32_t dimensions)
{
    const box_block *own = probe->block;
    uint64_t overlaps = 0;
    for (; lanes; lanes &= lanes - 1) {
        float_box box = block_get(leaf, lowest_bit(lanes));
        wide_box wide = widen(&box);
        overlaps |= (uint64_t)overlapping_lanes(&wide, own, dimensions) << 8 * lowest_bit(lanes);
    }
    // Within one block, keep the triangle below the diagonal.
    if (leaf == own) overlaps &= 0x7F3F1F0F07030100u;
    pair_array *pairs = probe->pairs;
    if (!PROBE_ROOM(probe, *pairs, LANES * LANES)) return;
    for (; overlaps; overlaps &= overlaps - 1) {
        unsigned bit = lowest_bit(overlaps);
        pairs->data[pairs->count++] = ordered_pair(own->id[bit % LANES], leaf->id[bit / LANES]);
    }
}

#endif
