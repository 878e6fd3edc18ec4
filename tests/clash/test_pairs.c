// What two elements are to each other, with depths and distances from arithmetic.
#include "clash/shapes.h"
#include "support/check.h"

static shape a, b;

static int start_empty(void **state)
{
    (void)state;
    a.vertex_count = a.triangle_count = b.vertex_count = b.triangle_count = 0;
    return 0;
}

static const wbr_bounds WALL = {{0, 0, 0}, {4, 0.25, 3}};

#define assert_outcome(wanted_kind, field, value, wanted_flags)                                    \
    do {                                                                                           \
        outcome found = meet_anywhere(&a, &b);                                                     \
        assert_int_equal(found.kind, wanted_kind);                                                 \
        assert_near(found.field, value, 0.001);                                                    \
        assert_int_equal(found.flags, wanted_flags);                                               \
    } while (0)

#define assert_hard(deep) assert_outcome(WBR_CLASH_HARD, depth, deep, 0)
#define assert_apart(gap) assert_outcome(WBR_CLASH_CLEARANCE, distance, gap, 0)

static void two_boxes(wbr_bounds first, wbr_bounds second)
{
    start_empty(NULL);
    add_box(&a, first, true);
    add_box(&b, second, true);
}

static void sheet_across_x(shape *to, double x, double y0, double y1, double z0, double z1)
{
    add_quad(to, (vec3){x, y0, z0}, (vec3){x, y1, z0}, (vec3){x, y1, z1}, (vec3){x, y0, z1});
}

static void sheet_across_y(shape *to, double y, double x0, double x1, double z0, double z1)
{
    add_quad(to, (vec3){x0, y, z0}, (vec3){x1, y, z0}, (vec3){x1, y, z1}, (vec3){x0, y, z1});
}

TEST(overlaps_up_to_the_tolerance_are_contact)
{
    const double overlaps[] = {0, 0.00001, 0.002, 0.005};
    for (size_t i = 0; i < 4; i++) {
        two_boxes(WALL, box_of(4 - overlaps[i], 8, 0, 0.25, 0, 3));
        assert_apart(0);
    }
    two_boxes(WALL, box_of(3.9947, 8, 0, 0.25, 0, 3));
    assert_hard(0.0053);
}

TEST(gaps_are_measured_up_to_the_clearance)
{
    two_boxes(WALL, box_of(4.03, 8, 0.29 - 0.01, 1, 0, 3));
    assert_apart(hypot(0.03, 0.03));
    two_boxes(WALL, box_of(0, 4, 0.3, 1, 0, 3));
    assert_int_equal(meet_anywhere(&a, &b).kind, NO_CLASH);
}

TEST(depth_counts_interior_points)
{
    two_boxes(WALL, box_of(0.002, 4.002, 0, 0.25, 0, 3));
    assert_hard(0.125);
    two_boxes(box_of(0, 4, 0, 4, 0, 4), box_of(1, 2, 1.5, 2.5, 1.5, 2.5));
    assert_hard(2);
}

TEST(touching_solids_are_one_solid_however_they_are_indexed_and_wound)
{
    for (int form = 0; form < 4; form++) {
        start_empty(NULL);
        add_box(&a, box_of(0, 4, 0, 0.1, 0, 3), form & 1);
        add_box(&a, box_of(0, 4, 0.1, 0.2, 0, 3), form & 1);
        if (form & 2) flip_from(&a, 12);
        add_box(&b, box_of(1, 1.02, -1, 1, 1, 1.02), true);
        assert_hard(0.1);
    }
}

TEST(a_foil_between_two_layers_is_deep_inside)
{
    add_box(&a, box_of(0, 4, 0, 0.1, 0, 3), true);
    add_box(&a, box_of(-1, 3, 0.1, 0.3, -1, 2), true);
    sheet_across_y(&b, 0.1, 1, 2, 0.5, 1);
    assert_outcome(WBR_CLASH_HARD, depth, 0.1, WBR_CLASH_ESTIMATE);
}

TEST(the_crossing_of_overlapping_solids_is_deeper_than_either)
{
    add_box(&a, box_of(-2, 2, -0.1, 0.1, 0, 3), true);
    add_box(&a, box_of(-0.1, 0.1, -2, 2, 0, 3), true);
    flip_from(&a, 12);
    add_box(&b, box_of(-0.01, 0.01, -0.01, 0.01, 1, 2), true);
    assert_hard(hypot(0.1, 0.1));
}

TEST(a_cavity_is_empty_but_a_solid_within_a_solid_is_not)
{
    add_box(&a, box_of(0, 3, 0, 3, 0, 3), true);
    add_box(&a, box_of(1, 2, 1, 2, 1, 2), true);
    add_box(&b, box_of(1.02, 1.5, 1.2, 1.5, 1.2, 1.5), true);
    assert_hard(1.5);
    flip_from(&a, 12);
    assert_apart(0.02);
}

TEST(a_window_that_fills_its_opening_only_touches)
{
    add_box(&a, box_of(0, 1, 0, 0.25, 0, 3), true);
    add_box(&a, box_of(2, 4, 0, 0.25, 0, 3), true);
    add_box(&a, box_of(1, 2, 0, 0.25, 0, 1), true);
    add_box(&a, box_of(1, 2, 0, 0.25, 2, 3), true);
    add_box(&b, box_of(0.999, 2.001, -0.05, 0.2, 0.999, 2.001), true);
    assert_apart(0);
}

TEST(flipped_faces_and_a_missing_one_do_not_hide_the_inside)
{
    add_box(&a, WALL, false);
    flip_from(&a, 5);
    add_box(&b, box_of(1, 1.1, 0.1, 0.2, 1, 1.1), true);
    assert_hard(0.125);
    a.triangle_count -= 2;
    assert_outcome(WBR_CLASH_HARD, depth, 0.125, WBR_CLASH_ESTIMATE);
}

TEST(a_slab_with_no_top_is_solid_but_a_hall_with_no_floor_is_not)
{
    for (int is_hall = 0; is_hall < 2; is_hall++) {
        start_empty(NULL);
        add_box(&a, box_of(0, 20, 0, 20, 0, is_hall ? 3 : 0.3), true);
        memcpy(a.indices[is_hall ? 0 : 2], a.indices[10], 2 * sizeof *a.indices);
        a.triangle_count -= 2;
        add_box(&b, box_of(5, 6, 5, 6, 0.1, 0.2), true);
        outcome found = meet_anywhere(&a, &b);
        assert_int_equal(found.kind, is_hall ? NO_CLASH : WBR_CLASH_HARD);
        assert_near(found.depth, is_hall ? 0 : 0.15, 0.001);
    }
}

TEST(a_crack_at_a_t_junction_is_no_hole)
{
    add_box(&a, WALL, false);
    a.triangle_count -= 2;
    sheet_across_x(&a, 4, 0, 0.25, 0, 1);
    sheet_across_x(&a, 4, 0, 0.25, 1, 3);
    add_box(&b, box_of(3.95, 8, 0.1, 0.15, 0.5, 2), true);
    assert_hard(0.05);
}

TEST(a_round_pipe_is_as_deep_as_its_facets_allow)
{
    add_pipe(&a, (vec3){0, 0, 0}, 5, 0.2, 0, 96);
    add_box(&b, box_of(-1, 1, 0, 0.02, -1, 1), true);
    assert_hard(0.2 * cos(PI / 96));
}

TEST(a_pipe_in_a_sleeve_is_clear_of_it)
{
    add_pipe(&a, (vec3){0, 0, 0}, 5, 0.1, 0.09, 48);
    add_pipe(&b, (vec3){0, 0, 0}, 1, 0.12, 0.11, 48);
    assert_apart(0.01 * cos(PI / 48));
    start_empty(NULL);
    add_pipe(&a, (vec3){0, 0, 0}, 5, 0.1, 0.09, 48);
    add_pipe(&b, (vec3){0, 0, 0}, 1, 0.13, 0.099, 36);
    assert_apart(0);
}

TEST(the_same_solid_is_a_duplicate_however_it_is_made)
{
    add_box(&a, WALL, true);
    add_box(&b, box_of(0, 1, 0, 0.25, 0, 3), false);
    add_box(&b, box_of(1, 4, 0, 0.25, 0, 3), false);
    assert_outcome(WBR_CLASH_DUPLICATE, depth, 0.125, 0);
}

TEST(the_same_box_is_not_the_same_solid)
{
    add_box(&a, WALL, true);
    add_box(&b, box_of(0, 1, 0, 0.25, 0, 3), true);
    add_box(&b, box_of(1.1, 4, 0, 0.25, 0, 3), true);
    assert_hard(0.125);
    two_boxes(box_of(0, 1, 0, 0.001, 0, 1), box_of(0, 1, 0.001, 0.002, 0, 1));
    assert_apart(0);
}

TEST(sheets_clash_once_they_reach_beyond_the_tolerance)
{
    const double reaches[] = {0, 0.003, 0.007, 1};
    for (size_t i = 0; i < 4; i++) {
        start_empty(NULL);
        sheet_across_y(&a, 0, -1, 1, 0, 2);
        sheet_across_x(&b, 0, -1, reaches[i], 0.5, 1.5);
        assert_int_equal(meet_anywhere(&a, &b).kind, i < 2 ? WBR_CLASH_CLEARANCE : WBR_CLASH_HARD);
    }
}

TEST(sheets_cross_also_along_their_own_seams)
{
    for (int i = -4; i < 4; i++) {
        sheet_across_y(&a, 0, i * 0.002, (i + 1) * 0.002, 0, 2);
        sheet_across_x(&b, 0, i * 0.002, (i + 1) * 0.002, 0, 2);
    }
    assert_outcome(WBR_CLASH_HARD, depth, 0, WBR_CLASH_ESTIMATE | WBR_CLASH_CROSSING);
}

TEST(thin_things_clash_when_they_pass_through)
{
    two_boxes(box_of(-1, 1, 0, 0.001, 0, 2), box_of(0, 0.002, -1, 1, 1, 1.002));
    assert_outcome(WBR_CLASH_HARD, depth, 0.001, WBR_CLASH_CROSSING);
    start_empty(NULL);
    add_pipe(&a, (vec3){0, 0, 0}, 1, 0.1, 0.099, 24);
    add_pipe(&b, (vec3){0, 0, 0.15}, 1, 0.1, 0.099, 24);
    wbr_transform quarter = turn_about((vec3){0, 0, 1}, PI / 2, (vec3){0, 0, 0});
    move_shape(&b, &quarter);
    assert_outcome(WBR_CLASH_HARD, depth, 0.0005, WBR_CLASH_CROSSING);
}

TEST(thin_things_that_only_graze_do_not)
{
    const wbr_bounds plate = box_of(-1, 1, 0, 0.001, 0, 2);
    two_boxes(plate, box_of(0, 0.001, -1, 0.004, 0.5, 1.5));
    assert_apart(0);
    two_boxes(plate, box_of(0, 0.001, -1, 1, 1.998, 3));
    assert_apart(0);
    start_empty(NULL);
    add_pipe(&a, (vec3){0, 0, 0}, 1, 0.1, 0.099, 24);
    add_pipe(&b, (vec3){0, 0, 0.197}, 1, 0.1, 0.099, 24);
    wbr_transform quarter = turn_about((vec3){0, 0, 1}, PI / 2, (vec3){0, 0, 0});
    move_shape(&b, &quarter);
    assert_apart(0);
}

static void two_pipes_in_line(double outer, double inner, double overlap, int sides)
{
    start_empty(NULL);
    add_pipe(&a, (vec3){0, 0, 0}, 1, 0.1, 0.097, 24);
    add_pipe(&b, (vec3){0, 2 - overlap, 0}, 1, outer, inner, sides);
}

TEST(thin_pipes_that_overlap_in_line_clash)
{
    for (int sides = 24; sides <= 36; sides += 12) {
        two_pipes_in_line(0.1, 0.097, 0.3, sides);
        assert_outcome(WBR_CLASH_HARD, depth, 0.0015, WBR_CLASH_CROSSING);
    }
    two_pipes_in_line(0.1, 0.097, 0.003, 24);
    assert_apart(0);
    two_pipes_in_line(0.102, 0.099, 0.3, 24);
    assert_apart(0);
}

// Along Y, 0.4 m square, with walls of 1 mm.
static void add_duct(shape *to, double x)
{
    add_box(to, box_of(x, x + 0.4, 0, 3, 0, 0.001), true);
    add_box(to, box_of(x, x + 0.4, 0, 3, 0.399, 0.4), true);
    add_box(to, box_of(x, x + 0.001, 0, 3, 0.001, 0.399), true);
    add_box(to, box_of(x + 0.399, x + 0.4, 0, 3, 0.001, 0.399), true);
}

TEST(thin_ducts_of_one_height_clash_side_by_side)
{
    const double overlaps[] = {0.3, 0.02, 0.003};
    for (size_t i = 0; i < 3; i++) {
        start_empty(NULL);
        add_duct(&a, 0);
        add_duct(&b, 0.4 - overlaps[i]);
        assert_int_equal(meet_anywhere(&a, &b).kind, i < 2 ? WBR_CLASH_HARD : WBR_CLASH_CLEARANCE);
    }
}

TEST(flat_plates_that_lap_in_one_plane_are_contact)
{
    two_boxes(box_of(0, 2, 0, 0.001, 0, 2), box_of(1, 3, 0, 0.001, 0, 2));
    assert_apart(0);
}

TEST(a_solid_with_every_face_given_from_both_sides_has_an_inside)
{
    add_box(&a, WALL, false);
    add_box(&a, WALL, false);
    flip_from(&a, 12);
    add_box(&b, box_of(1, 1.1, 0.1, 0.15, 1, 1.1), true);
    assert_hard(0.125);

    start_empty(NULL);
    add_box(&a, WALL, true);
    memcpy(a.indices[12], a.indices[0], 12 * sizeof *a.indices);
    a.triangle_count = 24;
    flip_from(&a, 12);
    add_box(&b, box_of(1, 1.1, 0.1, 0.15, 1, 1.1), true);
    assert_hard(0.125);

    // The back of each side is now cut along its other diagonal.
    for (int i = 0; i < 12; i += 2) {
        const uint32_t *first = a.indices[i], last = a.indices[i + 1][2];
        const uint32_t back[2][3] = {{last, first[2], first[1]}, {last, first[1], first[0]}};
        memcpy(a.indices[12 + i], back, sizeof back);
    }
    assert_hard(0.125);
}

TEST(edges_that_nick_each_other_are_contact)
{
    double rise = 0.1 * sqrt(2);
    two_boxes(box_of(-2, 2, -0.1, 0.1, -0.1, 0.1), box_of(-0.1, 0.1, -2, 2, -0.1, 0.1));
    wbr_transform roll = turn_about((vec3){1, 0, 0}, PI / 4, (vec3){0, 0, 0});
    wbr_transform pitch = turn_about((vec3){0, 1, 0}, PI / 4, (vec3){0, 0, 2 * rise - 0.006});
    move_shape(&a, &roll);
    move_shape(&b, &pitch);
    assert_apart(0);
}

// An L in plan, along X and then back along -Y, whose end at the origin is cut at 45 degrees.
static void add_mitred_wall(shape *to, double thickness, double overlap)
{
    add_box(to, box_of(0, 4, 0, thickness, 0, 3), true);
    for (uint32_t i = 0; i < 8; i += 2) to->vertices[i].x = to->vertices[i].y - overlap;
    add_box(to, box_of(4, 5, -2, thickness, 0, 3), true);
}

TEST(mitred_walls_only_touch)
{
    const wbr_transform mirror = {{{0, 1, 0, 0}, {1, 0, 0, 0}, {0, 0, 1, 0}}};
    for (int i = 0; i < 4; i++) {
        start_empty(NULL);
        add_mitred_wall(&a, i & 1 ? 0.24 : 0.006, i & 2 ? 0.001 : 0);
        b = a;
        move_shape(&b, &mirror);
        assert_apart(0);
    }
}

TEST(a_speck_just_under_a_surface_touches)
{
    two_boxes(WALL, box_of(1, 2, 0.001, 0.003, 1, 2));
    assert_apart(0);
}

#define PAIR_TEST(name) cmocka_unit_test_setup(name, start_empty)

int main(void)
{
    const struct CMUnitTest tests[] = {
        PAIR_TEST(overlaps_up_to_the_tolerance_are_contact),
        PAIR_TEST(gaps_are_measured_up_to_the_clearance),
        PAIR_TEST(depth_counts_interior_points),
        PAIR_TEST(touching_solids_are_one_solid_however_they_are_indexed_and_wound),
        PAIR_TEST(a_foil_between_two_layers_is_deep_inside),
        PAIR_TEST(the_crossing_of_overlapping_solids_is_deeper_than_either),
        PAIR_TEST(a_cavity_is_empty_but_a_solid_within_a_solid_is_not),
        PAIR_TEST(a_window_that_fills_its_opening_only_touches),
        PAIR_TEST(flipped_faces_and_a_missing_one_do_not_hide_the_inside),
        PAIR_TEST(a_slab_with_no_top_is_solid_but_a_hall_with_no_floor_is_not),
        PAIR_TEST(a_crack_at_a_t_junction_is_no_hole),
        PAIR_TEST(a_round_pipe_is_as_deep_as_its_facets_allow),
        PAIR_TEST(a_pipe_in_a_sleeve_is_clear_of_it),
        PAIR_TEST(the_same_solid_is_a_duplicate_however_it_is_made),
        PAIR_TEST(the_same_box_is_not_the_same_solid),
        PAIR_TEST(sheets_clash_once_they_reach_beyond_the_tolerance),
        PAIR_TEST(sheets_cross_also_along_their_own_seams),
        PAIR_TEST(thin_things_clash_when_they_pass_through),
        PAIR_TEST(thin_things_that_only_graze_do_not),
        PAIR_TEST(thin_pipes_that_overlap_in_line_clash),
        PAIR_TEST(thin_ducts_of_one_height_clash_side_by_side),
        PAIR_TEST(flat_plates_that_lap_in_one_plane_are_contact),
        PAIR_TEST(a_solid_with_every_face_given_from_both_sides_has_an_inside),
        PAIR_TEST(edges_that_nick_each_other_are_contact),
        PAIR_TEST(mitred_walls_only_touch),
        PAIR_TEST(a_speck_just_under_a_surface_touches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
