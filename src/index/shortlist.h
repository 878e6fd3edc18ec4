// The nearest boxes so far, ranked in floats and without a branch. For kernels only. The list is a
// little longer than was asked for, so that doubles can settle near ties at the end.
#ifndef WBR_INDEX_SHORTLIST_H
#define WBR_INDEX_SHORTLIST_H

#include "index/lanes.h"

enum {
    SHORTLIST_ROOM = 8 * LANES,
    SHORTLIST_SPARE = 3,
    MOST_SHORTLISTED = SHORTLIST_ROOM - SHORTLIST_SPARE,
    SHORTLIST_LEAVES = 128,
    TAGS = SHORTLIST_LEAVES * LANES
};

// Exceeds what a tag and rounding together can do to a distance, and to the one it is held against.
#define TAG_SLACK (1 + 4 * TAGS * FLT_EPSILON)

typedef struct shortlist {
    // Squared distances, least first. The last bits of each are a tag, which names a leaf and lane.
    float keys[SHORTLIST_ROOM];
    const box_block *leaves[SHORTLIST_LEAVES];
    uint32_t leaf_count, most, length;
    float limit; // nothing further can be among the nearest
} shortlist;

ALWAYS_INLINE void shortlist_begin(shortlist *list, uint32_t most)
{
    list->leaf_count = 0;
    list->most = most;
    list->length = (most + SHORTLIST_SPARE + LANES - 1) / LANES * LANES;
    list->limit = FLT_MAX;
    for (uint32_t i = 0; i < SHORTLIST_ROOM; i += LANES)
        f8_store(list->keys + i, f8_splat(INFINITY));
}

// False when it has no more tags.
ALWAYS_INLINE bool shortlist_add(shortlist *list, const wide_ray *point, const box_block *leaf,
                                 uint32_t dimensions)
{
    m8 used;
    f8 distances = lane_distances(point, leaf, PROBE_NEAREST, dimensions, &used);
    i8 tags = i8_add(i8_lanes(), i8_splat((int32_t)list->leaf_count * LANES));
    float keys[LANES];
    f8_store(keys, i8_as_float(i8_or(i8_and(f8_as_bits(distances), i8_splat(-TAGS)), tags)));
    unsigned lanes = m8_bits(m8_and(used, f8_at_most(distances, f8_splat(list->limit))));
    list->leaves[list->leaf_count] = leaf;
    list->leaf_count += lanes != 0;
    for (; lanes; lanes &= lanes - 1) {
        f8 key = f8_splat(keys[lowest_bit(lanes)]), before = f8_splat(0);
        for (uint32_t i = 0; i < list->length; i += LANES) {
            f8 here = f8_load(list->keys + i);
            f8_store(list->keys + i, f8_min(here, f8_max(key, f8_slide(before, here))));
            before = here;
        }
    }
    list->limit = least_float(list->keys[list->most - 1] * TAG_SLACK + 4 * FLT_MIN, FLT_MAX);
    return list->leaf_count < SHORTLIST_LEAVES;
}

// Hands the list to the probe. False when it may have lost one of the nearest.
ALWAYS_INLINE bool shortlist_finish(const shortlist *list, probe *probe, uint32_t dimensions)
{
    if (list->leaf_count == SHORTLIST_LEAVES || list->keys[list->length - 1] <= list->limit)
        return false;
    for (const float *key = list->keys; *key <= list->limit; key++) {
        uint32_t tag = float_bits(*key) % TAGS;
        const box_block *leaf = list->leaves[tag / LANES];
        float_box box = block_get(leaf, tag % LANES);
        double distance = squared_distance(probe->origin, &box, dimensions);
        wbr_probe_rank(probe, (ranked_box){distance, leaf->id[tag % LANES]});
    }
    return true;
}

#endif
