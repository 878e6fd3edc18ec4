#include "support/bodies.h"
#include "support/check.h"

#include "geom/convex.h"
#include "geom/convex_hull.h"

// A cloud whose top is a triangle in the plane z = 0, round the origin. A `side` of -1 mirrors it.
static void make_cloud(uint64_t *seed, vec3 points[8], double side)
{
    double turn = random_between(seed, 0, 2 * PI);
    for (int i = 0; i < 8; i++) {
        vec3 p = vector_within(seed, 1);
        if (i < 3) p = (vec3){cos(turn + 2 * i), sin(turn + 2 * i), 0};
        points[i] = (vec3){p.x, p.y, -side * fabs(p.z)};
    }
}

TEST(the_lower_bound_is_tight_and_never_exceeds_the_gap)
{
    uint64_t seed = 1;
    for (int round = 0; round < 20000; round++) {
        vec3 x = v3_unit(vector_within(&seed, 1));
        vec3 y = v3_unit(v3_cross(x, vector_within(&seed, 1)));
        y = v3_unit(v3_cross(x, y));
        wbr_transform place = transform_from_axes(x, y, v3_cross(x, y), vector_within(&seed, 5));
        double gap = round % 8 ? pow(10, random_between(&seed, -10, 1)) : 0;

        vec3 a[8], b[8];
        make_cloud(&seed, a, 1);
        make_cloud(&seed, b, -1);
        if (round % 3 == 0) b[0] = (vec3){0, 0, 0};
        for (int i = 0; i < 8; i++) {
            a[i] = transform_point(&place, a[i]);
            b[i] = transform_point(&place, v3_add(b[i], (vec3){0, 0, gap}));
        }
        convex_gap found = wbr_points_distance(a, 8, b, round % 3 ? 8 : 1, INFINITY);
        assert_true(found.lower <= gap);
        assert_near(found.lower, gap, 1e-11 + 1e-10 * gap);
        assert_near(found.distance, gap, 1e-11 + 1e-10 * gap);
        assert_near(v3_distance(found.on_a, found.on_b), gap, 1e-11 + 1e-10 * gap);
    }
}

TEST(a_point_inside_a_tetrahedron_is_at_no_distance)
{
    vec3 corners[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, inside = {0.1, 0.2, 0.3};
    convex_gap found = wbr_points_distance(corners, 4, &inside, 1, INFINITY);
    assert_near(found.lower, 0, 0);
    assert_near(found.distance, 0, 0);
    assert_near(v3_distance(found.on_a, inside), 0, 1e-15);
}

// A cloud, a lattice full of repeats, two rings, a sheet, a line, and one point over and over.
static vec3 awkward_point(uint64_t *seed, int kind)
{
    vec3 p = vector_within(seed, 3);
    const vec3 points[] = {p,
                           {round(p.x), round(p.y), round(p.z)},
                           {cos(9 * p.x), sin(9 * p.x), copysign(1, p.z)},
                           {p.x, p.y, p.x + p.y},
                           {p.x, 2 * p.x, 7},
                           {1, 2, 3}};
    return points[kind];
}

TEST(a_hull_map_finds_the_furthest_of_any_points)
{
    enum { COUNT = 900 };
    uint64_t seed = 2;
    for (int kind = 0; kind < 6; kind++) {
        vec3 points[COUNT];
        for (int i = 0; i < COUNT; i++) points[i] = awkward_point(&seed, kind);
        hull_map map;
        assert_ok(wbr_hull_map_build(NULL, points, COUNT, &map, &error));
        for (int round = 0; round < 600; round++) {
            vec3 d = awkward_point(&seed, round % 2);
            double furthest = -INFINITY;
            for (int i = 0; i < COUNT; i++) furthest = max2(furthest, v3_dot(points[i], d));
            assert_near(v3_dot(wbr_hull_map_support(&map, points, d), d), furthest, 1e-14);
        }
        wbr_hull_map_free(NULL, &map);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lower_bound_is_tight_and_never_exceeds_the_gap),
        cmocka_unit_test(a_point_inside_a_tetrahedron_is_at_no_distance),
        cmocka_unit_test(a_hull_map_finds_the_furthest_of_any_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
