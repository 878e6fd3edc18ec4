// What gets through doors, under beams and round corners, and what is said when it does not.
#include "rooms.h"

#define SOUTH_WEST at(-3, -2, 0)
#define NORTH_EAST at(3, 2, 0)

static void assert_sizes(const wbr_finding *finding, wbr_cause cause, double needed,
                         double available)
{
    assert_int_equal(finding->cause, cause);
    assert_near(finding->needed, needed, 1e-6);
    assert_near(finding->available, available, 0.002);
}

TEST(a_door_passes_a_load_with_20_mm_to_spare_wherever_it_stands)
{
    const siting sitings[] = {PLAIN, TURNED, MAP_GRID};
    for (size_t i = 0; i < 3; i++) {
        trial t = trial_begin(sitings[i]);
        add_doorway(&t, 0.9);
        const wbr_route *route = assert_fits(&t, box_load(2, 0.88, 1.9), SOUTH_WEST, NORTH_EAST);
        assert_true(route->clearance > 0 && route->clearance <= 0.0101);
        assert_fits(&t, round_load(0.88, 1.9), SOUTH_WEST, NORTH_EAST);
        trial_end(&t);
    }
}

TEST(a_door_20_mm_short_is_too_narrow)
{
    const wbr_load loads[] = {box_load(2, 0.92, 1.9), box_load(0.92, 1.4, 1), round_load(0.92, 1)};
    trial t = trial_begin(TURNED);
    add_doorway(&t, 0.9);
    for (size_t i = 0; i < 3; i++) {
        const wbr_finding *jamb =
            assert_blocked(&t, loads[i], SOUTH_WEST, NORTH_EAST, "left right");
        assert_sizes(jamb, WBR_CAUSE_NARROW, 0.92, 0.9);
        assert_near(v3_distance(jamb->from, jamb->to), 0.9, 0.002);
        assert_near(fabs(point_in_scene(&t, jamb->at).y - DOOR_Y), 0.45, 0.03);
        assert_string_equal(name_of(&t, jamb->opposite),
                            strcmp(name_of(&t, jamb->item), "left") == 0 ? "right" : "left");
        assert_int_equal(t.route->pose_count, 0);
        assert_true(t.route->blocker_count <= 2);
    }
    trial_end(&t);
}

TEST(the_margin_is_kept_at_both_sides_and_at_the_top)
{
    trial t = trial_begin(MAP_GRID);
    add_doorway(&t, 0.9);
    t.options.margin = 0.04;
    assert_true(assert_fits(&t, box_load(2, 0.8, 2.95), WEST, EAST)->clearance >= 0.04);
    assert_sizes(assert_blocked(&t, box_load(2, 0.8, 2.97), WEST, EAST, "ceiling"), WBR_CAUSE_LOW,
                 3.01, 3);
    t.options.margin = 0.06;
    assert_sizes(assert_blocked(&t, box_load(2, 0.8, 1.9), WEST, EAST, "left right"),
                 WBR_CAUSE_NARROW, 0.92, 0.9);
    trial_end(&t);
}

TEST(a_fit_by_less_than_the_resolution_is_never_called_wrongly)
{
    trial t = trial_begin(TURNED);
    add_doorway(&t, 0.9);
    t.options.resolution = 0.05;
    assert_int_not_equal(ask(&t, box_load(2, 0.898, 1), WEST, EAST)->verdict, WBR_BLOCKED);
    assert_int_not_equal(ask(&t, box_load(2, 0.902, 1), WEST, EAST)->verdict, WBR_FITS);
    const wbr_route *exact =
        assert_verdict(ask(&t, box_load(2, 0.9, 1), WEST, EAST), WBR_UNDECIDED);
    assert_int_equal(exact->doubt, WBR_DOUBT_RESOLUTION);
    expect_verdict(exact, WBR_UNDECIDED, "left right", __FILE__, __LINE__);
    t.options.resolution = 0.001;
    assert_fits(&t, round_load(0.897, 1), WEST, EAST);
    assert_blocked(&t, round_load(0.903, 1), WEST, EAST, "left right");
    trial_end(&t);
}

TEST(a_corner_is_turned_up_to_the_closed_form_limit)
{
    const double corners[][3] = {{1.5, 1.2, 0.8}, {1, 1, 0.3}, {2, 0.9, 0.7}};
    for (size_t i = 0; i < 3; i++) {
        double a = corners[i][0], b = corners[i][1], width = corners[i][2];
        double longest = longest_round_corner(a, b, width);
        trial t = trial_begin(i % 2 ? MAP_GRID : TURNED);
        add_corner(&t, a, b);
        wbr_place from = at(6, a / 2, 0), to = at(b / 2, 6, 0);
        assert_fits(&t, box_load(longest - 0.05, width, 1.9), from, to);
        const wbr_finding *wall =
            assert_blocked(&t, box_load(longest + 0.1, width, 1.9), from, to, "inner south west");
        assert_int_equal(wall->cause, WBR_CAUSE_TURN);
        assert_near(wall->needed, longest + 0.1, 1e-6);
        assert_near(wall->available, 0.97 * longest, 0.03 * longest);
        trial_end(&t);
    }
}

TEST(a_beam_stops_what_is_higher_with_its_skates)
{
    trial t = trial_begin(TURNED);
    add_hall(&t);
    scene_box(t.scene, "beam", "IfcBeam", BOX(-0.1, 0.1, -4, 4, 2, 2.3));
    wbr_load load = box_load(1.2, 0.6, 1.98);
    const wbr_route *route = assert_fits(&t, load, WEST, EAST);
    assert_near(route->length, 6, 0.01);
    assert_near(route->clearance, 0.02, 0.001);
    assert_string_equal(name_of(&t, route->pinches[0]->item), "beam");
    assert_sizes(route->pinches[0], WBR_CAUSE_LOW, 1.98, 2);

    load.skates = 0.1;
    const wbr_finding *beam = assert_blocked(&t, load, WEST, EAST, "beam");
    assert_sizes(beam, WBR_CAUSE_LOW, 2.08, 2);
    assert_near(point_in_scene(&t, beam->at).x, 0, 0.101);
    assert_int_equal(t.route->blocker_count, 1);
    trial_end(&t);
}

TEST(a_tall_load_takes_the_far_door_without_a_lintel)
{
    trial t = trial_begin(MAP_GRID);
    add_hall(&t);
    add_wall(&t, "left", BOX(-0.1, 0.1, -4, -0.6, 0, 3));
    add_wall(&t, "lintel", BOX(-0.1, 0.1, -0.6, 0.6, 2, 3));
    add_wall(&t, "pier", BOX(-0.1, 0.1, 0.6, 2.6, 0, 3));
    assert_near(assert_fits(&t, box_load(1.2, 0.6, 1.9), WEST, EAST)->length, 6, 0.01);
    assert_fits(&t, box_load(1.2, 0.6, 2.4), WEST, EAST);
    assert_true(crossing(&t, 0).y > 2.6);
    trial_end(&t);
}

TEST(of_two_narrow_doors_the_nearer_miss_is_named)
{
    trial t = trial_begin(TURNED);
    add_hall(&t);
    add_wall(&t, "left", BOX(-0.1, 0.1, -4, -0.25, 0, 3));
    add_wall(&t, "pier", BOX(-0.1, 0.1, 0.25, 2, 0, 3));
    add_wall(&t, "right", BOX(-0.1, 0.1, 2.9, 4, 0, 3));
    assert_sizes(assert_blocked(&t, box_load(1.5, 0.95, 1), WEST, EAST, "pier right"),
                 WBR_CAUSE_NARROW, 0.95, 0.9);
    trial_end(&t);
}

TEST(a_screen_a_pipe_or_a_hanging_wire_closes_a_door)
{
    const wbr_bounds things[] = {BOX(-0.0005, 0.0005, -4, 4, 0, 3),
                                 BOX(-0.005, 0.005, -1, 2, 0.4, 0.41),
                                 BOX(0, 0.001, DOOR_Y, DOOR_Y + 0.001, 0.9, 3)};
    for (size_t i = 0; i < 3; i++) {
        trial t = trial_begin(MAP_GRID);
        add_doorway(&t, 1.1);
        uint32_t thing = scene_box(t.scene, "thing", "IfcMember", things[i]);
        const wbr_finding *found = assert_blocked(&t, TROLLEY, SOUTH_WEST, NORTH_EAST, NULL);
        assert_true(found->item == thing || found->opposite == thing);
        trial_end(&t);
    }
}

TEST(a_wall_of_1_mm_blocks)
{
    trial t = trial_begin(MAP_GRID);
    add_hall(&t);
    add_wall(&t, "wall", BOX(-0.0005, 0.0005, -4, 4, 0, 3));
    assert_int_equal(assert_blocked(&t, TROLLEY, WEST, EAST, "wall")->cause, WBR_CAUSE_IN_THE_WAY);
    trial_end(&t);
}

TEST(a_sheet_of_no_thickness_blocks_from_either_side)
{
    trial t = trial_begin(TURNED);
    add_hall(&t);
    scene_sheet(t.scene, "sheet", "IfcWall",
                (vec3[]){{-1, -4, 0}, {1, 4, 0}, {1, 4, 3}, {-1, -4, 3}});
    assert_blocked(&t, TROLLEY, WEST, EAST, "sheet");
    assert_blocked(&t, round_load(0.05, 0.1), EAST, WEST, "sheet");
    trial_end(&t);
}

TEST(a_start_or_goal_inside_a_solid_is_blocked_by_it)
{
    trial t = trial_begin(TURNED);
    add_hall(&t);
    add_wall(&t, "block", BOX(-5, -1, -3.9, 0, -0.1, 2.9));
    assert_blocked(&t, TROLLEY, SOUTH_WEST, NORTH_EAST, "block");
    assert_blocked(&t, TROLLEY, NORTH_EAST, SOUTH_WEST, "block");
    assert_blocked(&t, TROLLEY, SOUTH_WEST, at(-3.5, -2, 0), "block");
    assert_blocked(&t, TROLLEY, at(-3, 0.28, 0), NORTH_EAST, "block");
    assert_fits(&t, TROLLEY, at(-3, 0.32, 0), NORTH_EAST);
    trial_end(&t);
}

TEST(a_route_that_fits_lists_its_doors_tightest_first)
{
    trial t = trial_begin(TURNED);
    add_hall(&t);
    scene_add_box(t.scene, add_wall(&t, "wide", BOX(-2.1, -2, -4, -0.5, 0, 3)),
                  BOX(-2.1, -2, 0.5, 4, 0, 3));
    scene_add_box(t.scene, add_wall(&t, "tight", BOX(2, 2.1, -4, -0.43, 0, 3)),
                  BOX(2, 2.1, 0.43, 4, 0, 3));
    const wbr_route *route = assert_fits(&t, box_load(1.2, 0.8, 1), at(-4, 0, 0), at(4, 0, 0));
    assert_int_equal(route->pinch_count, 2);
    assert_string_equal(name_of(&t, route->pinches[0]->item), "tight");
    assert_sizes(route->pinches[0], WBR_CAUSE_NARROW, 0.8, 0.86);
    assert_sizes(route->pinches[1], WBR_CAUSE_NARROW, 0.8, 1);
    assert_near(route->pinches[0]->along, 6.05, 0.7);
    assert_near(route->pinches[1]->along, 1.95, 0.7);
    assert_near(route->clearance, 0.03, 0.005);
    assert_near(route->pinches[0]->clearance, route->clearance, 1e-9);
    trial_end(&t);
}

TEST(a_load_that_is_far_too_tall_and_only_just_narrow_enough_is_too_tall)
{
    trial t = trial_begin(PLAIN);
    add_two_rooms(&t);
    const wbr_finding *head = assert_blocked(&t, box_load(1.2, 0.82, 2.8), WEST, EAST, "door");
    assert_int_equal(head->cause, WBR_CAUSE_LOW);
    assert_near(head->available, 2.04, 0.001);
    trial_end(&t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_door_passes_a_load_with_20_mm_to_spare_wherever_it_stands),
        cmocka_unit_test(a_door_20_mm_short_is_too_narrow),
        cmocka_unit_test(the_margin_is_kept_at_both_sides_and_at_the_top),
        cmocka_unit_test(a_fit_by_less_than_the_resolution_is_never_called_wrongly),
        cmocka_unit_test(a_corner_is_turned_up_to_the_closed_form_limit),
        cmocka_unit_test(a_beam_stops_what_is_higher_with_its_skates),
        cmocka_unit_test(a_tall_load_takes_the_far_door_without_a_lintel),
        cmocka_unit_test(of_two_narrow_doors_the_nearer_miss_is_named),
        cmocka_unit_test(a_screen_a_pipe_or_a_hanging_wire_closes_a_door),
        cmocka_unit_test(a_wall_of_1_mm_blocks),
        cmocka_unit_test(a_sheet_of_no_thickness_blocks_from_either_side),
        cmocka_unit_test(a_start_or_goal_inside_a_solid_is_blocked_by_it),
        cmocka_unit_test(a_route_that_fits_lists_its_doors_tightest_first),
        cmocka_unit_test(a_load_that_is_far_too_tall_and_only_just_narrow_enough_is_too_tall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
