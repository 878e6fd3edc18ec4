// Panes, boards and poles: loads that are no wider than the smallest probe.
#include "rooms.h"

TEST(a_slim_load_is_told_what_blocks_it)
{
    trial t = trial_begin(TURNED);
    add_hall(&t);
    add_wall(&t, "wall", BOX(-0.1, 0.1, -4, 4, 0, 3));
    assert_blocked(&t, box_load(1.5, 0.16, 1.9), WEST, EAST, "wall");
    assert_blocked(&t, round_load(0.2, 1.9), WEST, EAST, "wall");
    trial_end(&t);
}

TEST(a_slim_load_is_told_that_the_floor_ends)
{
    trial t = trial_begin(TURNED);
    add_slab(&t, "near", BOX(-4, -1, -1, 1, -0.2, 0));
    add_slab(&t, "far", BOX(1, 4, -1, 1, -0.2, 0));
    const wbr_finding *edge = assert_blocked(&t, box_load(1.5, 0.16, 1.9), WEST, EAST, "near");
    assert_int_equal(edge->cause, WBR_CAUSE_NO_FLOOR);
    assert_near(edge->available, 2, 0.05);
    trial_end(&t);
}

// A wall lets a pane through until the cells along it are thinner than the pane.
TEST(a_pane_that_is_too_tall_for_a_door_is_blocked)
{
    trial t = trial_begin(TURNED);
    add_two_rooms(&t);
    const wbr_finding *head = assert_blocked(&t, box_load(2, 0.012, 2.2), WEST, EAST, "door");
    assert_int_equal(head->cause, WBR_CAUSE_LOW);
    assert_fits(&t, box_load(2, 0.012, 2), WEST, EAST);
    trial_end(&t);
}

TEST(a_load_slimmer_than_a_wall_with_no_floor_under_it_is_told_of_the_wall)
{
    trial t = trial_begin(TURNED);
    add_slab(&t, "near", BOX(-4, -0.07, -1, 1, -0.2, 0));
    add_slab(&t, "far", BOX(0.07, 4, -1, 1, -0.2, 0));
    add_wall(&t, "wall", BOX(-0.07, 0.07, -2, 2, 0, 3));
    assert_blocked(&t, box_load(1.5, 0.1, 1.9), WEST, EAST, "wall");
    trial_end(&t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slim_load_is_told_what_blocks_it),
        cmocka_unit_test(a_slim_load_is_told_that_the_floor_ends),
        cmocka_unit_test(a_pane_that_is_too_tall_for_a_door_is_blocked),
        cmocka_unit_test(a_load_slimmer_than_a_wall_with_no_floor_under_it_is_told_of_the_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
