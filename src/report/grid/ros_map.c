// As nav2_map_server's map_io.cpp reads it: a pixel's occupancy is 1 less its brightness, the
// image's last row has the least Y, and the origin is the corner of that row's first pixel.
#include "base/writer.h"
#include "import/text/utf8.h"
#include "report/grid/headroom_shades.h"

#include <math.h>

// Unknown must lie between the two thresholds below.
enum { OCCUPIED = 0, UNKNOWN = 205, FREE = 254 };

wbr_status wbr_ros_map_image(wbr_context *context, const wbr_headroom_map *map, double height,
                             wbr_buffer *pgm, wbr_error *error)
{
    CLEAR_OUTPUT(pgm);
    REQUIRE(map);
    if (!(height > 0)) return FAIL(error, WBR_ERROR_ARGUMENT, "the robot's height must be over 0");
    writer out = {.context = context};
    wbr_write_format(&out, "P5\n%u %u\n255\n", (unsigned)map->width, (unsigned)map->height);
    for (size_t row = map->height; row-- > 0;) {
        for (size_t at = row * map->width; at < (row + 1) * map->width; at++) {
            bool clear = has_height(map->headroom[at], height) && !map->edge[at];
            uint8_t pixel = isnan(map->headroom[at]) ? UNKNOWN : clear ? FREE : OCCUPIED;
            wbr_write_bytes(&out, &pixel, 1);
        }
    }
    return wbr_writer_finish(&out, pgm, error);
}

static void write_quoted(writer *out, const char *text)
{
    wbr_write_text(out, "\"");
    for (; *text; text++) {
        if ((unsigned char)*text < ' ' || strchr("\"\\\x7F", *text))
            wbr_write_format(out, "\\x%02X", (unsigned)*text);
        else
            wbr_write_bytes(out, text, 1);
    }
    wbr_write_text(out, "\"");
}

wbr_status wbr_ros_map_yaml(wbr_context *context, const wbr_headroom_map *map, const char *image,
                            wbr_buffer *yaml, wbr_error *error)
{
    CLEAR_OUTPUT(yaml);
    REQUIRE(map);
    if (!image || !*image || wbr_utf8_valid_length(image, strlen(image)) != strlen(image))
        return FAIL(error, WBR_ERROR_ARGUMENT, "the image needs a name, in UTF-8");
    writer out = {.context = context};
    wbr_write_text(&out, "image: ");
    write_quoted(&out, image);
    wbr_write_text(&out, "\nmode: trinary\nresolution: ");
    wbr_write_decimal(&out, map->cell, 9);
    wbr_write_text(&out, "\norigin: [");
    wbr_write_decimal(&out, map->x, 6);
    wbr_write_text(&out, ", ");
    wbr_write_decimal(&out, map->y, 6);
    wbr_write_text(&out, ", 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.15\n");
    return wbr_writer_finish(&out, yaml, error);
}
