#include "run.h"

#include <dirent.h>
#include <png.h>
#include <stdio.h>

static const char DEMO[] = PROJECT_DIR "/examples/building.ifc";

// A floor from (0, 0) to (8, 4), with a post near its lower left and a beam at 1.5 m on its right.
static void write_yard(const char *path, double post_x)
{
    const named_box boxes[] = {{"floor", {{0, 0, -0.2}, {8, 4, 0}}},
                               {"<post>&", {{post_x, 0.52, 0}, {post_x + 0.06, 0.58, 3}}},
                               {"beam", {{7.02, 0, 1.5}, {7.18, 4, 1.7}}}};
    write_boxes(path, boxes, 3);
}

#define ON_FLOOR "--channel", "name:floor"

TEST(a_point_gives_its_intervals_and_builds_its_tile_alone)
{
    write_yard("yard.obj", 1.02);
    outcome done = run("grid", "yard.obj", ON_FLOOR, "--at", "7100mm,2", "--json", "--verbose");
    assert_exit(done, 0);
    assert_near(number_at(done.json, "points.0.floors.0.headroom"), 1.5, 0);
    assert_string_equal(text_at(done.json, "points.0.floors.0.cover.name"), "beam");
    assert_near(number_at(done.json, "counts.tiles"), 1, 0);
    assert_contains(done.err, "after the neighbourhood filter");
    assert_contains(done.err, "after the hash filter");
    outcome_free(&done);

    done = run("grid", "yard.obj", ON_FLOOR, "--at", "1050,550mm", "--at=-5,0,0", "--obstacles",
               "boxes");
    assert_exit(done, 0);
    assert_contains(done.out, "blocked by <post>&");
    assert_contains(done.out, "no floor");
    assert_contains(done.out, "bounding boxes");
    outcome_free(&done);
}

// The occupancy that Nav2 gives the point: 0, 100 or -1.
static int occupancy(const char *yaml_path, const char *image_path, double x, double y)
{
    char *yaml = read_file(yaml_path, NULL), *image = read_file(image_path, NULL), *at;
    double cell = strtod(strstr(yaml, "resolution:") + 11, NULL);
    double left = strtod(strstr(yaml, "origin: [") + 9, &at), bottom = strtod(at + 1, NULL);
    double full = strtod(strstr(yaml, "occupied_thresh:") + 16, NULL);
    double empty = strtod(strstr(yaml, "free_thresh:") + 12, NULL);
    assert_contains(yaml, "negate: 0\n");
    assert_memory_equal(image, "P5", 2);
    long width = strtol(image + 2, &at, 10), height = strtol(at, &at, 10);
    assert_int_equal(strtol(at, &at, 10), 255);
    long column = (long)((x - left) / cell), row = height - 1 - (long)((y - bottom) / cell);
    double dark = 1 - (unsigned char)at[1 + row * width + column] / 255.0;
    free(yaml);
    free(image);
    return dark > full ? 100 : dark < empty ? 0 : -1;
}

TEST(a_ros_map_is_the_right_way_up_and_follows_the_robots_height)
{
    write_yard("yard.obj", 1.02);
    for (int tall = 0; tall < 2; tall++) {
        outcome done = run("grid", "yard.obj", ON_FLOOR, "--ros", "./a \"b\": #c.yaml", "--height",
                           tall ? "1.51" : "1.5");
        assert_exit(done, 0);
        outcome_free(&done);
        const char *yaml = "a \"b\": #c.yaml", *image = "a \"b\": #c.pgm";
        assert_int_equal(occupancy(yaml, image, 1.05, 0.55), 100);
        assert_int_equal(occupancy(yaml, image, 1.05, 3.45), 0);
        assert_int_equal(occupancy(yaml, image, 7.05, 2.05), tall ? 100 : 0);
        assert_int_equal(occupancy(yaml, image, 4.05, 3.95), 100);
        assert_int_equal(occupancy(yaml, image, 4.05, 4.05), -1);
        char *text = read_file(yaml, NULL);
        assert_contains(text, "image: \"a \\x22b\\x22: #c.pgm\"\n");
        free(text);
    }
}

TEST(each_level_gets_its_pictures_unless_one_is_chosen)
{
    outcome done = run("grid", DEMO, "--svg", "plan.svg", "--png", "plan.png", "--json");
    assert_exit(done, 0);
    assert_int_equal(count_at(done.json, "written"), 2 * count_at(done.json, "levels"));
    assert_string_equal(text_at(done.json, "written.2"), "plan-2.svg");
    outcome_free(&done);
    char *svg = read_file("plan-1.svg", NULL);
    assert_contains(svg, ">Plant room<");
    free(svg);
    png_image image = {.version = PNG_IMAGE_VERSION};
    assert_true(png_image_begin_read_from_file(&image, "plan-2.png"));
    assert_true(image.width >= 1000);
    png_image_free(&image);

    done = run("grid", DEMO, "--svg", "one.svg", "--level", "First floor");
    assert_exit(done, 0);
    assert_contains(done.out, "Wrote one.svg");
    outcome_free(&done);
}

TEST(a_large_site_is_cut_down_to_its_building)
{
    const named_box boxes[] = {{"site", {{-500, -500, -1}, {500, 500, 0}}},
                               {"hut", {{1, 1, 0}, {3, 3, 2}}}};
    write_boxes("site.obj", boxes, 2);
    outcome done = run("grid", "site.obj", "--unit", "m", "--json");
    assert_exit(done, 0);
    assert_near(number_at(done.json, "counts.tiles"), 4, 0);
    assert_contains(done.err, "--region");
    outcome_free(&done);
}

static double tiles_loaded(const char *model)
{
    outcome done = run("grid", model, ON_FLOOR, "--cache", "deep/cache", "--height", "2", "--json");
    assert_exit(done, 0);
    assert_near(number_at(done.json, "walkable.area"), 32 - 0.8 - 0.01, 1e-6);
    double loaded = number_at(done.json, "counts.tiles_loaded");
    outcome_free(&done);
    return loaded;
}

static void spoil_cache(void)
{
    DIR *folder = opendir("deep/cache");
    if (!folder) return;
    for (struct dirent *entry; (entry = readdir(folder));) {
        char path[300];
        snprintf(path, sizeof path, "deep/cache/%s", entry->d_name);
        if (entry->d_name[0] != '.') write_text(path, "half a tile");
    }
    closedir(folder);
}

TEST(the_cache_is_used_across_runs_and_revisions_and_mended_when_spoilt)
{
    write_yard("yard.obj", 1.02);
    write_yard("moved.obj", 2.02);
    spoil_cache();
    assert_near(tiles_loaded("yard.obj"), 0, 0);
    double all = tiles_loaded("yard.obj");
    assert_true(all >= 2);
    assert_near(tiles_loaded("moved.obj"), all - 1, 0);
    spoil_cache();
    assert_near(tiles_loaded("yard.obj"), 0, 0);
    assert_near(tiles_loaded("yard.obj"), all, 0);
}

TEST(bad_options_are_refused_by_name)
{
    write_yard("yard.obj", 1.02);
    assert_refused("--cell", "grid", "yard.obj", "--cell", "1mm");
    assert_refused("--slope", "grid", "yard.obj", "--slope", "90");
    assert_refused("X,Y", "grid", "yard.obj", "--at", "3");
    assert_refused("--at", "grid", "yard.obj", "--at", "3,");
    assert_refused("--height", "grid", "yard.obj", "--ros", "map.yaml");
    assert_refused("--height", "grid", "yard.obj", "--radius", "1");
    assert_refused(".svg", "grid", "yard.obj", "--svg", "yard.obj");
    assert_refused("Ground floor", "grid", DEMO, "--level", "attic");
    assert_refused("no floor", "grid", "yard.obj", "--region", "50,50,60,60");
    assert_refused("not a folder", "grid", "yard.obj", "--cache", "yard.obj");
    assert_refused("nowhere/", "grid", "yard.obj", "--png", "nowhere/plan.png");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_gives_its_intervals_and_builds_its_tile_alone),
        cmocka_unit_test(a_ros_map_is_the_right_way_up_and_follows_the_robots_height),
        cmocka_unit_test(each_level_gets_its_pictures_unless_one_is_chosen),
        cmocka_unit_test(a_large_site_is_cut_down_to_its_building),
        cmocka_unit_test(the_cache_is_used_across_runs_and_revisions_and_mended_when_spoilt),
        cmocka_unit_test(bad_options_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
