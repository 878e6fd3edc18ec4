#include "base/file.h"
#include "import/reading.h"

#include <stdio.h>

static void assert_is_rack(const char *path)
{
    const double x = 500000.125, y = 6000000.25;
    wbr_model *model = model_of_file(path, NULL);
    assert_int_equal(wbr_model_item_count(model), 3);
    assert_int_equal(wbr_model_shape_count(model), 1);
    const wbr_item *left = wbr_model_item(model, 1);
    assert_string_equal(wbr_model_item(model, left->parent)->name, "rack");
    assert_string_equal(wbr_item_property(left, "extras", "Fire"), "60");
    assert_box(wbr_model_item_bounds(model, 1), (wbr_bounds){{x - 2, y - 3, 10}, {x, y, 12}}, 0);
    assert_near(measures_of(model, 1).volume, 12, 1e-9);
    assert_near(measures_of(model, 1).area, 32, 1e-9);
    assert_box(wbr_model_item_bounds(model, 2), (wbr_bounds){{x - 6, y, 10}, {x, y + 3, 12}}, 0);
    assert_near(measures_of(model, 2).volume, 12, 1e-9);
    wbr_model_destroy(model);
}

TEST(hierarchy_instances_and_sparse_data_are_exact_at_map_coordinates)
{
    assert_is_rack(SEED("gltf/rack.gltf"));
    assert_is_rack(SEED("gltf/rack.glb"));
}

typedef struct variant {
    const char *extra, *node, *accessor, *uri;
    int mode;
} variant;

// The corners of a unit square, as bytes: 0 0 0, 1 0 0, 0 1 0, 1 1 0.
static const char *document(variant v)
{
    static char text[1024];
    snprintf(text, sizeof text,
             "{\"asset\":{\"version\":\"2.0\"},%s\"nodes\":[{%s}],\"meshes\":[{\"primitives\":[{"
             "\"attributes\":{\"POSITION\":0},\"mode\":%d}]}],\"accessors\":[{\"bufferView\":0,"
             "\"componentType\":5121,\"type\":\"VEC3\",%s}],\"bufferViews\":[{\"buffer\":0,"
             "\"byteLength\":12}],\"buffers\":[{\"byteLength\":12,\"uri\":\"%s\"}]}",
             v.extra ? v.extra : "", v.node ? v.node : "\"mesh\":0", v.mode ? v.mode : 5,
             v.accessor ? v.accessor : "\"count\":4",
             v.uri ? v.uri : "data:;base64,AAAAAQAAAAEAAQEA");
    return text;
}

static void assert_area(variant v, double area)
{
    wbr_model *model = model_of_text("a.gltf", document(v));
    assert_near(measures_of(model, 0).area, area, 1e-15);
    wbr_model_destroy(model);
}

TEST(strips_fans_and_quantised_positions_are_read)
{
    assert_area((variant){.mode = 5}, 1);
    assert_area((variant){.mode = 6}, 1);
    assert_area((variant){.accessor = "\"count\":4,\"normalized\":true"}, 1.0 / 255 / 255);
    assert_area((variant){.node = "\"mesh\":0,\"matrix\":[2,0,0,0,0,3,0,0,0,0,1,0,7,8,9,1]"}, 6);
    assert_area((variant){.extra = "\"extensionsRequired\":[\"KHR_materials_unlit\"],"}, 1);
}

TEST(a_buffer_is_read_only_from_the_models_folder)
{
    assert_ok(wbr_file_write(NULL, "a square.bin", "\0\0\0\1\0\0\0\1\0\1\1\0", 12, &error));
    assert_area((variant){.uri = "a%20square.bin"}, 1);
    assert_text_refused("a.gltf", document((variant){.uri = "gone.bin"}), "gone.bin");
    assert_text_refused("a.gltf", document((variant){.uri = "x/%2e%2e/../b.bin"}), "folder");
    assert_text_refused("a.gltf", document((variant){.uri = "/b.bin"}), "folder");
}

TEST(a_required_extension_that_we_lack_is_named)
{
    variant v = {.extra = "\"extensionsRequired\":[\"KHR_draco_mesh_compression\"],"};
    assert_text_refused("a.gltf", document(v), "KHR_draco_mesh_compression");
}

TEST(damage_is_refused_with_its_place)
{
    assert_text_refused("a.gltf", document((variant){.accessor = "\"count\":5"}), "accessors[0]");
    assert_text_refused("a.gltf", document((variant){.node = "\"mesh\":1"}), "no meshes[1]");
    assert_text_refused("a.gltf", document((variant){.mode = 4}), "whole triangles");
    assert_text_refused("a.gltf", document((variant){.node = "\"scale\":[1,1]"}), "scale");
    variant cycle = {.extra = "\"scenes\":[{\"nodes\":[0]}],", .node = "\"children\":[0]"};
    assert_text_refused("a.gltf", document(cycle), "own ancestor");
    assert_text_refused("a.gltf", "{\"asset\":\n{", "line 2");
}

TEST(a_small_file_cannot_ask_for_endless_memory)
{
    assert_text_refused("a.gltf",
                        "{\"asset\":{\"version\":\"2.0\"},\"nodes\":[{\"mesh\":0}],\"meshes\":[{"
                        "\"primitives\":[{\"attributes\":{\"POSITION\":0}}]}],\"accessors\":[{"
                        "\"componentType\":5121,\"type\":\"VEC3\",\"count\":300000000,\"sparse\":{"
                        "\"count\":1,\"indices\":{\"bufferView\":0,\"componentType\":5121},"
                        "\"values\":{\"bufferView\":0}}}],\"bufferViews\":[{\"buffer\":0,"
                        "\"byteLength\":3}],\"buffers\":[{\"uri\":\"data:;base64,AAAA\"}]}",
                        "limit of 200 times");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hierarchy_instances_and_sparse_data_are_exact_at_map_coordinates),
        cmocka_unit_test(strips_fans_and_quantised_positions_are_read),
        cmocka_unit_test(a_buffer_is_read_only_from_the_models_folder),
        cmocka_unit_test(a_required_extension_that_we_lack_is_named),
        cmocka_unit_test(damage_is_refused_with_its_place),
        cmocka_unit_test(a_small_file_cannot_ask_for_endless_memory),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
