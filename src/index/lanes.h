// Testing one box against the eight of a block. For kernels only.
#ifndef WBR_INDEX_LANES_H
#define WBR_INDEX_LANES_H

#include "base/simd.h"
#include "index/box.h"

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

#endif
