// The float box that indexes hold, singly and in blocks of eight. A 2D box lies at z = 0.
#ifndef WBR_INDEX_BOX_H
#define WBR_INDEX_BOX_H

#include "base/array.h"

#include <wideberth/index.h>

#include <float.h>
#include <math.h>

// Leaves room in 32 bits for a handle and its flags, or for a block's number and a lane.
#define MOST_BOXES ((size_t)1 << 28)

typedef struct float_box {
    float min[3], max[3];
} float_box;

typedef ARRAY(float_box) box_array;
typedef ARRAY(wbr_pair) pair_array;

static inline wbr_pair ordered_pair(uint32_t a, uint32_t b)
{
    return (wbr_pair){a < b ? a : b, a < b ? b : a};
}

// Element i of the caller's strided array.
static inline const float *strided_floats(const float *first, size_t stride, size_t i)
{
    return (const void *)((const char *)first + i * stride);
}

static inline float least_float(float a, float b)
{
    return a < b ? a : b;
}

static inline float greatest_float(float a, float b)
{
    return a > b ? a : b;
}

// The nearest finite float.
static inline float finite_float(double value)
{
    return value < -FLT_MAX ? -FLT_MAX : value > FLT_MAX ? FLT_MAX : (float)value;
}

// Rounded down or up, and held within the finite floats.
static inline float float_below(double value)
{
    float near = finite_float(value);
    return near > value ? nextafterf(near, -FLT_MAX) : near;
}

static inline float float_above(double value)
{
    return -float_below(-value);
}

// It overlaps no finite box, and adds nothing to a union.
static inline float_box box_empty(void)
{
    return (float_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static inline bool box_is_empty(const float_box *box)
{
    return box->min[0] > box->max[0];
}

static inline void box_include(float_box *box, const float_box *other)
{
    for (int axis = 0; axis < 3; axis++) {
        box->min[axis] = least_float(box->min[axis], other->min[axis]);
        box->max[axis] = greatest_float(box->max[axis], other->max[axis]);
    }
}

static inline bool box_overlap(const float_box *a, const float_box *b)
{
    return (a->min[0] <= b->max[0]) & (b->min[0] <= a->max[0]) & (a->min[1] <= b->max[1]) &
           (b->min[1] <= a->max[1]) & (a->min[2] <= b->max[2]) & (b->min[2] <= a->max[2]);
}

static inline bool box_contains(const float_box *outer, const float_box *inner)
{
    bool inside = true;
    for (int axis = 0; axis < 3; axis++)
        inside &= (outer->min[axis] <= inner->min[axis]) & (inner->max[axis] <= outer->max[axis]);
    return inside;
}

// From the caller's floats.
static inline float_box box_read(const float *from, uint32_t dimensions)
{
    if (dimensions == 2) return (float_box){{from[0], from[1], 0}, {from[2], from[3], 0}};
    return (float_box){{from[0], from[1], from[2]}, {from[3], from[4], from[5]}};
}

// Halved first, so that it cannot overflow.
static inline float box_centre(const float_box *box, int axis)
{
    return box->min[axis] * 0.5F + box->max[axis] * 0.5F;
}

static inline double box_side(const float_box *box, int axis)
{
    return (double)box->max[axis] - box->min[axis];
}

// The axis of the longest side, among the first `axes`.
static inline int box_longest_axis(const float_box *box, int axes)
{
    int longest = box_side(box, 1) > box_side(box, 0);
    return axes == 3 && box_side(box, 2) > box_side(box, longest) ? 2 : longest;
}

static inline double box_longest_side(const float_box *box, int axes)
{
    return box_side(box, box_longest_axis(box, axes));
}

// In proportion to the chance that a query meets it: half its surface, or in 2D its perimeter.
static inline double box_cost(const float_box *box, uint32_t dimensions)
{
    double x = box_side(box, 0), y = box_side(box, 1), z = box_side(box, 2);
    return dimensions == 2 ? x + y : x * y + (x + y) * z;
}

enum { LANES = 8 };

// Eight boxes side by side, an axis to a cache line. Lanes from `count` on hold the empty box.
typedef struct box_block {
    struct {
        float min[LANES], max[LANES];
    } axis[3];
    uint32_t id[LANES];
    uint32_t count;
    uint32_t link;  // in a tree, the parent's slot; in a bucket, the next block
    uint32_t owner; // whose bucket it is in
    bool leaf;      // its ids name boxes, not other blocks
    char padding[19];
} box_block;

static inline float_box block_get(const box_block *block, uint32_t lane)
{
    float_box box;
    for (int axis = 0; axis < 3; axis++) {
        box.min[axis] = block->axis[axis].min[lane];
        box.max[axis] = block->axis[axis].max[lane];
    }
    return box;
}

static inline void block_set(box_block *block, uint32_t lane, const float_box *box)
{
    for (int axis = 0; axis < 3; axis++) {
        block->axis[axis].min[lane] = box->min[axis];
        block->axis[axis].max[lane] = box->max[axis];
    }
}

static inline void block_append(box_block *block, const float_box *box, uint32_t id)
{
    block_set(block, block->count, box);
    block->id[block->count++] = id;
}

static inline void block_drop_last(box_block *block)
{
    float_box empty = box_empty();
    block_set(block, --block->count, &empty);
}

static inline float_box block_bounds(const box_block *block)
{
    float_box bounds = box_empty();
    for (uint32_t lane = 0; lane < LANES; lane++) {
        float_box box = block_get(block, lane);
        box_include(&bounds, &box);
    }
    return bounds;
}

#endif
