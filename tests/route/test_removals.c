// The least that must be taken out to open a way.
#include "rooms.h"

#include <stdio.h>

static const wbr_property BEARS_NOTHING = {"Pset_WallCommon", "LoadBearing", "false"};
static const wbr_property BEARS_LOAD = {"Pset_WallCommon", "LoadBearing", "true"};

static trial two_rooms(void)
{
    trial t = trial_begin(TURNED);
    add_two_rooms(&t);
    t.options.suggestions = 3;
    return t;
}

static void add_screen(trial *t, const char *name, double x, const wbr_property *property)
{
    wbr_item *wall = scene_item(t->scene, add_wall(t, name, BOX(x, x + 0.1, -4, 4, 0, 3)));
    wall->properties = property;
    wall->property_count = property != NULL;
}

// `expected` is the cheapest set, as "name kind" for each in the order of their items.
static void assert_suggests(trial *t, wbr_load load, const char *expected)
{
    static const char *const KINDS[] = {"leaf", "frame", "furniture", "services", "partition"};
    const wbr_route *route = assert_verdict(ask(t, load, WEST, EAST), WBR_BLOCKED);
    char text[200] = "";
    for (uint32_t item = 0; route->suggestion_count && item < wbr_model_item_count(t->model);
         item++)
        for (size_t i = 0; i < route->suggestions[0]->removal_count; i++) {
            wbr_removal removal = route->suggestions[0]->removals[i];
            size_t used = strlen(text);
            if (removal.item == item)
                (void)snprintf(text + used, sizeof text - used, "%s%s %s", used ? ", " : "",
                               name_of(t, item), KINDS[removal.kind]);
        }
    assert_string_equal(text, expected);
    for (size_t i = 0; i < route->suggestion_count; i++)
        assert_true(assert_verdict(route->suggestions[i]->route, WBR_FITS)->length >= 6);
}

TEST(the_leaf_comes_off_before_the_frame_comes_out)
{
    trial t = two_rooms();
    assert_suggests(&t, box_load(1.2, 0.86, 1), "door leaf");
    assert_suggests(&t, box_load(1.2, 0.95, 1), "door frame");
    assert_suggests(&t, box_load(1.2, 0.6, 2.07), "door frame");
    assert_suggests(&t, box_load(1.2, 1.1, 1), "");
    assert_int_equal(assert_fits(&t, TROLLEY, WEST, EAST)->suggestion_count, 0);
    trial_end(&t);
}

TEST(only_what_is_in_the_way_is_taken_out)
{
    trial t = two_rooms();
    scene_box(t.scene, "desk", "IfcFurniture", BOX(-2, -1.5, -1, 1, 0, 0.8));
    scene_box(t.scene, "cabinet", "IfcFurniture", BOX(0.2, 0.7, 0, 1.4, 0, 1.8));
    scene_box(t.scene, "duct", "IfcDuctSegment", BOX(1.5, 1.8, -4, 4, 1.5, 1.8));
    assert_suggests(&t, TROLLEY, "cabinet furniture");
    assert_suggests(&t, box_load(1.2, 0.86, 1.7), "door leaf, cabinet furniture, duct services");
    trial_end(&t);
}

TEST(of_two_ways_the_cheaper_removal_comes_first)
{
    trial t = trial_begin(TURNED);
    add_hall(&t);
    scene_box(t.scene, "pipe", "IfcPipeSegment", BOX(0, 0.1, -4, 2, 0.5, 0.6));
    scene_box(t.scene, "shelf", "IfcFurniture", BOX(0, 0.4, 2, 4, 0, 2));
    t.options.suggestions = 3;
    assert_suggests(&t, TROLLEY, "shelf furniture");
    assert_int_equal(t.route->suggestion_count, 2);
    t.site_options.protect = (const char *[]){"name:shelf"};
    t.site_options.protect_count = 1;
    resurvey(&t);
    assert_suggests(&t, TROLLEY, "pipe services");
    assert_int_equal(t.route->suggestion_count, 1);
    trial_end(&t);
}

TEST(a_wall_is_suggested_only_if_it_is_known_to_bear_nothing)
{
    const wbr_property *properties[] = {&BEARS_NOTHING, &BEARS_LOAD, NULL};
    for (size_t i = 0; i < 3; i++) {
        trial t = two_rooms();
        add_screen(&t, "screen", 1.5, properties[i]);
        assert_suggests(&t, TROLLEY, i == 0 ? "screen partition" : "");
        trial_end(&t);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_leaf_comes_off_before_the_frame_comes_out),
        cmocka_unit_test(only_what_is_in_the_way_is_taken_out),
        cmocka_unit_test(of_two_ways_the_cheaper_removal_comes_first),
        cmocka_unit_test(a_wall_is_suggested_only_if_it_is_known_to_bear_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
