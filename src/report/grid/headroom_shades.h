// The colours of a headroom map. They get lighter as headroom grows, so that they also read in
// grey.
#ifndef WBR_REPORT_HEADROOM_SHADES_H
#define WBR_REPORT_HEADROOM_SHADES_H

#include <wideberth/grid_files.h>

enum {
    SHADE_NO_FLOOR,
    SHADE_BLOCKED,
    SHADE_EDGE,
    SHADE_LOWEST, // and four more, parted by the limits
    SHADE_SKY = SHADE_LOWEST + 5,
    SHADES
};

typedef struct shading {
    wbr_picture_options options;
    double limits[SHADE_SKY - SHADE_LOWEST - 1];
    uint32_t colours[SHADES]; // 0xRRGGBB
} shading;

// Reads and checks the options too.
wbr_status wbr_choose_shading(const wbr_headroom_map *map, const wbr_picture_options *options,
                              shading *shading, wbr_error *error);

// Heights are floats, so a ceiling that was modelled at just this height may come out a little
// under.
static inline bool has_height(float headroom, double height)
{
    return headroom > 0 && headroom >= height - 2e-4;
}

// `row` counts from the top of the picture.
int wbr_shade_at(const shading *shading, const wbr_headroom_map *map, size_t column, size_t row);

#endif
