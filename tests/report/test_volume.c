#include "geom/vec.h"
#include "import/reading.h"
#include "support/scene.h"

typedef enum winding { OUTWARD, INWARD, AT_RANDOM } winding;

// Triangles that share no vertices, as in an STL file.
typedef struct soup {
    vec3 corners[3 * 128];
    size_t count;
    uint64_t seed;
} soup;

static void add_triangle(soup *soup, vec3 a, vec3 b, vec3 c, winding winding)
{
    bool turned = winding == AT_RANDOM ? random_bits(&soup->seed) & 1 : winding == INWARD;
    soup->corners[soup->count++] = a;
    soup->corners[soup->count++] = turned ? c : b;
    soup->corners[soup->count++] = turned ? b : c;
}

static void add_box(soup *soup, vec3 low, vec3 high, winding winding)
{
    static const int FACES[6][4] = {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}};
    vec3 at[8];
    for (int i = 0; i < 8; i++)
        at[i] = (vec3){i & 1 ? high.x : low.x, i & 2 ? high.y : low.y, i & 4 ? high.z : low.z};
    for (int i = 0; i < 6; i++) {
        const int *face = FACES[i];
        add_triangle(soup, at[face[0]], at[face[1]], at[face[2]], winding);
        add_triangle(soup, at[face[0]], at[face[2]], at[face[3]], winding);
    }
}

static void add_cube(soup *soup, double x, double y, double z, double side, winding winding)
{
    add_box(soup, (vec3){x, y, z}, (vec3){x + side, y + side, z + side}, winding);
}

static double volume_at(const soup *soup, double angle, vec3 offset)
{
    scene *s = scene_create(NULL);
    scene_place(s, angle, offset);
    double xyz[3 * 3 * 128];
    uint32_t indices[3 * 128];
    for (size_t i = 0; i < soup->count; i++) {
        vec3 point = scene_point(s, soup->corners[i]);
        memcpy(xyz + 3 * i, &point, sizeof point);
        indices[i] = (uint32_t)i;
    }
    scene_place(s, 0, (vec3){0, 0, 0});
    scene_triangles(s, "soup", NULL,
                    &(wbr_triangles){xyz, soup->count, 0, indices, soup->count / 3, 0});
    wbr_model *model = scene_finish(s);
    double volume = measures_of(model, 0).volume;
    wbr_model_destroy(model);
    return volume;
}

static void assert_volume(const soup *soup, double expected)
{
    assert_near(volume_at(soup, 0, (vec3){0, 0, 0}), expected, 1e-6);
    assert_near(volume_at(soup, 0.7, (vec3){612345.678, 5432109.876, 321}), expected, 1e-6);
}

TEST(separate_touching_and_overlapping_solids_add_up_however_they_are_wound)
{
    static const vec3 SECOND[] = {{3, 0, 0}, {1, 1, 1}, {1, 1, 0},
                                  {1, 0, 0}, {0, 0, 1}, {0.5, 0.3, 0.2}};
    for (size_t place = 0; place < sizeof SECOND / sizeof *SECOND; place++) {
        for (int windings = 0; windings < 9 * 8; windings++) {
            soup soup = {.seed = (uint64_t)windings};
            add_cube(&soup, 0, 0, 0, 1, (winding)(windings % 3));
            add_cube(&soup, SECOND[place].x, SECOND[place].y, SECOND[place].z, 1,
                     (winding)(windings / 3 % 3));
            assert_volume(&soup, 2);
        }
    }
}

TEST(a_shell_wound_against_the_one_round_it_is_a_cavity)
{
    for (int outer = OUTWARD; outer <= INWARD; outer++) {
        soup soup = {0};
        add_cube(&soup, 0, 0, 0, 4, (winding)outer);
        add_cube(&soup, 1, 1, 1, 2, (winding)!outer);
        assert_volume(&soup, 64 - 8);
        add_cube(&soup, 1.5, 1.5, 1.5, 1, (winding)outer); // loose in the cavity
        assert_volume(&soup, 64 - 8 + 1);
    }
}

TEST(a_shell_wound_like_the_one_round_it_is_another_solid)
{
    soup soup = {0};
    add_cube(&soup, 0, 0, 0, 4, OUTWARD);
    add_cube(&soup, 1, 1, 1, 2, OUTWARD);
    assert_volume(&soup, 64 + 8);
}

TEST(faces_written_from_both_sides_count_once)
{
    soup soup = {0};
    add_cube(&soup, 0, 0, 0, 2, OUTWARD);
    add_cube(&soup, 0, 0, 0, 2, INWARD);
    assert_volume(&soup, 8);
}

// Writes each square again from behind, cut along its other diagonal.
static void add_backs(soup *soup)
{
    for (size_t i = 0, end = soup->count; i < end; i += 6) {
        const vec3 *square = soup->corners + i;
        add_triangle(soup, square[1], square[2], square[5], INWARD);
        add_triangle(soup, square[1], square[5], square[0], INWARD);
    }
}

TEST(back_faces_may_be_cut_another_way_and_stand_beside_plain_solids)
{
    soup soup = {0};
    add_cube(&soup, 0, 0, 0, 2, OUTWARD);
    add_backs(&soup);
    assert_volume(&soup, 8);
    add_cube(&soup, 5, 0, 0, 1, OUTWARD);
    assert_volume(&soup, 9);
}

TEST(a_sheet_with_two_sides_is_open)
{
    for (size_t squares = 1; squares < 6; squares++) {
        soup soup = {0};
        add_cube(&soup, 0, 0, 0, 2, OUTWARD);
        soup.count = 6 * squares;
        add_backs(&soup);
        assert_true(isnan(volume_at(&soup, 0, (vec3){0, 0, 0})));
    }
}

TEST(a_point_in_the_middle_of_an_edge_or_a_rounding_off_is_no_hole)
{
    soup soup = {0};
    add_cube(&soup, 0, 0, 0, 1, OUTWARD);
    vec3 *first = soup.corners, middle = v3_lerp(first[0], first[1], 0.3);
    add_triangle(&soup, middle, first[1], first[2], OUTWARD);
    first[1] = middle;
    soup.corners[20].x += 1e-7;
    assert_volume(&soup, 1);
}

TEST(an_open_mesh_has_no_volume)
{
    soup soup = {0};
    add_cube(&soup, 0, 0, 0, 1, OUTWARD);
    add_cube(&soup, 2, 0, 0, 1, OUTWARD);
    soup.count -= 3;
    assert_true(isnan(volume_at(&soup, 0, (vec3){0, 0, 0})));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(separate_touching_and_overlapping_solids_add_up_however_they_are_wound),
        cmocka_unit_test(a_shell_wound_against_the_one_round_it_is_a_cavity),
        cmocka_unit_test(a_shell_wound_like_the_one_round_it_is_another_solid),
        cmocka_unit_test(faces_written_from_both_sides_count_once),
        cmocka_unit_test(back_faces_may_be_cut_another_way_and_stand_beside_plain_solids),
        cmocka_unit_test(a_sheet_with_two_sides_is_open),
        cmocka_unit_test(a_point_in_the_middle_of_an_edge_or_a_rounding_off_is_no_hole),
        cmocka_unit_test(an_open_mesh_has_no_volume),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
