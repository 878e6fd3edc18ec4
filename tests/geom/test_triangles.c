// The predicates and the triangle tests, against integer arithmetic on a small lattice, where
// touching, shared planes and triangles without area are common.
#include "geom/predicates.h"
#include "geom/triangle.h"
#include "support/check.h"

static double random_whole(uint64_t *seed, int reach)
{
    return (double)(random_bits(seed) % (uint64_t)(2 * reach + 1)) - reach;
}

static vec3 lattice_point(uint64_t *seed, int reach)
{
    vec3 p;
    p.x = random_whole(seed, reach);
    p.y = random_whole(seed, reach);
    p.z = random_whole(seed, reach);
    return p;
}

// Two triangles: on a line, in a plane or in space.
static void lattice_pair(uint64_t *seed, vec3 p[6])
{
    uint64_t kind = random_bits(seed);
    for (int i = 0; i < 6; i++) {
        p[i] = lattice_point(seed, 1 + (int)(kind >> 8 & 3));
        if (kind % 8 < 3) p[i].z = p[i].x + p[i].y;
        if (kind % 8 == 0) p[i].y = p[i].z = p[i].x;
        if (i % 3 > 0 && random_bits(seed) % 8 == 0) p[i] = p[i - 1];
    }
}

static double gap_along(const vec3 p[6], vec3 axis)
{
    double at[6];
    for (int i = 0; i < 6; i++) at[i] = v3_dot(p[i], axis);
    double gap = max2(min2(min2(at[0], at[1]), at[2]) - max2(max2(at[3], at[4]), at[5]),
                      min2(min2(at[3], at[4]), at[5]) - max2(max2(at[0], at[1]), at[2]));
    return gap > 0 ? gap / v3_length(axis) : 0;
}

// The distance is the widest gap along any axis, and these include the nearest features' axis.
static double distance_by_axes(const vec3 p[6])
{
    vec3 lines[15];
    int count = 0;
    for (int i = 0; i < 6; i++)
        for (int j = 0; j < i; j++) lines[count++] = v3_sub(p[i], p[j]);
    double widest = 0;
    for (int i = 0; i < count; i++) {
        widest = max2(widest, gap_along(p, lines[i]));
        for (int j = 0; j < count; j++) {
            vec3 across = v3_cross(lines[i], lines[j]);
            widest =
                max2(widest, max2(gap_along(p, across), gap_along(p, v3_cross(across, lines[i]))));
        }
    }
    return widest;
}

// A shear that doubles hold exactly, and that leaves all six points very nearly on one line.
static vec3 sheared(vec3 p)
{
    double x = p.x + 1000003 * p.y, y = p.y + 999983 * x;
    return (vec3){x + y, y, p.z + 101 * y};
}

TEST(triangles_meet_as_integers_say_at_any_scale)
{
    static const double scales[] = {1, 0x1p-1074, 0x1p-530, 0x1p-350, 0x1p340, 0x1p900};
    uint64_t seed = 1;
    int met = 0;
    for (int round = 0; round < 18000; round++) {
        vec3 p[6];
        lattice_pair(&seed, p);
        bool expected = distance_by_axes(p) == 0;
        met += expected;
        for (int i = 0; i < 6; i++)
            p[i] = v3_scale(round / 6 % 2 ? sheared(p[i]) : p[i], scales[round % 6]);
        assert_int_equal(wbr_triangles_meet(p, p + 3), expected);
        assert_int_equal(wbr_triangles_meet(p + 3, p), expected);
        if (v3_equal(p[1], p[2]))
            assert_int_equal(wbr_segment_meets_triangle(p[0], p[1], p + 3), expected);
    }
    assert_in_range(met, 4000, 14000);
}

static void check_nearest(nearest_points found, const vec3 p[6], double expected, double scale)
{
    assert_near(found.distance / scale, expected, 1e-12);
    vec3 a = v3_scale(found.on_a, 1 / scale), b = v3_scale(found.on_b, 1 / scale);
    assert_near(v3_distance(a, b), expected, 1e-12);
    assert_near(wbr_point_triangle_distance(a, p).distance, 0, 1e-12);
    assert_near(wbr_point_triangle_distance(b, p + 3).distance, 0, 1e-12);
}

TEST(distances_match_the_widest_gap_at_any_scale)
{
    static const double scales[] = {1, 0x1p-900, 0x1p900};
    uint64_t seed = 2;
    for (int round = 0; round < 9000; round++) {
        vec3 p[6], q[6];
        lattice_pair(&seed, p);
        double expected = distance_by_axes(p), scale = scales[round % 3];
        for (int i = 0; i < 6; i++) q[i] = v3_scale(p[i], scale);
        check_nearest(wbr_triangle_distance(q, q + 3), p, expected, scale);
        if (v3_equal(p[0], p[1]) && v3_equal(p[1], p[2]))
            check_nearest(wbr_point_triangle_distance(q[0], q + 3), p, expected, scale);
    }
}

TEST(a_gap_of_one_ulp_is_a_gap)
{
    const vec3 slope[3] = {{3, 0, 0}, {0, 3, 0}, {0, 0, 3}};
    vec3 spike[3] = {{1, 1, 1}, {5, 4, 4}, {4, 5, 4}};
    assert_true(wbr_triangle_distance(slope, spike).distance == 0);
    spike[0].z = nextafter(1, 2);
    assert_false(wbr_triangles_meet(slope, spike));
    assert_true(wbr_triangle_distance(slope, spike).distance > 0);
    spike[0].z = nextafter(1, 0);
    assert_true(wbr_triangles_meet(slope, spike));
}

TEST(signs_are_exact_across_the_whole_range_of_doubles)
{
    // The line and the plane are x = y.
    vec3 a = {-1e300, -1e300, 0}, b = {3e299, 3e299, 0}, c = {7, 7, 1e-300};
    for (int side = -1; side <= 1; side++) {
        vec3 d = {3e-320, 3e-320 + side * 0x1p-1074, 5};
        assert_int_equal(wbr_orient2d(v3_plan(a), v3_plan(b), v3_plan(d)), side);
        assert_int_equal(wbr_orient3d(a, b, c, d), -side);
        assert_int_equal(wbr_orient_along(a, b, c, d), -side);
    }
}

TEST(a_box_meets_only_triangles_that_reach_it)
{
    const wbr_bounds box = {{0, 0, 0}, {1, 1, 1}};
    for (int step = -1; step <= 1; step++) {
        double k = 3 + step * 0x1p-50;
        const vec3 across_corner[3] = {{k, 0, 0}, {0, k, 0}, {0, 0, k}};
        assert_int_equal(wbr_box_meets_triangle(&box, across_corner), step <= 0);
    }
    const vec3 within[3] = {{0.2, 0.2, 0.2}, {0.3, 0.2, 0.2}, {0.2, 0.3, 0.2}};
    assert_true(wbr_box_meets_triangle(&box, within));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(triangles_meet_as_integers_say_at_any_scale),
        cmocka_unit_test(distances_match_the_widest_gap_at_any_scale),
        cmocka_unit_test(a_gap_of_one_ulp_is_a_gap),
        cmocka_unit_test(signs_are_exact_across_the_whole_range_of_doubles),
        cmocka_unit_test(a_box_meets_only_triangles_that_reach_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
