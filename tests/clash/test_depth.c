// Random unions of boxes, against depths that are worked out in another way. The planes of a
// union's boxes cut space into bricks, each wholly in or out, and a point's depth is its distance
// to the nearest brick that is out.
#include "clash/shapes.h"
#include "support/check.h"

enum { MOST_BOXES = 4, MOST_CUTS = 2 * MOST_BOXES + 2, ROUNDS = 120 };

typedef struct stack {
    wbr_bounds boxes[MOST_BOXES], empty[MOST_CUTS * MOST_CUTS * MOST_CUTS];
    int box_count, empty_count;
    wbr_transform place, inverse;
    shape shape;
} stack;

static bool holds(const stack *s, vec3 local)
{
    for (int i = 0; i < s->box_count; i++)
        if (bounds_overlap(s->boxes[i], (wbr_bounds){local, local})) return true;
    return false;
}

static int ascending(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void find_empty_bricks(stack *s)
{
    double cuts[3][MOST_CUTS] = {{-9, 9}, {-9, 9}, {-9, 9}};
    int count = 2 * s->box_count + 1;
    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < s->box_count; i++) {
            cuts[axis][2 * i + 2] = v3_axis(s->boxes[i].min, axis);
            cuts[axis][2 * i + 3] = v3_axis(s->boxes[i].max, axis);
        }
        qsort(cuts[axis], (size_t)count + 1, sizeof(double), ascending);
    }
    s->empty_count = 0;
    for (int i = 0; i < count * count * count; i++) {
        const double *x = &cuts[0][i % count], *y = &cuts[1][i / count % count];
        const double *z = &cuts[2][i / count / count];
        wbr_bounds brick = box_of(x[0], x[1], y[0], y[1], z[0], z[1]);
        if (x[0] < x[1] && y[0] < y[1] && z[0] < z[1] && !holds(s, bounds_centre(brick)))
            s->empty[s->empty_count++] = brick;
    }
}

static double distance_to(wbr_bounds box, vec3 point)
{
    return v3_distance(point, v3_min(v3_max(point, box.min), box.max));
}

static double depth_in(const stack *s, vec3 point)
{
    vec3 local = transform_point(&s->inverse, point);
    double least = INFINITY;
    for (int i = 0; i < s->empty_count; i++) least = min2(least, distance_to(s->empty[i], local));
    return least;
}

// Sides are whole eighths, so boxes often touch, share faces or lie flush.
static void draw_stack(stack *s, bool turned, uint64_t *seed)
{
    s->box_count = 1 + (int)(random_bits(seed) % MOST_BOXES);
    s->shape.vertex_count = s->shape.triangle_count = 0;
    for (int i = 0; i < s->box_count; i++) {
        double v[6];
        for (int k = 0; k < 6; k++)
            v[k] = k % 2 ? v[k - 1] + 0.125 * (double)(1 + random_bits(seed) % 5)
                         : 0.125 * (double)(random_bits(seed) % 4) - 0.375;
        s->boxes[i] = box_of(v[0], v[1], v[2], v[3], v[4], v[5]);
        add_box(&s->shape, s->boxes[i], true);
    }
    find_empty_bricks(s);
    vec3 axis = {random_between(seed, -1, 1), random_between(seed, -1, 1), 0.3};
    s->place = turn_about(axis, turned ? random_between(seed, 0, PI) : 0,
                          v3_scale(axis, turned ? 0.4 : 0));
    s->inverse = transform_inverse(&s->place);
    move_shape(&s->shape, &s->place);
}

// Climbs from a random point of one of the guest's boxes, by ever smaller random steps.
static double climb(const stack *guest, wbr_bounds box, const stack *host, uint64_t *seed)
{
    vec3 at = bounds_centre(box);
    double best = 0, step = 0.5;
    for (int i = 0; i < 400; i++) {
        vec3 move = {random_between(seed, -step, step), random_between(seed, -step, step),
                     random_between(seed, -step, step)};
        vec3 next = v3_min(v3_max(v3_add(at, move), box.min), box.max);
        double depth = depth_in(host, transform_point(&guest->place, next));
        if (depth >= best) {
            best = depth;
            at = next;
        }
        step *= 0.98;
    }
    return best;
}

static double gap_to(const stack *s, vec3 point)
{
    double least = INFINITY;
    for (int i = 0; i < s->box_count; i++)
        least = min2(least, distance_to(s->boxes[i], transform_point(&s->inverse, point)));
    return least;
}

TEST(no_point_is_deeper_and_the_point_given_is_that_deep)
{
    static stack stacks[2];
    uint64_t seed = 11;
    int hard = 0;
    for (int round = 0; round < ROUNDS; round++) {
        draw_stack(&stacks[0], false, &seed);
        draw_stack(&stacks[1], round % 2, &seed);
        double known = 0;
        for (int k = 0; k < 2; k++)
            for (int i = 0; i < stacks[k].box_count; i++)
                known = max2(known, climb(&stacks[k], stacks[k].boxes[i], &stacks[!k], &seed));

        outcome found = meet(&stacks[0].shape, &stacks[1].shape, 0, (vec3){0, 0, 0});
        if (known > 0.0052) assert_true(found.depth > known - 0.001);
        if (found.kind != WBR_CLASH_HARD) continue;
        hard++;
        assert_int_equal(found.flags, 0);
        assert_near(max2(gap_to(&stacks[0], found.at), gap_to(&stacks[1], found.at)), 0, 0.0002);
        assert_near(max2(depth_in(&stacks[0], found.at), depth_in(&stacks[1], found.at)),
                    found.depth, 0.0003);
    }
    assert_true(hard > ROUNDS / 2 && hard < ROUNDS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_point_is_deeper_and_the_point_given_is_that_deep),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
