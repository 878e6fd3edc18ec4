// Convex shapes against closed forms, and against the conditions that make an answer the best.
#include "support/bodies.h"
#include "support/check.h"

#include <wideberth/shape.h>

#ifndef ROUNDS
#define ROUNDS 4000
#endif

typedef enum kind { SPHERE, BOX, CAPSULE, CYLINDER, HULL, KINDS } kind;

// Every kind is a box, grown sideways by `round`, and then all over by `radius`.
typedef struct solid {
    kind kind;
    vec3 half;
    double round, radius;
    wbr_pose pose;
} solid;

static solid solid_of(kind kind, vec3 size)
{
    if (kind == SPHERE) return (solid){kind, .radius = size.x};
    if (kind == CAPSULE) return (solid){kind, {0, 0, size.z}, .radius = size.x};
    if (kind == CYLINDER) return (solid){kind, {0, 0, size.z}, .round = size.x};
    return (solid){kind, .half = size};
}

static wbr_shape *shape_of(const solid *s)
{
    vec3 points[10] = {{0, 0, 0}, s->half};
    for (int i = 0; i < 8; i++)
        points[2 + i] = (vec3){i & 1 ? s->half.x : -s->half.x, i & 2 ? s->half.y : -s->half.y,
                               i & 4 ? s->half.z : -s->half.z};
    wbr_shape *shape = NULL;
    if (s->kind == SPHERE) assert_ok(wbr_shape_create_sphere(NULL, s->radius, &shape, &error));
    if (s->kind == BOX) assert_ok(wbr_shape_create_box(NULL, s->half, &shape, &error));
    if (s->kind == HULL) assert_ok(wbr_shape_create_hull(NULL, &points->x, 10, 0, &shape, &error));
    if (s->kind == CAPSULE)
        assert_ok(wbr_shape_create_capsule(NULL, s->radius, s->half.z, &shape, &error));
    if (s->kind == CYLINDER)
        assert_ok(wbr_shape_create_cylinder(NULL, s->round, s->half.z, &shape, &error));
    return shape;
}

static vec3 turned(const solid *s, vec3 d, double way)
{
    wbr_pose turn = {{0, 0, 0}, s->pose.rotation};
    turn.rotation.w *= way;
    return wbr_pose_apply(&turn, d);
}

static double corner_distance(double x, double y)
{
    return hypot(max2(x, 0), max2(y, 0)) + min2(max2(x, y), 0);
}

static double signed_distance(const solid *s, vec3 point)
{
    vec3 p = turned(s, v3_sub(point, s->pose.position), -1);
    double sideways = corner_distance(fabs(p.x) - s->half.x, fabs(p.y) - s->half.y) - s->round;
    return corner_distance(sideways, fabs(p.z) - s->half.z) - s->radius;
}

static double reach(const solid *s, vec3 direction)
{
    vec3 d = turned(s, direction, -1);
    return s->half.x * fabs(d.x) + s->half.y * fabs(d.y) + s->half.z * fabs(d.z) +
           s->round * hypot(d.x, d.y) + s->radius;
}

static double size_of(const solid *s)
{
    return v3_length(s->half) + s->round + s->radius;
}

// The signed distance is the greatest of these over all unit directions.
static double gap_along(const solid *a, const solid *b, vec3 d)
{
    return v3_dot(v3_sub(b->pose.position, a->pose.position), d) - reach(a, d) - reach(b, d);
}

// Asks both questions, and checks that the parts of the answers agree with each other.
static wbr_separation measure(const solid *a, const solid *b)
{
    wbr_shape *first = shape_of(a), *second = shape_of(b);
    wbr_separation found;
    bool hit;
    assert_ok(wbr_shape_distance(first, &a->pose, second, &b->pose, INFINITY, &found, &error));
    assert_ok(wbr_shape_intersects(first, &a->pose, second, &b->pose, &hit, &error));
    wbr_shape_destroy(first);
    wbr_shape_destroy(second);

    double size = size_of(a) + size_of(b) + fabs(found.distance);
    double rounding = 1e-15 * v3_length(a->pose.position);
    assert_true(hit == (found.distance <= 0));
    assert_near(v3_length(found.normal), 1, 1e-14);
    assert_near(gap_along(a, b, found.normal), found.distance, 1e-9 * size);
    assert_near(signed_distance(a, found.point_a), 0, 1e-4 * size + rounding);
    assert_near(signed_distance(b, found.point_b), 0, 1e-4 * size + rounding);
    vec3 across = v3_add(found.point_a, v3_scale(found.normal, found.distance));
    assert_near(v3_distance(across, found.point_b), 0, 1e-4 * size + rounding);
    return found;
}

static void expect(const solid *a, const solid *b, double expected)
{
    double size = size_of(a) + size_of(b), distance = measure(a, b).distance;
    assert_near(distance, expected, 1e-12 * size + (expected < 0 ? 1e-6 : 1e-10) * fabs(expected));
    if (fabs(expected) > 1e-12 * size) assert_true((distance > 0) == (expected > 0));
}

static unsigned pick(uint64_t *seed, unsigned choices)
{
    return (unsigned)(random_bits(seed) % choices);
}

// From 1 mm to 100 m, and sometimes thin or flat. Sizes are short binary fractions.
static solid random_solid(uint64_t *seed)
{
    static const double scales[] = {1, 1, 1, 0x1p-11, 64}, thin[] = {1, 1, 1, 1, 1, 1, 0x1p-14, 0};
    double scale = scales[pick(seed, 5)], size[3];
    for (int i = 0; i < 3; i++) size[i] = scale * (1 + pick(seed, 16)) / 16;
    size[pick(seed, 3)] *= thin[pick(seed, 8)];
    solid s = solid_of(pick(seed, KINDS), (vec3){size[0], size[1], size[2]});
    s.pose = pose_within(seed, pick(seed, 4) ? 2 : 1e6);
    return s;
}

static double random_gap(uint64_t *seed, double size)
{
    double gap = size * pow(10, random_between(seed, -12, 0));
    return pick(seed, 2) ? gap : -gap;
}

// Two solids turned alike are as far apart as the centre of one is from their sum.
static solid sum_of(const solid *a, const solid *b)
{
    return (solid){BOX, v3_add(a->half, b->half), a->round + b->round, a->radius + b->radius,
                   a->pose};
}

// A point at about the wanted distance from the solid.
static vec3 point_at(uint64_t *seed, const solid *s, double wanted)
{
    vec3 d = vector_within(seed, 1);
    if (pick(seed, 3) == 0) d = pick(seed, 2) ? (vec3){d.x, d.y, 0} : (vec3){0, 0, d.z};
    d = turned(s, v3_unit(d), 1);
    double low = 0, high = 2 * size_of(s) + fabs(wanted);
    for (int i = 0; i < 55; i++) {
        double middle = (low + high) / 2;
        bool beyond = signed_distance(s, v3_add(s->pose.position, v3_scale(d, middle))) > wanted;
        *(beyond ? &high : &low) = middle;
    }
    return v3_add(s->pose.position, v3_scale(d, low));
}

TEST(parallel_shapes_match_their_sum)
{
    uint64_t seed = 1;
    for (int round = 0; round < ROUNDS; round++) {
        solid a = random_solid(&seed), b = random_solid(&seed), sum = sum_of(&a, &b);
        if (b.kind != SPHERE) b.pose.rotation = a.pose.rotation;
        b.pose.position = point_at(&seed, &sum, random_gap(&seed, size_of(&sum)));
        expect(&a, &b, signed_distance(&sum, b.pose.position));
    }
}

TEST(concentric_shapes_have_their_depth)
{
    uint64_t seed = 2;
    for (int round = 0; round < ROUNDS / 4; round++) {
        solid a = random_solid(&seed), b = random_solid(&seed), sum = sum_of(&a, &b);
        double off = round % 2 ? fabs(random_gap(&seed, size_of(&sum))) : 0;
        b.pose = (wbr_pose){v3_add(a.pose.position, vector_within(&seed, off)), a.pose.rotation};
        expect(&a, &b, signed_distance(&sum, b.pose.position));
    }
}

TEST(shapes_that_touch_exactly_intersect)
{
    static const wbr_quat turns[] = {{0, 0, 0, 1}, {0.5, 0.5, -0.5, 0.5}, {1, 0, 0, 1}};
    uint64_t seed = 3;
    for (int round = 0; round < ROUNDS; round++) {
        solid a = random_solid(&seed), b = random_solid(&seed), sum = sum_of(&a, &b);
        a.pose = (wbr_pose){{round % 2 * 1e6, -3, 0.25}, turns[round % 3]};
        double along = pick(&seed, 5) / 4.0, out = sum.round + sum.radius;
        vec3 side = {sum.half.x + out, sum.half.y * along, sum.half.z * (pick(&seed, 3) / 2.0)};
        vec3 top = {(sum.half.x + sum.round) * along, 0, sum.half.z + sum.radius};
        b.pose = (wbr_pose){wbr_pose_apply(&a.pose, pick(&seed, 2) ? side : top), a.pose.rotation};
        double distance = measure(&a, &b).distance;
        assert_true(distance <= 0);
        assert_near(distance, 0, 1e-12 * size_of(&sum));
    }
}

TEST(a_tilted_shape_is_as_far_from_a_slab_as_its_lowest_point)
{
    uint64_t seed = 4;
    for (int round = 0; round < ROUNDS; round++) {
        solid b = random_solid(&seed);
        double size = size_of(&b) + 1e-3;
        solid slab = solid_of(round % 2 ? BOX : CYLINDER, (vec3){9 * size, 9 * size, 2 * size});
        slab.pose = pose_within(&seed, 2);
        if (round % 3 == 0)
            b.pose = nudged(slab.pose, (vec3){0, 0, 0}, vector_within(&seed, random_gap(&seed, 1)));
        vec3 up = turned(&slab, (vec3){0, 0, 1}, 1), at = vector_within(&seed, size);
        at.z = slab.half.z + reach(&b, up) + random_gap(&seed, size);
        b.pose.position = wbr_pose_apply(&slab.pose, at);
        expect(&slab, &b, gap_along(&slab, &b, up));
        expect(&b, &slab, gap_along(&slab, &b, up));
    }
}

TEST(crossed_rods_are_as_far_apart_as_their_axes_less_their_radii)
{
    uint64_t seed = 5;
    for (int round = 0; round < ROUNDS; round++) {
        solid a = solid_of(round & 1 ? CAPSULE : CYLINDER, (vec3){0.0625, 0, 2});
        solid b = solid_of(round & 2 ? CAPSULE : CYLINDER, (vec3){0.125, 0, 3});
        a.pose = pose_within(&seed, 2);
        double apart = round % 5 ? 0.1875 + random_gap(&seed, 0.1875) : 0;
        double angle = round % 7 ? random_between(&seed, 0.1, 2) : random_gap(&seed, 1);
        vec3 across = turned(&a, (vec3){1, 0, 0}, 1);
        b.pose = nudged(a.pose, v3_scale(across, apart), v3_scale(across, angle));
        expect(&a, &b, apart - 0.1875);
    }
}

TEST(no_direction_parts_two_shapes_sooner_than_the_normal)
{
    uint64_t seed = 6;
    for (int round = 0; round < ROUNDS / 4; round++) {
        solid a = random_solid(&seed), b = random_solid(&seed);
        double size = size_of(&a) + size_of(&b);
        b.pose.position = v3_add(a.pose.position, vector_within(&seed, size * (round % 4) / 4));
        wbr_separation found = measure(&a, &b);

        vec3 best = {0, 0, 1};
        double widest = -INFINITY;
        for (int i = 0; i < 200; i++) {
            vec3 d = v3_unit(v3_add(best, vector_within(&seed, 8 * pow(0.95, i))));
            double gap = gap_along(&a, &b, d);
            if (gap > widest) widest = gap, best = d;
        }
        assert_true(widest <= found.distance + 1e-12 * size + 1e-6 * fabs(found.distance));

        // Moved along the normal to a tiny gap, they must be found apart by just that.
        double gap = fabs(random_gap(&seed, size));
        if (v3_length(a.pose.position) > 100 || gap < 1e-11 * size) continue;
        b.pose.position = v3_add(b.pose.position, v3_scale(found.normal, gap - found.distance));
        double proved = gap_along(&a, &b, found.normal), distance = measure(&a, &b).distance;
        assert_true(distance >= proved - 1e-12 * size);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parallel_shapes_match_their_sum),
        cmocka_unit_test(concentric_shapes_have_their_depth),
        cmocka_unit_test(shapes_that_touch_exactly_intersect),
        cmocka_unit_test(a_tilted_shape_is_as_far_from_a_slab_as_its_lowest_point),
        cmocka_unit_test(crossed_rods_are_as_far_apart_as_their_axes_less_their_radii),
        cmocka_unit_test(no_direction_parts_two_shapes_sooner_than_the_normal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
