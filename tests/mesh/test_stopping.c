// Queries that end early: cancelled by the caller, or at the sweep's limit.
#include "mesh/soup.h"

enum { COPIES = 200, POSES = 40 };

// A context that asks to stop once it has been asked `patience` times.
typedef struct stopper {
    wbr_context *context;
    size_t patience;
} stopper;

static bool runs_out(void *user)
{
    stopper *s = user;
    if (s->patience == 0) return true;
    s->patience--;
    return false;
}

static int set_up(void **state)
{
    static stopper s;
    s.patience = SIZE_MAX;
    wbr_context_options options = wbr_context_options_default();
    options.threads = 1;
    options.cancelled = runs_out;
    options.user = &s;
    *state = &s;
    return wbr_context_create(&options, &s.context, NULL) != WBR_OK;
}

static int tear_down(void **state)
{
    wbr_context_destroy(((stopper *)*state)->context);
    return 0;
}

// An upright triangle in the plane at `y`, as many times as asked.
static wbr_mesh *blade(wbr_context *context, double y, int copies)
{
    soup all = {0};
    for (int i = 0; i < copies; i++)
        soup_add(&all, (vec3){1, y, 0}, (vec3){2, y, 0}, (vec3){1, y, 1});
    return soup_mesh(context, &all);
}

// Two blades turn together about the upright axis, and so stay `gap` apart throughout.
static wbr_status turn_together(const wbr_mesh *first, double gap, wbr_mesh_impact *impact,
                                wbr_error *error)
{
    wbr_mesh *second = blade(NULL, gap, 1);
    wbr_motion turn = {wbr_pose_identity(), {{0, 0, 0}, {0, 0, sin(1), cos(1)}}};
    wbr_status status = wbr_mesh_sweep(first, &turn, second, &turn, gap / 2, impact, error);
    wbr_mesh_destroy(second);
    return status;
}

TEST(cancelled_pairs_leave_an_empty_list_that_can_be_used_again)
{
    stopper *s = *state;
    wbr_mesh *mesh = blade(s->context, 0, COPIES);
    wbr_pairs pairs = {0};
    s->patience = 2;
    assert_fails(wbr_mesh_pairs(mesh, NULL, mesh, NULL, &pairs, &error), WBR_ERROR_CANCELLED,
                 "cancelled");
    assert_int_equal(pairs.count, 0);
    s->patience = SIZE_MAX;
    assert_ok(wbr_mesh_pairs(mesh, NULL, mesh, NULL, &pairs, &error));
    assert_int_equal(pairs.count, COPIES * COPIES);
    wbr_pairs_free(&pairs);
    wbr_mesh_destroy(mesh);
}

TEST(a_batch_can_be_cancelled_part_way)
{
    stopper *s = *state;
    wbr_mesh *mesh = blade(s->context, 0, 1);
    bool meet[POSES] = {false};
    s->patience = 2;
    assert_fails(wbr_mesh_intersects_batch(mesh, NULL, mesh, NULL, POSES, meet, &error),
                 WBR_ERROR_CANCELLED, "cancelled");
    assert_true(meet[0] && !meet[POSES - 1]);
    s->patience = SIZE_MAX;
    assert_ok(wbr_mesh_intersects_batch(mesh, NULL, mesh, NULL, POSES, meet, &error));
    assert_true(meet[POSES - 1]);
    wbr_mesh_destroy(mesh);
}

TEST(a_long_sweep_can_be_cancelled)
{
    stopper *s = *state;
    wbr_mesh *mesh = blade(s->context, 0, 1);
    wbr_mesh_impact impact;
    s->patience = 2;
    assert_fails(turn_together(mesh, 1e-9, &impact, &error), WBR_ERROR_CANCELLED, "cancelled");
    s->patience = SIZE_MAX;
    wbr_mesh_destroy(mesh);
}

// The tips move 4 m, by steps of about the gap: a hundred thousand steps, and then ten billion.
TEST(a_sweep_that_grazes_for_too_long_says_so)
{
    wbr_mesh *mesh = blade(NULL, 0, 1);
    wbr_mesh_impact impact;
    assert_ok(turn_together(mesh, 1e-4, &impact, &error));
    assert_true(impact.time == INFINITY);
    assert_fails(turn_together(mesh, 1e-9, &impact, &error), WBR_ERROR_LIMIT, "graze");
    wbr_mesh_destroy(mesh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cancelled_pairs_leave_an_empty_list_that_can_be_used_again),
        cmocka_unit_test(a_batch_can_be_cancelled_part_way),
        cmocka_unit_test(a_long_sweep_can_be_cancelled),
        cmocka_unit_test(a_sweep_that_grazes_for_too_long_says_so),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
