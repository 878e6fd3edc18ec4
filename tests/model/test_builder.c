#include "geom/vec.h"
#include "support/allocator.h"
#include "support/check.h"
#include "support/scene.h"

#include "base/error.h"

static const double CORNERS[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
static const uint32_t INDICES[] = {0, 1, 2};
static const wbr_triangles TRIANGLE = {CORNERS, 3, 0, INDICES, 1, 0};

static wbr_builder *new_builder(void)
{
    wbr_builder *builder;
    assert_ok(wbr_builder_create(NULL, &builder, &error));
    return builder;
}

static wbr_model *finish(wbr_builder *builder)
{
    wbr_model *model;
    assert_ok(wbr_builder_finish(builder, &model, &error));
    assert_int_equal(wbr_builder_item_count(builder), 0);
    wbr_builder_destroy(builder);
    return model;
}

TEST(strided_arrays_are_packed_without_unused_vertices)
{
    const double vertices[] = {9, 9, 9, -1, 0, 0, 0, -1, 1, 0, 0, -1, 0, 2, 0, -1};
    const uint32_t indices[] = {3, 1, 2, 77};
    wbr_builder *builder = new_builder();
    wbr_triangles given = {vertices, 4, 4 * sizeof(double), indices, 1, sizeof indices};
    assert_ok(wbr_builder_add_shape(builder, &given, NULL, &error));
    wbr_model *model = finish(builder);
    const wbr_triangles *kept = wbr_model_shape(model, 0);
    assert_int_equal(kept->vertex_count, 3);
    assert_memory_equal(kept->vertices, ((double[]){0, 0, 0, 1, 0, 0, 0, 2, 0}),
                        9 * sizeof(double));
    assert_memory_equal(kept->indices, ((uint32_t[]){2, 0, 1}), 3 * sizeof(uint32_t));
    assert_null(wbr_model_shape(model, 1));
    wbr_model_destroy(model);
}

TEST(bad_shapes_and_parts_are_refused)
{
    wbr_builder *builder = new_builder();
    wbr_triangles shape = TRIANGLE;
    shape.vertex_count = 2;
    assert_fails(wbr_builder_add_shape(builder, &shape, NULL, &error), WBR_ERROR_ARGUMENT,
                 "names vertex 2");
    shape = (wbr_triangles){(double[]){0, 0, 0, 1, NAN, 0, 0, 1, 0}, 3, 0, INDICES, 1, 0};
    assert_fails(wbr_builder_add_shape(builder, &shape, NULL, &error), WBR_ERROR_ARGUMENT,
                 "vertex 1 is not finite");
    wbr_item item = wbr_item_default();
    item.parts = &(wbr_part){0, transform_identity()};
    item.part_count = 1;
    assert_fails(wbr_builder_add_item(builder, &item, NULL, &error), WBR_ERROR_ARGUMENT,
                 "has not been added");
    wbr_builder_destroy(builder);
}

TEST(text_is_copied_and_never_null)
{
    char name[] = "pump";
    wbr_builder *builder = new_builder();
    wbr_item item = wbr_item_default();
    item.name = name;
    item.properties = &(wbr_property){"Pset", "Weight", name};
    item.property_count = 1;
    assert_ok(wbr_builder_add_item(builder, &item, NULL, &error));
    name[0] = 'j';
    wbr_model *model = finish(builder);
    const wbr_item *kept = wbr_model_item(model, 0);
    assert_string_equal(kept->name, "pump");
    assert_string_equal(kept->skipped, "");
    assert_string_equal(wbr_item_property(kept, NULL, "WEIGHT"), "pump");
    assert_null(wbr_item_property(kept, "Other", "Weight"));
    wbr_model_destroy(model);
}

static void assert_links_refused(uint32_t parent_of_last, const char *words)
{
    wbr_builder *builder = new_builder();
    for (uint32_t i = 0; i < 3; i++) {
        wbr_item item = wbr_item_default();
        item.parent = i < 2 ? i + 1 : parent_of_last;
        assert_ok(wbr_builder_add_item(builder, &item, NULL, &error));
    }
    wbr_model *model;
    assert_fails(wbr_builder_finish(builder, &model, &error), WBR_ERROR_ARGUMENT, words);
    assert_null(model);
    wbr_builder_destroy(builder);
}

TEST(cycles_and_dangling_links_are_refused)
{
    assert_links_refused(1, "cycle");
    assert_links_refused(2, "cycle");
    assert_links_refused(3, "its parent is 3");
}

TEST(bounds_are_tight_when_turned_and_leave_rooms_out)
{
    scene *s = scene_create(NULL);
    scene_place(s, PI / 4, (vec3){500000, 0, 0});
    scene_triangles(s, "gusset", NULL, &TRIANGLE);
    scene_box(s, "hall", "IfcSpace", (wbr_bounds){{-9, -9, -9}, {9, 9, 9}});
    wbr_model *model = scene_finish(s);
    wbr_bounds bounds = wbr_model_bounds(model);
    assert_near(bounds.min.x, 500000 - sqrt(0.5), 1e-9);
    assert_near(bounds.max.y, sqrt(0.5), 1e-12); // its own box, turned, would reach twice as far
    assert_near(wbr_model_item_bounds(model, 1).max.z, 9, 0);
    wbr_model_destroy(model);
}

TEST(a_chain_of_many_parents_is_walked_once)
{
    enum { COUNT = 200000 };
    wbr_builder *builder = new_builder();
    for (uint32_t i = 0; i < COUNT; i++) {
        wbr_item item = wbr_item_default();
        item.parent = i + 1 < COUNT ? i + 1 : WBR_NONE;
        item.name = i == COUNT / 2 ? "middle" : NULL;
        assert_ok(wbr_builder_add_item(builder, &item, NULL, &error));
    }
    wbr_model *model = finish(builder);
    static bool selected[COUNT];
    assert_ok(wbr_model_select(model, (const char *[]){"name:middle"}, 1, selected, &error));
    for (size_t i = 0; i < COUNT; i++) assert_true(selected[i] == (i <= COUNT / 2));
    wbr_model_destroy(model);
}

// Three files, each a triangle: the second is next to the first, and the third is a kilometre off.
static wbr_status fill_federation(wbr_builder *builder, wbr_error *error)
{
    TRY(wbr_builder_add_shape(builder, &TRIANGLE, NULL, error));
    for (int i = 0; i < 3; i++) {
        wbr_file file = wbr_file_default();
        wbr_part part = {0, transform_identity()};
        part.transform.m[0][3] = i == 2 ? 1011 : 10 * i;
        wbr_item item = wbr_item_default();
        item.parts = &part;
        item.part_count = 1;
        item.name = "sheet";
        TRY(wbr_builder_add_file(builder, &file, &item.file, error));
        TRY(wbr_builder_add_item(builder, &item, NULL, error));
    }
    for (int i = 0; i < 5; i++)
        TRY(wbr_builder_add_warning(builder, 0, i < 4 ? "early" : "last", error));
    return WBR_OK;
}

TEST(a_file_far_from_the_rest_gets_a_warning)
{
    wbr_builder *builder = new_builder();
    assert_ok(fill_federation(builder, &error));
    wbr_model *model = finish(builder);
    assert_int_equal(wbr_model_file(model, 0)->warning_count, 5);
    assert_string_equal(wbr_model_file(model, 0)->warnings[4], "last");
    assert_int_equal(wbr_model_file(model, 1)->warning_count, 0);
    assert_non_null(strstr(wbr_model_file(model, 2)->warnings[0], "1000 m"));
    wbr_model_destroy(model);
}

static wbr_status build_and_select(wbr_context *context, void *data, wbr_error *error)
{
    wbr_builder *builder;
    wbr_model *model = NULL;
    TRY(wbr_builder_create(context, &builder, error));
    wbr_status status = fill_federation(builder, error);
    if (status == WBR_OK) status = wbr_builder_finish(builder, &model, error);
    if (status == WBR_OK)
        status = wbr_model_select(model, (const char *[]){"name:*"}, 1, data, error);
    wbr_model_destroy(model);
    wbr_builder_destroy(builder);
    return status;
}

TEST(any_allocation_may_fail)
{
    bool selected[3];
    fail_each_allocation(build_and_select, selected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strided_arrays_are_packed_without_unused_vertices),
        cmocka_unit_test(bad_shapes_and_parts_are_refused),
        cmocka_unit_test(text_is_copied_and_never_null),
        cmocka_unit_test(cycles_and_dangling_links_are_refused),
        cmocka_unit_test(bounds_are_tight_when_turned_and_leave_rooms_out),
        cmocka_unit_test(a_chain_of_many_parents_is_walked_once),
        cmocka_unit_test(a_file_far_from_the_rest_gets_a_warning),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
