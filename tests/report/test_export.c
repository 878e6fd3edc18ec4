#include "geom/vec.h"
#include "import/reading.h"
#include "support/allocator.h"
#include "support/scene.h"

#include <wideberth/export.h>

typedef wbr_status exporter(const wbr_model *model, const bool *chosen, wbr_buffer *file,
                            wbr_error *error);

static wbr_model *round_trip(const wbr_model *model, exporter *write)
{
    wbr_buffer file;
    wbr_model *again;
    assert_ok(write(model, NULL, &file, &error));
    assert_ok(try_bytes("again", file.data, file.length, NULL, &again, &error));
    wbr_buffer_free(&file);
    return again;
}

TEST(what_is_written_reads_back_in_place_at_map_coordinates)
{
    scene *s = scene_create(NULL);
    scene_place(s, 0.4, (vec3){612345.678, 5432109.876, 321});
    uint32_t table =
        scene_box(s, "table\nv 0 0 0", "IfcFurniture", (wbr_bounds){{0, 0, 1}, {2, 1, 1.5}});
    scene_add_box(s, table, (wbr_bounds){{0.5, 0.25, 0}, {1, 0.75, 1}});
    scene_box(s, "hall", "IfcSpace", (wbr_bounds){{0, 0, 0}, {9, 9, 3}});
    wbr_model *model = scene_finish(s);
    for (int i = 0; i < 2; i++) {
        wbr_model *again = round_trip(model, i ? wbr_export_obj : wbr_export_glb);
        assert_int_equal(wbr_model_item_count(again), 1);
        assert_string_equal(wbr_model_item(again, 0)->name, i ? "table_v 0 0 0" : "table\nv 0 0 0");
        assert_box(wbr_model_bounds(again), wbr_model_bounds(model), 1e-6);
        assert_near(measures_of(again, 0).volume, 1.25, 1e-6);
        wbr_model_destroy(again);
    }
    wbr_model_destroy(model);
}

TEST(glb_shares_a_mesh_unless_an_instance_shears_it)
{
    static const double SHEARS[] = {0, 0, 0.5};
    wbr_builder *builder;
    assert_ok(wbr_builder_create(NULL, &builder, &error));
    assert_ok(wbr_builder_read(builder, SEED("obj/box.obj"), NULL, &error));
    for (int i = 0; i < 3; i++) {
        wbr_item item = wbr_item_default();
        item.parts = &(wbr_part){0, {{{i ? -2 : 1, SHEARS[i], 0, 5}, {0, 1, 0, 0}, {0, 0, 1, 0}}}};
        item.part_count = 1;
        assert_ok(wbr_builder_add_item(builder, &item, NULL, &error));
    }
    wbr_model *model;
    assert_ok(wbr_builder_finish(builder, &model, &error));
    wbr_model *again = round_trip(model, wbr_export_glb);
    assert_int_equal(wbr_model_shape_count(again), 2);
    for (uint32_t i = 0; i < 4; i++)
        assert_box(wbr_model_item_bounds(again, i), wbr_model_item_bounds(model, i), 1e-6);
    wbr_model_destroy(again);
    wbr_model_destroy(model);
    wbr_builder_destroy(builder);
}

static wbr_status audit_and_export(wbr_context *context, void *path, wbr_error *error)
{
    wbr_model *model;
    TRY(wbr_model_read(context, (const char *[]){path}, 1, NULL, &model, error));
    wbr_audit *audit;
    wbr_buffer written[3] = {{0}};
    wbr_status status = wbr_audit_create(model, &audit, error);
    if (status == WBR_OK) status = wbr_audit_json(audit, (bool[]){1, 1, 1}, &written[0], error);
    if (status == WBR_OK) status = wbr_export_glb(model, NULL, &written[1], error);
    if (status == WBR_OK) status = wbr_export_obj(model, NULL, &written[2], error);
    for (int i = 0; i < 3; i++) wbr_buffer_free(&written[i]);
    wbr_audit_destroy(audit);
    wbr_model_destroy(model);
    return status;
}

TEST(any_allocation_may_fail)
{
    fail_each_allocation(audit_and_export, SEED("gltf/rack.glb"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_written_reads_back_in_place_at_map_coordinates),
        cmocka_unit_test(glb_shares_a_mesh_unless_an_instance_shears_it),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
