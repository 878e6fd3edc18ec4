#include "grid_scene.h"
#include "support/check.h"

static size_t levels_of(wbr_grid *grid, wbr_level levels[8])
{
    size_t count;
    assert_ok(wbr_grid_levels(grid, NULL, levels, 8, &count, &error));
    return count;
}

static scene *gallery(void)
{
    scene *s = scene_create(NULL);
    scene_box(s, "ground", "IfcSlab", span(0, 8, 0, 4, 99.8, 100));
    scene_box(s, "gallery", "IfcSlab", span(0, 2, 0, 4, 102.8, 103));
    return s;
}

TEST(storeys_with_floors_are_the_levels_and_repeats_count_once)
{
    scene *s = gallery();
    const double elevations[] = {103.1, 100, 106, 100};
    for (int i = 0; i < 4; i++)
        scene_item(s, scene_group(s, "storey", "IfcBuildingStorey"))->elevation = elevations[i];
    gridded g = grid_scene(s, NULL, NULL);
    wbr_level levels[8];
    assert_int_equal(levels_of(g.grid, levels), 2);
    assert_int_equal(levels[0].storey, 3);
    assert_int_equal(levels[1].storey, 2);
    assert_near(levels[0].area, 32, 1e-6);
    assert_near(levels[1].area, 8, 1e-6);
    gridded_free(&g);
}

TEST(without_storeys_floors_over_each_other_make_levels_and_a_hill_makes_one)
{
    gridded g = grid_scene(gallery(), NULL, NULL);
    wbr_level levels[8];
    assert_int_equal(levels_of(g.grid, levels), 2);
    assert_near(levels[0].elevation, 100, 1e-6);
    assert_near(levels[1].elevation, 103, 1e-6);
    gridded_free(&g);

    scene *s = scene_create(NULL);
    scene_ramp(s, "hill", "IfcSite", span(0, 60, 0, 1, 0, 6), 1);
    g = grid_scene(s, NULL, NULL);
    assert_int_equal(levels_of(g.grid, levels), 1);
    assert_near(levels[0].area, 60, 1e-6);
    gridded_free(&g);
}

static size_t pixel(const wbr_headroom_map *map, double x, double y)
{
    return (size_t)((y - map->y) / map->cell) * map->width + (size_t)((x - map->x) / map->cell);
}

TEST(a_map_shows_headroom_walls_a_dais_and_the_floors_edge)
{
    scene *s = gallery();
    scene_box(s, "wall", "IfcWall", span(3, 3.3, 0, 3, 100, 103));
    scene_box(s, "dais", "IfcSlab", span(5, 7, 1, 3, 100, 100.4));
    gridded g = grid_scene(s, NULL, NULL);
    wbr_level levels[8];
    levels_of(g.grid, levels);
    wbr_headroom_map *map;
    assert_ok(wbr_headroom_map_create(g.grid, NULL, &levels[0], &map, &error));
    assert_near(map->headroom[pixel(map, 1.05, 1.05)], 2.8, 1e-4);
    assert_near(map->headroom[pixel(map, 3.15, 1.05)], 0, 0);
    assert_near(map->floor[pixel(map, 6.05, 2.05)], 100.4, 1e-4);
    assert_true(isinf(map->headroom[pixel(map, 3.15, 3.55)]));
    assert_true(isnan(map->headroom[pixel(map, 8.05, 1.05)]));
    assert_int_equal(map->edge[pixel(map, 7.95, 1.05)], 1);
    assert_int_equal(map->edge[pixel(map, 7.85, 1.05)], 0);
    assert_int_equal(map->edge[pixel(map, 2.95, 1.05)], 0);
    wbr_headroom_map_destroy(map);

    wbr_bounds far = span(50, 60, 50, 60, 0, 0);
    assert_fails(wbr_headroom_map_create(g.grid, &far, levels, &map, &error), WBR_ERROR_ARGUMENT,
                 "no floor");
    gridded_free(&g);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(storeys_with_floors_are_the_levels_and_repeats_count_once),
        cmocka_unit_test(without_storeys_floors_over_each_other_make_levels_and_a_hill_makes_one),
        cmocka_unit_test(a_map_shows_headroom_walls_a_dais_and_the_floors_edge),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
