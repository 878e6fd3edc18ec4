#include "report/grid/headroom_shades.h"

#include "base/error.h"
#include "base/options.h"

#include <math.h>

wbr_status wbr_choose_shading(const wbr_headroom_map *map, const wbr_picture_options *options,
                              shading *shading, wbr_error *error)
{
    if (!map) return FAIL(error, WBR_ERROR_ARGUMENT, "the map is NULL");
    *shading = (struct shading){.options = wbr_picture_options_default(),
                                .limits = {1, 2, 2.4, 3},
                                .colours = {0xFFFFFF, 0x1A1A1A, 0x6A3D9A, 0xB5432E, 0xE8894A,
                                            0xE9C95D, 0xB5DDB0, 0xCDE9F2, 0xEDEFF2}};
    TRY(wbr_read_options(&shading->options, sizeof shading->options, options, error));
    double height = shading->options.height;
    if (!(height >= 0 && height <= 1000))
        return FAIL(error, WBR_ERROR_ARGUMENT, "the height must be from 0 to 1000 m");
    const double around[] = {height / 2, height, height + 0.1, height + 0.5};
    if (height > 0) memcpy(shading->limits, around, sizeof around);
    return WBR_OK;
}

int wbr_shade_at(const shading *shading, const wbr_headroom_map *map, size_t column, size_t row)
{
    size_t at = (map->height - 1 - row) * map->width + column;
    float headroom = map->headroom[at];
    if (isnan(headroom)) return SHADE_NO_FLOOR;
    if (headroom == 0) return SHADE_BLOCKED;
    if (map->edge[at]) return SHADE_EDGE;
    if (isinf(headroom)) return SHADE_SKY;
    int shade = SHADE_LOWEST;
    while (shade < SHADE_SKY - 1 && has_height(headroom, shading->limits[shade - SHADE_LOWEST]))
        shade++;
    return shade;
}
