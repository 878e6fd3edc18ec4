#include "grid_scene.h"

#include "base/error.h"
#include "support/check.h"

const double cube_corners[24] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0,
                                 0, 0, 1, 1, 0, 1, 0, 1, 1, 1, 1, 1};
const uint32_t cube_faces[36] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};

gridded grid_scene(scene *scene, const wbr_site_options *site, const wbr_grid_options *grid)
{
    gridded made = {.model = scene_finish(scene)};
    assert_ok(wbr_site_create(made.model, site, &made.site, &error));
    assert_ok(wbr_grid_create(made.site, grid, &made.grid, &error));
    return made;
}

void gridded_free(gridded *gridded)
{
    wbr_grid_destroy(gridded->grid);
    wbr_site_destroy(gridded->site);
    wbr_model_destroy(gridded->model);
}

wbr_bounds span(double x0, double x1, double y0, double y1, double z0, double z1)
{
    return (wbr_bounds){{x0, y0, z0}, {x1, y1, z1}};
}

scene *hall(wbr_context *context)
{
    scene *s = scene_create(context);
    scene_box(s, "floor", "IfcSlab", span(-6, 6, -4, 4, -0.2, 0));
    scene_box(s, "ceiling", "IfcRoof", span(-6, 6, -4, 4, 3, 3.2));
    return s;
}

static wbr_status add_placed(wbr_builder *builder, const char *class_name, wbr_part part,
                             wbr_error *error)
{
    wbr_item item = wbr_item_default();
    item.class_name = class_name;
    item.parts = &part;
    item.part_count = 1;
    return wbr_builder_add_item(builder, &item, NULL, error);
}

static wbr_status add_house(wbr_builder *builder, double shift, wbr_error *error)
{
    wbr_triangles cube = {.vertices = cube_corners, .vertex_count = 8, .indices = cube_faces};
    cube.triangle_count = 12;
    TRY(wbr_builder_add_shape(builder, &cube, NULL, error));
    cube.triangle_count = 2;
    TRY(wbr_builder_add_shape(builder, &cube, NULL, error));
    wbr_part slab = {0, {{{8, 0, 0, 0.5}, {0, 2, 0, 0.5}, {0, 0, 0.2, -0.2}}}};
    wbr_part sheet = {1, {{{1, 0, 0, 3}, {0, 1, 0, 1}, {0.1, 0, 1, 3}}}};
    wbr_part pier = {0, {{{0.5, 0, 0, 4 + shift}, {0, 0.5, 0, 1}, {0, 0, 2, 0}}}};
    TRY(add_placed(builder, "IfcSlab", slab, error));
    TRY(add_placed(builder, "IfcRamp", sheet, error));
    return add_placed(builder, "IfcColumn", pier, error);
}

wbr_status small_house(wbr_context *context, double shift, gridded *made, wbr_error *error)
{
    wbr_builder *builder;
    TRY(wbr_builder_create(context, &builder, error));
    wbr_status status = add_house(builder, shift, error);
    if (status == WBR_OK) status = wbr_builder_finish(builder, &made->model, error);
    wbr_builder_destroy(builder);
    return status == WBR_OK ? wbr_site_create(made->model, NULL, &made->site, error) : status;
}

wbr_floor only_floor(wbr_grid *grid, double x, double y)
{
    wbr_floor floor;
    size_t count;
    assert_ok(wbr_grid_floors(grid, x, y, &floor, 1, &count, &error));
    assert_int_equal(count, 1);
    return floor;
}

wbr_grid_counts counts_of(wbr_grid *grid)
{
    wbr_grid_counts counts = {.size = sizeof counts};
    wbr_grid_get_counts(grid, &counts);
    return counts;
}

void assert_same_grids(wbr_grid *a, wbr_grid *b, wbr_bounds region, double cell)
{
    for (int row = 0; region.min.y + row * cell < region.max.y; row++) {
        for (int column = 0; region.min.x + column * cell < region.max.x; column++) {
            double x = region.min.x + (column + 0.5) * cell, y = region.min.y + (row + 0.5) * cell;
            wbr_floor floors[2][16];
            size_t counts[2];
            assert_ok(wbr_grid_floors(a, x, y, floors[0], 16, &counts[0], &error));
            assert_ok(wbr_grid_floors(b, x, y, floors[1], 16, &counts[1], &error));
            assert_int_equal(counts[0], counts[1]);
            assert_in_range(counts[0], 0, 16);
            assert_memory_equal(floors[0], floors[1], counts[0] * sizeof(wbr_floor));
        }
    }
}
