#include "support/check.h"

#include "geom/convex.h"

static vec3 random_vector(uint64_t *seed, double size)
{
    double x = random_between(seed, -size, size), y = random_between(seed, -size, size);
    return (vec3){x, y, random_between(seed, -size, size)};
}

// A cloud whose top is a triangle in the plane z = 0, round the origin. A `side` of -1 mirrors it.
static void make_cloud(uint64_t *seed, vec3 points[8], double side)
{
    double turn = random_between(seed, 0, 2 * PI);
    for (int i = 0; i < 8; i++) {
        vec3 p = random_vector(seed, 1);
        if (i < 3) p = (vec3){cos(turn + 2 * i), sin(turn + 2 * i), 0};
        points[i] = (vec3){p.x, p.y, -side * fabs(p.z)};
    }
}

TEST(the_lower_bound_is_tight_and_never_exceeds_the_gap)
{
    uint64_t seed = 1;
    for (int round = 0; round < 20000; round++) {
        vec3 x = v3_unit(random_vector(&seed, 1));
        vec3 y = v3_unit(v3_cross(x, random_vector(&seed, 1)));
        y = v3_unit(v3_cross(x, y));
        wbr_transform place = transform_from_axes(x, y, v3_cross(x, y), random_vector(&seed, 5));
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_lower_bound_is_tight_and_never_exceeds_the_gap),
        cmocka_unit_test(a_point_inside_a_tetrahedron_is_at_no_distance),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
