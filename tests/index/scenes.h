// Seeded boxes of the kinds that break spatial indexes.
#ifndef TESTS_INDEX_SCENES_H
#define TESTS_INDEX_SCENES_H

#include <wideberth/index.h>

typedef enum scene {
    SCENE_SCATTERED,   // about the origin, so half the coordinates are negative
    SCENE_LATTICE,     // whole numbers: on split planes and the root's border, touching exactly
    SCENE_IDENTICAL,   // one point, again and again
    SCENE_NEXT_FLOATS, // consecutive floats
    SCENE_SUBNORMAL,   // consecutive floats about zero, whose squares underflow
    SCENE_HUGE_AND_TINY,
    SCENE_FLAT,        // sheets, lines and points
    SCENE_OUTLIERS,    // a few far outside the rest, up to the largest float
    SCENE_EVERY_SCALE, // positions and sizes over the whole range of floats
    SCENE_COUNT
} scene;

void draw_box(scene scene, uint32_t dimensions, uint64_t *seed, float *box);

// Whether the kind exists in that many dimensions.
static inline bool kind_fits(int kind, uint32_t dimensions)
{
    return kind != WBR_INDEX_OCTREE || dimensions == 3;
}

wbr_index *make_index(wbr_context *context, int kind, uint32_t dimensions);
wbr_context *make_context(wbr_isa isa, uint32_t threads); // NULL where the processor lacks `isa`

#endif
