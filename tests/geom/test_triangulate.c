#include "geom/triangulate.h"
#include "support/allocator.h"
#include "support/check.h"

enum { MOST_POINTS = 50000 };

typedef struct polygon {
    vec2 points[MOST_POINTS];
    uint32_t ends[MOST_POINTS / 3];
    uint32_t count, rings;
} polygon;

static void add_point(polygon *p, double x, double y)
{
    p->points[p->count++] = (vec2){x, y};
    p->ends[p->rings] = p->count;
}

static void add_rectangle(polygon *p, double x, double y, double width, double height)
{
    add_point(p, x, y);
    add_point(p, x + width, y);
    add_point(p, x + width, y + height);
    add_point(p, x, y + height);
    p->rings++;
}

// Triangles that overlap or stray cover more than the polygon's area.
static double covered_area(const polygon *p, size_t *triangles)
{
    triangulator work = {0};
    assert_ok(wbr_triangulate_2d(&work, p->points, p->ends, p->rings, &error));
    double sum = 0;
    for (size_t i = 0; i < work.triangles.count; i += 3) {
        const uint32_t *t = work.triangles.data + i;
        vec2 a = p->points[t[0]];
        sum += fabs(v2_cross(v2_sub(p->points[t[1]], a), v2_sub(p->points[t[2]], a))) / 2;
    }
    *triangles = work.triangles.count / 3;
    wbr_triangulator_free(&work);
    return sum;
}

TEST(points_along_an_edge_are_kept)
{
    static polygon p;
    for (int i = 0; i <= 10; i++) add_point(&p, i, 0);
    for (int i = 10; i >= 0; i--) add_point(&p, i, i == 5 ? 1 : 2);
    p.rings = 1;
    size_t triangles;
    assert_near(covered_area(&p, &triangles), 19, 1e-12);
    assert_int_equal(triangles, 20);
}

TEST(holes_in_rows_are_left_open_at_any_angle)
{
    static polygon p;
    uint64_t seed = 1;
    for (int round = 0; round < 300; round++) {
        int side = round ? 1 + round % 7 : 100;
        p.count = p.rings = 0;
        add_rectangle(&p, 0, 0, 3 * side + 1, 3 * side + 1);
        double area = (3 * side + 1) * (3 * side + 1);
        for (int i = 0; i < side * side; i++) {
            double width = (double)(random_bits(&seed) % 3), height = 1 + (i & 1);
            int row = i / side;
            if (width > 0) add_rectangle(&p, 1 + 3 * (i % side), 1 + 3 * row, width, height);
            area -= width * height;
        }
        double angle = round % 3 ? (round % 3 == 1 ? round * PI / 4 : round) : 0;
        for (vec2 *v = p.points; v < p.points + p.count; v++)
            *v = (vec2){v->x * cos(angle) - v->y * sin(angle),
                        v->x * sin(angle) + v->y * cos(angle)};
        size_t triangles;
        assert_near(covered_area(&p, &triangles), area, 1e-9 * area);
        assert_int_equal(triangles, p.count + 2 * p.rings - 4);
    }
}

TEST(holes_may_touch_and_islands_are_filled)
{
    static polygon p;
    add_rectangle(&p, 1, 1, 1, 1);
    add_rectangle(&p, 0, 0, 10, 10);
    add_rectangle(&p, 2, 2, 5, 5);
    add_rectangle(&p, 3, 3, 1, 2);
    add_rectangle(&p, -5, 3, 1, 3);
    size_t triangles;
    assert_near(covered_area(&p, &triangles), 100 - 1 - 25 + 2 + 3, 1e-12);
}

TEST(a_long_spiral_is_covered_once)
{
    static polygon p;
    enum { STEPS = 20000 };
    for (int i = 0; i < 2 * STEPS; i++) {
        double angle = 0.01 * (i < STEPS ? i : 2 * STEPS - 1 - i);
        double radius = 5 + angle + (i < STEPS);
        add_point(&p, radius * cos(angle), radius * sin(angle));
    }
    p.rings = 1;
    double area = 0;
    for (uint32_t i = 0; i < p.count; i++)
        area += v2_cross(p.points[i], p.points[(i + 1) % p.count]) / 2;
    size_t triangles;
    assert_near(covered_area(&p, &triangles), area, 1e-9 * area);
}

TEST(a_tangled_ring_keeps_all_its_edges)
{
    static polygon p;
    uint64_t seed = 2;
    for (int i = 0; i < 200; i++)
        add_point(&p, (double)(random_bits(&seed) % 9), (double)(random_bits(&seed) % 9));
    p.rings = 1;
    size_t triangles;
    covered_area(&p, &triangles);
    assert_int_equal(triangles, 198);
}

static wbr_status triangulate_upright_notch(wbr_context *context, void *data, wbr_error *error)
{
    (void)data;
    static const vec3 points[] = {{0, 7, 0}, {0, 7, 2}, {1, 7, 1}, {2, 7, 2}, {2, 7, 0}};
    triangulator work = {.context = context};
    wbr_status status = wbr_triangulate_3d(&work, points, (uint32_t[]){5}, 1, error);
    double area = 0;
    for (size_t i = 0; i < work.triangles.count; i += 3) {
        const uint32_t *t = work.triangles.data + i;
        vec3 a = points[t[0]];
        area += v3_cross(v3_sub(points[t[1]], a), v3_sub(points[t[2]], a)).y / 2;
    }
    if (status == WBR_OK) assert_near(area, 3, 1e-12);
    wbr_triangulator_free(&work);
    return status;
}

TEST(a_face_in_space_keeps_its_winding_and_survives_failed_allocations)
{
    fail_each_allocation(triangulate_upright_notch, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_along_an_edge_are_kept),
        cmocka_unit_test(holes_in_rows_are_left_open_at_any_angle),
        cmocka_unit_test(holes_may_touch_and_islands_are_filled),
        cmocka_unit_test(a_long_spiral_is_covered_once),
        cmocka_unit_test(a_tangled_ring_keeps_all_its_edges),
        cmocka_unit_test(a_face_in_space_keeps_its_winding_and_survives_failed_allocations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
