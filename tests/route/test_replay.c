// The other tests trust the replay, so it is shown here to find each kind of fault.
#include "replay.h"
#include "rooms.h"

// The places are none, or two.
static replayed play_between(trial *t, wbr_load load, wbr_route_pose from, wbr_route_pose to,
                             const wbr_place *places)
{
    const wbr_site *site = trial_site(t);
    wbr_route_pose poses[] = {pose_in_model(t, from), pose_in_model(t, to)};
    wbr_route route = {.model = t->model,
                       .load = &load,
                       .options = &t->options,
                       .poses = poses,
                       .pose_count = 2,
                       .places = places,
                       .place_count = places ? 2 : 0};
    return replay(site, &route);
}

static replayed play_straight(trial *t, wbr_load load, wbr_route_pose from, wbr_route_pose to)
{
    return play_between(t, load, from, to, NULL);
}

static replayed play_east(trial *t, wbr_load load, double y)
{
    return play_straight(t, load, (wbr_route_pose){-3, y, 0, 0}, (wbr_route_pose){3, y, 0, 0});
}

static void assert_fault(replayed played, const char *words)
{
    if (!strstr(played.fault, words)) fail_msg("\"%s\" lacks \"%s\"", played.fault, words);
}

TEST(it_measures_the_sides_and_the_top)
{
    trial t = trial_begin(MAP_GRID);
    add_doorway(&t, 0.9);
    assert_string_equal(play_east(&t, box_load(2, 0.88, 2.99), DOOR_Y).fault, "");
    assert_near(play_east(&t, TROLLEY, DOOR_Y).clearance, 0.15, 1e-6);
    assert_near(play_east(&t, PERSON, DOOR_Y + 0.05).clearance, 0.15, 1e-6);
    assert_fault(play_east(&t, TROLLEY, DOOR_Y + 0.151), "hits right");
    assert_fault(play_east(&t, PERSON, DOOR_Y - 0.201), "hits left");
    t.options.margin = 0.1;
    assert_fault(play_east(&t, TROLLEY, DOOR_Y + 0.051), "hits right");
    assert_fault(play_east(&t, box_load(1, 0.5, 2.901), DOOR_Y), "hits ceiling");
    trial_end(&t);
}

TEST(it_finds_holes_kerbs_and_drops)
{
    trial t = trial_begin(TURNED);
    add_slab(&t, "floor", BOX(-6, 0, -6, 6, -0.2, 0));
    add_slab(&t, "beyond a gap", BOX(0.2, 6, -6, -2, -0.2, 0));
    add_slab(&t, "higher", BOX(0, 6, -2, 2, -0.2, 0.04));
    add_slab(&t, "lower", BOX(0, 6, 2, 6, -0.2, -0.04));
    assert_fault(play_east(&t, TROLLEY, -4), "leaves the floor");
    assert_fault(play_east(&t, TROLLEY, 0), "hits higher");
    assert_fault(play_east(&t, TROLLEY, 4), "drops off an edge");
    trial_end(&t);
}

TEST(it_leans_with_a_ramp)
{
    // The ceiling is 1.05 m above the ramp, measured square to it.
    trial t = trial_begin(TURNED);
    add_ramp(&t, 8, 1);
    double above = 1.05 * hypot(8, 1) / 8 + 0.1;
    scene_ramp(t.scene, "soffit", "IfcRoof", BOX(0, 8, -1, 1, above, above + 1), 0.1);
    wbr_route_pose from = {2, 0, 0.25, 0}, to = {6, 0, 0.75, 0};
    assert_string_equal(play_straight(&t, box_load(2, 0.6, 1.04), from, to).fault, "");
    assert_fault(play_straight(&t, box_load(2, 0.6, 1.06), from, to), "hits soffit");
    trial_end(&t);
}

TEST(it_holds_a_route_to_its_places_its_storey_and_its_steering)
{
    trial t = trial_begin(PLAIN);
    add_two_rooms(&t);
    add_wall(&t, "block", BOX(2, 5, -3.5, -1.5, -0.1, 2));
    const wbr_place rooms[] = {in_room("lobby"), in_room("store")};
    wbr_route_pose west = {-3, DOOR_Y, 0, 0}, east = {3, DOOR_Y, 0, 0}, sill = {0.6, DOOR_Y, 0, 0};
    assert_string_equal(play_between(&t, TROLLEY, west, east, rooms).fault, "");
    assert_fault(play_between(&t, TROLLEY, west, sill, rooms), "ends elsewhere");
    assert_fault(play_between(&t, TROLLEY, sill, east, rooms), "begins elsewhere");
    assert_fault(play_straight(&t, TROLLEY, west, (wbr_route_pose){-3, DOOR_Y, 3.2, 0}), "no lift");
    assert_fault(play_straight(&t, TROLLEY, west, (wbr_route_pose){-2, 0, 3.2, 0}),
                 "another floor");
    assert_fault(play_straight(&t, TROLLEY, (wbr_route_pose){3, -2.5, 0, 0},
                               (wbr_route_pose){4, -2.5, 0, 0}),
                 "is inside block");
    t.options.move = WBR_MOVE_STEERED;
    t.options.turn_radius = 2;
    assert_fault(play_straight(&t, TROLLEY, west, (wbr_route_pose){-2, 0, 0, 0}), "slides");
    assert_fault(play_straight(&t, TROLLEY, (wbr_route_pose){-3, 0, 0, -0.3},
                               (wbr_route_pose){-2, 0, 0, 0.3}),
                 "turns too tightly");
    trial_end(&t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_measures_the_sides_and_the_top),
        cmocka_unit_test(it_finds_holes_kerbs_and_drops),
        cmocka_unit_test(it_leans_with_a_ramp),
        cmocka_unit_test(it_holds_a_route_to_its_places_its_storey_and_its_steering),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
