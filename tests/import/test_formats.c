#include "base/file.h"
#include "base/memory.h"
#include "import/reading.h"
#include "support/allocator.h"

#include <zip.h>

// Each holds one box of 1 x 2 x 3.
static const char *const BOXES[] = {
    SEED("obj/box.obj"),    SEED("stl/box.stl"), SEED("stl/binary.stl"), SEED("ply/box.ply"),
    SEED("ply/little.ply"), SEED("ply/big.ply"), SEED("zip/box.ifczip")};

static wbr_buffer bytes_of(const char *path)
{
    wbr_buffer bytes;
    assert_ok(wbr_file_read(NULL, path, UINT32_MAX, &bytes, &error));
    return bytes;
}

TEST(each_format_is_known_by_its_content_and_gives_the_same_box)
{
    for (size_t i = 0; i < COUNT_OF(BOXES); i++) {
        wbr_buffer bytes = bytes_of(BOXES[i]);
        wbr_model *model;
        assert_ok(try_bytes("download", bytes.data, bytes.length, NULL, &model, &error));
        assert_box(wbr_model_bounds(model), (wbr_bounds){{0, 0, 0}, {1, 2, 3}}, 0);
        assert_near(measures_of(model, 0).area, 22, 1e-12);
        assert_near(measures_of(model, 0).volume, 6, 1e-12);
        assert_int_equal(strlen(wbr_model_file(model, 0)->hash), 32);
        wbr_model_destroy(model);
        wbr_buffer_free(&bytes);
    }
}

static void assert_every_cut_refused(const char *path)
{
    wbr_buffer bytes = bytes_of(path);
    size_t harmless = sizeof " box\n"; // what may follow the last word that matters
    for (size_t length = 0; length + harmless < bytes.length; length++) {
        wbr_model *model;
        wbr_error error = {0};
        if (try_bytes(path, bytes.data, length, NULL, &model, &error) == WBR_OK)
            fail_msg("%s was read from %zu bytes", path, length);
        assert_non_null(strstr(error.message, path));
    }
    wbr_buffer_free(&bytes);
}

// OBJ has no end mark, so a cut between its lines cannot be seen.
TEST(a_file_cut_anywhere_is_refused)
{
    for (size_t i = 1; i < COUNT_OF(BOXES); i++) assert_every_cut_refused(BOXES[i]);
    assert_every_cut_refused(SEED("gltf/rack.glb"));
    assert_every_cut_refused(SEED("gltf/rack.gltf"));
}

TEST(each_solid_of_a_text_stl_is_an_item)
{
#define FACET                                                                                      \
    "FACET NORMAL 1.#QNAN 0 0 OUTER LOOP VERTEX 0 0 0 VERTEX 1 0 0 VERTEX 0 1 0 ENDLOOP "          \
    "ENDFACET\n"
    wbr_model *model =
        model_of_text("a.stl", "SOLID left leg " FACET "ENDSOLID\nsolid\n" FACET "endsolid");
    assert_int_equal(wbr_model_item_count(model), 2);
    assert_string_equal(wbr_model_item(model, 0)->name, "left leg");
    assert_string_equal(wbr_model_item(model, 1)->name, "a");
    wbr_model_destroy(model);
}

TEST(text_may_be_padded_with_zero_bytes)
{
    for (size_t i = 0; i < 2; i++) {
        wbr_buffer bytes = bytes_of(BOXES[i]);
        wbr_model *model;
        assert_ok(
            try_bytes(BOXES[i], bytes.data, bytes.length + FILE_PADDING, NULL, &model, &error));
        assert_near(measures_of(model, 0).volume, 6, 1e-12);
        wbr_model_destroy(model);
        wbr_buffer_free(&bytes);
    }
}

TEST(a_binary_stl_must_agree_with_its_count)
{
    wbr_buffer bytes = bytes_of(SEED("stl/binary.stl"));
    wbr_model *model;
    bytes.data[80] = 5;
    assert_fails(try_bytes("a.stl", bytes.data, bytes.length, NULL, &model, &error),
                 WBR_ERROR_FORMAT, "counts 5 triangles, but the file holds 12");
    bytes.data[80] = 0; // as exporters that stream leave it
    assert_ok(try_bytes("a.stl", bytes.data, bytes.length, NULL, &model, &error));
    assert_int_equal(measures_of(model, 0).triangles, 12);
    wbr_model_destroy(model);
    wbr_buffer_free(&bytes);
}

TEST(common_mistakes_are_named)
{
    assert_text_refused("a.ifc", " \n", "empty");
    assert_text_refused("a.glb", "version https://git-lfs.github.com/spec/v1\n", "git lfs pull");
    assert_text_refused("a.obj", "<!DOCTYPE html>", "web page");
    assert_text_refused("a.nwd", "#LcUStream", "FBX");
    assert_text_refused("a.txt", "dear reader", "no known format");
}

static void write_archive(const char *path, const char *const *names, size_t size)
{
    char *zeros = NEW_ZEROED(NULL, char, size);
    zip_t *archive = zip_open(path, ZIP_CREATE | ZIP_TRUNCATE, NULL);
    for (; *names; names++) {
        zip_int64_t index =
            zip_file_add(archive, *names, zip_source_buffer(archive, zeros, size, 0), 0);
        assert_int_equal(zip_set_file_compression(archive, (zip_uint64_t)index, ZIP_CM_DEFLATE, 1),
                         0);
    }
    assert_int_equal(zip_close(archive), 0);
    wbr_free(NULL, zeros);
}

TEST(an_archive_must_hold_one_model_of_a_sane_size)
{
    const char *path = "a.ifczip";
    wbr_model *model;
    write_archive(path, (const char *[]){"a.ifc", "b.IFC", NULL}, 1);
    assert_fails(wbr_model_read(NULL, &path, 1, NULL, &model, &error), WBR_ERROR_FORMAT, "both");
    write_archive(path, (const char *[]){"notes.txt", NULL}, 1);
    assert_fails(wbr_model_read(NULL, &path, 1, NULL, &model, &error), WBR_ERROR_FORMAT, "no .ifc");
    write_archive(path, (const char *[]){"a.ifc", NULL}, 65 << 20);
    assert_fails(wbr_model_read(NULL, &path, 1, NULL, &model, &error), WBR_ERROR_LIMIT,
                 "200 times");
}

static bool want_none(void *asked, uint32_t item, const char *id)
{
    *(bool *)asked = item == 0 && strcmp(id, "0000000000000000000002") == 0;
    return false;
}

TEST(an_element_that_is_not_wanted_is_not_meshed)
{
    bool asked = false;
    wbr_reader_options options = wbr_reader_options_default();
    options.wanted = want_none;
    options.user = &asked;
    wbr_model *model = model_of_file(SEED("zip/box.ifczip"), &options);
    assert_true(asked);
    assert_int_equal(wbr_model_item(model, 0)->part_count, 0);
    wbr_model_destroy(model);
}

static wbr_status read_all_seeds(wbr_context *context, void *data, wbr_error *error)
{
    const char *paths[] = {BOXES[0],
                           BOXES[1],
                           BOXES[2],
                           BOXES[3],
                           data,
                           SEED("obj/groups.obj"),
                           SEED("gltf/rack.gltf")};
    wbr_model *model;
    TRY(wbr_model_read(context, paths, COUNT_OF(paths), NULL, &model, error));
    wbr_model_destroy(model);
    return WBR_OK;
}

TEST(any_allocation_may_fail)
{
    fail_each_allocation(read_all_seeds, SEED("zip/box.ifczip"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_format_is_known_by_its_content_and_gives_the_same_box),
        cmocka_unit_test(a_file_cut_anywhere_is_refused),
        cmocka_unit_test(each_solid_of_a_text_stl_is_an_item),
        cmocka_unit_test(text_may_be_padded_with_zero_bytes),
        cmocka_unit_test(a_binary_stl_must_agree_with_its_count),
        cmocka_unit_test(common_mistakes_are_named),
        cmocka_unit_test(an_archive_must_hold_one_model_of_a_sane_size),
        cmocka_unit_test(an_element_that_is_not_wanted_is_not_meshed),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
