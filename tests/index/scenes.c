#include "scenes.h"

#include "support/check.h"

#include <float.h>

static double whole(uint64_t *seed, int low, int high)
{
    return floor(random_between(seed, low, high + 1));
}

static float within_floats(double value)
{
    return (float)fmax(-FLT_MAX, fmin(value, FLT_MAX));
}

typedef struct extent {
    double low, side;
} extent;

// `luck` is the same for every axis of a box.
static extent draw_extent(scene scene, uint64_t *seed, int luck)
{
    double at = random_between(seed, -10, 10), side = random_between(seed, 0, 1.5);
    double step = whole(seed, -8, 8), steps = whole(seed, 0, 2);
    switch (scene) {
    case SCENE_LATTICE: return (extent){step, steps};
    case SCENE_IDENTICAL: return (extent){-3.25, 0};
    case SCENE_NEXT_FLOATS: return (extent){1000 + step * 0x1p-14, steps * 0x1p-14};
    case SCENE_SUBNORMAL: return (extent){step * 0x1p-149, steps * 0x1p-149};
    case SCENE_HUGE_AND_TINY: return luck < 2 ? (extent){-1e6 * side, 2e6} : (extent){at, 1e-5};
    case SCENE_FLAT: return (extent){steps == 0 ? step : at, steps == 0 ? 0 : 3 * side};
    case SCENE_OUTLIERS:
        if (luck == 0) return (extent){step * FLT_MAX, steps * 8 * FLT_MAX};
        return (extent){luck < 8 ? at * pow(30, luck) : at, side};
    case SCENE_EVERY_SCALE: return (extent){ldexp(at, luck - 136), ldexp(side * steps, luck - 136)};
    default: return (extent){at, side};
    }
}

void draw_box(scene scene, uint32_t dimensions, uint64_t *seed, float *box)
{
    int luck = (int)whole(seed, 0, 260);
    for (uint32_t axis = 0; axis < dimensions; axis++) {
        extent extent = draw_extent(scene, seed, luck);
        box[axis] = within_floats(extent.low);
        box[dimensions + axis] = within_floats(extent.low + extent.side);
    }
}

wbr_index *make_index(wbr_context *context, int kind, uint32_t dimensions)
{
    wbr_index_options options = wbr_index_options_default();
    options.kind = (wbr_index_kind)kind;
    options.dimensions = dimensions;
    wbr_index *index;
    assert_ok(wbr_index_create(context, &options, &index, &error));
    return index;
}

wbr_context *make_context(wbr_isa isa, uint32_t threads)
{
    wbr_context_options options = wbr_context_options_default();
    options.isa = isa;
    options.threads = threads;
    wbr_context *context = NULL;
    wbr_status status = wbr_context_create(&options, &context, NULL);
    assert_true(status == WBR_OK || status == WBR_ERROR_UNSUPPORTED);
    return context;
}
