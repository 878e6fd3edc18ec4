#include <wideberth/grid_files.h>

#include "support/allocator.h"
#include "support/check.h"
#include "support/scene.h"

#include <expat.h>
#include <png.h>

// From the least Y: no floor and a wall, then a low and a high ceiling.
static const float HEADROOM[] = {NAN, 0, 0.5F, 5};
static const wbr_headroom_map MAP = {.level = {.low = -1, .high = 1, .storey = WBR_NONE},
                                     .cell = 1,
                                     .width = 2,
                                     .height = 2,
                                     .floor = (const float[]){NAN, 0, 0, 0},
                                     .headroom = HEADROOM,
                                     .edge = (const uint8_t[4]){0}};

TEST(a_bare_png_has_y_up_and_is_lighter_with_more_headroom)
{
    wbr_picture_options options = wbr_picture_options_default();
    options.bare = true;
    wbr_buffer png;
    assert_ok(wbr_headroom_png(NULL, &MAP, &options, &png, &error));
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_memory(&image, png.data, png.length));
    assert_true(image.width == 2 && image.height == 2);
    image.format = PNG_FORMAT_RGBA;
    uint8_t pixels[4][4];
    assert_true(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    assert_true(pixels[3][1] < pixels[0][1] && pixels[0][1] < pixels[1][1]);
    assert_true(pixels[2][3] == 0 && pixels[3][3] == 255);
    wbr_buffer_free(&png);
}

static void XMLCALL refuse_script(void *data, const char *name, const char **attributes)
{
    (void)data;
    (void)attributes;
    assert_string_not_equal(name, "script");
}

TEST(names_with_markup_or_broken_bytes_stay_text_in_an_svg)
{
    scene *s = scene_create(NULL);
    uint32_t room =
        scene_box(s, "</text><script>&", "IfcSpace", (wbr_bounds){{0, 0, 0}, {2, 2, 3}});
    scene_item(s, room)->long_name = "\xE5\x80\x89\xE5\xBA\xAB";
    wbr_model *model = scene_finish(s);
    wbr_picture_options options = wbr_picture_options_default();
    options.caption = "]]>\x01\xFF\xEF\xBF\xBF\xE5";
    wbr_buffer svg;
    assert_ok(wbr_headroom_svg(model, &MAP, &options, &svg, &error));
    XML_Parser parser = XML_ParserCreate(NULL);
    XML_SetStartElementHandler(parser, refuse_script);
    assert_int_equal(XML_Parse(parser, svg.data, (int)svg.length, 1), XML_STATUS_OK);
    assert_non_null(strstr(svg.data, ">\xE5\x80\x89\xE5\xBA\xAB<"));
    assert_non_null(strstr(svg.data, "script"));
    XML_ParserFree(parser);
    wbr_buffer_free(&svg);
    wbr_model_destroy(model);
}

static wbr_status write_maps(wbr_context *context, void *data, wbr_error *error)
{
    (void)data;
    wbr_buffer files[3] = {0};
    wbr_status status = wbr_headroom_png(context, &MAP, NULL, &files[0], error);
    if (status == WBR_OK) status = wbr_ros_map_image(context, &MAP, 1, &files[1], error);
    if (status == WBR_OK) status = wbr_ros_map_yaml(context, &MAP, "map.pgm", &files[2], error);
    for (int i = 0; i < 3; i++) wbr_buffer_free(&files[i]);
    return status;
}

TEST(any_allocation_may_fail)
{
    fail_each_allocation(write_maps, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bare_png_has_y_up_and_is_lighter_with_more_headroom),
        cmocka_unit_test(names_with_markup_or_broken_bytes_stay_text_in_an_svg),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
