// Small worlds whose events can be worked out on paper, and what a world does when a call fails.
#include "support/allocator.h"
#include "support/bodies.h"
#include "support/check.h"

#include "base/error.h"

#include <wideberth/world.h>

typedef struct fixture {
    allocation_count allocations;
    wbr_context *context;
    wbr_mesh *mesh;
    wbr_shape *ball, *cube; // each 1 across
    wbr_world *world;
} fixture;

static int set_up(void **state)
{
    fixture *f = *state = test_calloc(1, sizeof *f);
    vec3 vertices[CUBE_VERTICES(1)];
    uint32_t indices[3 * CUBE_TRIANGLES(1)];
    wbr_triangles triangles = cut_cube(1, vertices, indices);
    f->context = counting_context(&f->allocations, 1);
    assert_ok(wbr_mesh_create(NULL, &triangles, &f->mesh, &error));
    assert_ok(wbr_shape_create_mesh(NULL, f->mesh, &f->cube, &error));
    assert_ok(wbr_shape_create_sphere(NULL, 0.5, &f->ball, &error));
    assert_ok(wbr_world_create(f->context, NULL, &f->world, &error));
    return 0;
}

static int tear_down(void **state)
{
    fixture *f = *state;
    wbr_world_destroy(f->world);
    wbr_shape_destroy(f->ball);
    wbr_shape_destroy(f->cube);
    wbr_mesh_destroy(f->mesh);
    wbr_context_destroy(f->context);
    test_free(f);
    return 0;
}

static wbr_pose at(double x, double y)
{
    return (wbr_pose){{x, y, 0}, {0, 0, 0, 1}};
}

static uint32_t add(fixture *f, const wbr_shape *shape, wbr_pose pose)
{
    wbr_body_options options = wbr_body_options_default();
    options.pose = pose;
    uint32_t body;
    assert_ok(wbr_world_add(f->world, shape, &options, &body, &error));
    return body;
}

static void move(fixture *f, uint32_t body, wbr_pose pose)
{
    assert_ok(wbr_world_move(f->world, body, &pose, &error));
}

static const wbr_step *step(fixture *f)
{
    const wbr_step *found;
    assert_ok(wbr_world_step(f->world, &found, &error));
    return found;
}

TEST(a_cube_that_slides_by_begins_at_the_first_touch_and_ends_after_the_last)
{
    fixture *f = *state;
    add(f, f->cube, at(0, 0));
    uint32_t slider = add(f, f->cube, at(0, 0));
    for (int i = -12; i <= 12; i++) {
        move(f, slider, at(i / 8.0, 1));
        const wbr_step *found = step(f);
        assert_int_equal(found->contact_count, abs(i) <= 8);
        assert_int_equal(found->begun_count, i == -8);
        assert_int_equal(found->persisting_count, i > -8 && i <= 8);
        assert_int_equal(found->ended_count, i == 9);
    }
}

TEST(a_gap_is_trusted_only_until_it_could_have_closed)
{
    fixture *f = *state;
    add(f, f->ball, at(0, 0));
    uint32_t other = add(f, f->ball, at(0, 0));
    size_t skipped = 0;
    for (int i = 1000; i > 700; i--) {
        move(f, other, at(i / 1000.0, i / 1000.0));
        const wbr_step *found = step(f);
        assert_int_equal(found->contact_count, 2 * i * i <= 1000 * 1000);
        skipped += found->skipped;
    }
    assert_int_equal(skipped, 1000 - 708);
}

TEST(turning_on_the_spot_closes_a_gap)
{
    fixture *f = *state;
    wbr_pose pose = at(0, 0);
    uint32_t cube = add(f, f->cube, pose);
    add(f, f->ball, at(1.2 * cos(0.8), 1.2 * sin(0.8)));
    for (int i = 0; i < 400; i++) {
        double angle = i * 0.005, x = 1.2 * cos(0.8 - angle), y = 1.2 * sin(0.8 - angle);
        move(f, cube, (wbr_pose){{0, 0, 0}, {0, 0, sin(angle / 2), cos(angle / 2)}});
        double distance = hypot(max2(fabs(x) - 0.5, 0), max2(fabs(y) - 0.5, 0));
        assert_int_equal(step(f)->contact_count, distance <= 0.5);
    }
}

TEST(a_removed_body_ends_its_contacts_before_its_number_is_used_again)
{
    fixture *f = *state;
    uint32_t first = add(f, f->ball, at(0, 0)), second = add(f, f->ball, at(0.75, 0));
    wbr_separation depth;
    assert_int_equal(step(f)->begun_count, 1);
    assert_ok(wbr_world_distance(f->world, second, first, &depth, &error));
    assert_near(depth.distance, -0.25, 0);
    assert_near(depth.normal.x, -1, 0);

    assert_ok(wbr_world_remove(f->world, second, &error));
    uint32_t third = add(f, f->ball, at(0.75, 0));
    const wbr_step *found = step(f);
    assert_true(found->ended_count == 1 && found->ended->b == second);
    assert_true(found->begun_count == 1 && found->begun->b == third && third != second);
    assert_int_equal(add(f, f->ball, at(9, 0)), second);
}

TEST(a_refused_batch_moves_nothing)
{
    fixture *f = *state;
    add(f, f->ball, at(0, 0));
    add(f, f->ball, at(0.5, 0));
    wbr_pose poses[] = {at(9, 0), at(NAN, 0)};
    assert_fails(wbr_world_move_batch(f->world, NULL, poses, 2, 0, &error), WBR_ERROR_ARGUMENT,
                 "body 1: a pose's position");
    poses[1] = (wbr_pose){0};
    assert_fails(wbr_world_move_batch(f->world, NULL, poses, 2, 0, &error), WBR_ERROR_ARGUMENT,
                 "body 1: a pose's rotation");
    assert_fails(wbr_world_move_batch(f->world, (uint32_t[]){0, 7}, poses, 2, 0, &error),
                 WBR_ERROR_ARGUMENT, "no body 7");
    assert_int_equal(step(f)->contact_count, 1);
}

static void line_up(fixture *f, uint32_t count, double spacing)
{
    for (uint32_t i = 0; i < count; i++) move(f, i, at(i * spacing, 0));
}

TEST(steps_allocate_nothing_once_warm)
{
    fixture *f = *state;
    for (int i = 0; i < 200; i++) add(f, f->cube, at(i, 0));
    long warm = 0;
    for (int i = 0; i < 30; i++) {
        if (i == 12) warm = f->allocations.calls;
        line_up(f, 200, 0.75 + 0.25 * (i % 3));
        assert_int_equal(step(f)->contact_count, i % 3 == 2 ? 0 : 199);
    }
    assert_int_equal(f->allocations.calls, warm);
}

TEST(a_step_that_ran_out_of_memory_can_be_tried_again)
{
    fixture *f = *state;
    for (long refuse = 1, failed = true; failed; refuse++) {
        wbr_world_destroy(f->world);
        assert_ok(wbr_world_create(f->context, NULL, &f->world, &error));
        for (int i = 0; i < 100; i++) add(f, f->cube, at(i < 2 ? i : 3 * i, 0));
        step(f);
        line_up(f, 100, 0.9);
        move(f, 0, at(-5, 0));

        const wbr_step *found;
        f->allocations.refuse = f->allocations.calls + refuse;
        failed = wbr_world_step(f->world, &found, NULL) != WBR_OK;
        f->allocations.refuse = 0;
        if (failed) found = step(f);
        assert_int_equal(found->begun_count, 98);
        assert_int_equal(found->ended_count, 1);
    }
}

static wbr_status fill_and_step(wbr_world *world, const wbr_shape *shape, wbr_error *error)
{
    for (uint32_t i = 0, body; i < 40; i++) {
        wbr_body_options options = wbr_body_options_default();
        options.kind = i % 2;
        TRY(wbr_world_add(world, shape, &options, &body, error));
    }
    const wbr_step *found;
    return wbr_world_step(world, &found, error);
}

static wbr_status use_world(wbr_context *context, void *shape, wbr_error *error)
{
    wbr_world *world;
    TRY(wbr_world_create(context, NULL, &world, error));
    wbr_status status = fill_and_step(world, shape, error);
    wbr_world_destroy(world);
    return status;
}

TEST(failed_allocations_leak_nothing)
{
    const fixture *f = *state;
    fail_each_allocation(use_world, f->ball);
}

#define WITH_WORLD(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        WITH_WORLD(a_cube_that_slides_by_begins_at_the_first_touch_and_ends_after_the_last),
        WITH_WORLD(a_gap_is_trusted_only_until_it_could_have_closed),
        WITH_WORLD(turning_on_the_spot_closes_a_gap),
        WITH_WORLD(a_removed_body_ends_its_contacts_before_its_number_is_used_again),
        WITH_WORLD(a_refused_batch_moves_nothing),
        WITH_WORLD(steps_allocate_nothing_once_warm),
        WITH_WORLD(a_step_that_ran_out_of_memory_can_be_tried_again),
        WITH_WORLD(failed_allocations_leak_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
