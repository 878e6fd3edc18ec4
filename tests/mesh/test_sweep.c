// The first time of contact, against closed forms and against sampling.
#include "mesh/motion.h"
#include "mesh/soup.h"

static wbr_mesh *box_mesh(vec3 low, vec3 high)
{
    soup all = {0};
    soup_add_box(&all, low, high);
    return soup_mesh(NULL, &all);
}

static wbr_pose turned(vec3 position, double angle)
{
    return (wbr_pose){position, {0, 0, sin(angle / 2), cos(angle / 2)}};
}

TEST(no_speed_tunnels_through_a_millimetre_wall)
{
    wbr_mesh *wall = box_mesh((vec3){0, -5, -5}, (vec3){0.001, 5, 5});
    wbr_mesh *bullet = box_mesh((vec3){-0.01, 0, 0}, (vec3){0, 0.005, 0.005});
    for (int power = 0; power < 10; power++) {
        double length = 2 * pow(10, power);
        wbr_motion flight = {turned((vec3){-1, 0, 0}, 0), turned((vec3){length - 1, 0, 0}, 0)};
        wbr_mesh_impact impact;
        assert_ok(wbr_mesh_sweep(bullet, &flight, wall, NULL, 1e-4, &impact, &error));
        assert_near(impact.time * length, 1 - 0.5e-4, 0.5e-4);
        assert_near(impact.gap.distance, 1 - impact.time * length, 1e-12);
    }
    wbr_mesh_destroy(wall);
    wbr_mesh_destroy(bullet);
}

TEST(a_turning_arm_strikes_a_post_that_both_ends_miss)
{
    wbr_mesh *arm = box_mesh((vec3){0, -0.001, 0}, (vec3){3, 0, 0.1});
    wbr_mesh *post = box_mesh((vec3){0.999, 1, -1}, (vec3){1, 1.001, 1});
    wbr_motion swing = {turned((vec3){0, 0, 0}, 0), turned((vec3){0, 0, 0}, 3)};
    wbr_mesh_impact impact;
    assert_ok(wbr_mesh_sweep(post, NULL, arm, &swing, 1e-9, &impact, &error));
    assert_near(impact.time * 3, PI / 4, 1e-9);

    // The shorter way to 4 radians is backward.
    swing.to = turned((vec3){0, 0, 0}, 4);
    assert_ok(wbr_mesh_sweep(post, NULL, arm, &swing, 1e-9, &impact, &error));
    assert_true(impact.time == INFINITY && impact.gap.triangle_a == WBR_NONE);
    wbr_mesh_destroy(arm);
    wbr_mesh_destroy(post);
}

TEST(spinning_along_just_above_a_floor_is_no_contact)
{
    wbr_mesh *floor = box_mesh((vec3){-1000, -1000, -1}, (vec3){1000, 1000, 0});
    wbr_mesh *crate = box_mesh((vec3){-1, -1, 0}, (vec3){1, 1, 1});
    wbr_motion glide = {turned((vec3){-900, 0, 1e-5}, 0), turned((vec3){900, 50, 1e-5}, 3)};
    wbr_mesh_impact impact;
    assert_ok(wbr_mesh_sweep(crate, &glide, floor, NULL, 1e-6, &impact, &error));
    assert_true(impact.time == INFINITY);
    glide.from.position.z = 0;
    assert_ok(wbr_mesh_sweep(crate, &glide, floor, NULL, 1e-6, &impact, &error));
    assert_true(impact.time == 0 && impact.gap.distance == 0);
    assert_fails(wbr_mesh_sweep(crate, &glide, floor, NULL, 0, &impact, &error), WBR_ERROR_ARGUMENT,
                 "above 0");
    assert_fails(wbr_mesh_sweep(crate, &glide, floor, NULL, 1e-15, &impact, &error),
                 WBR_ERROR_ARGUMENT, "finer");
    wbr_mesh_destroy(floor);
    wbr_mesh_destroy(crate);
}

static double distance_at(const wbr_mesh *mesh, const wbr_motion ends[2], double time)
{
    wbr_pose poses[2];
    for (int i = 0; i < 2; i++) {
        steady_motion motion;
        assert_ok(wbr_motion_start(&ends[i], &motion, &error));
        poses[i] = wbr_motion_pose(&motion, time);
        assert_near(v3_distance(wbr_pose_apply(&ends[i].to, (vec3){1, 2, 3}),
                                wbr_pose_apply((wbr_pose[]){wbr_motion_pose(&motion, 1 - 1e-12)},
                                               (vec3){1, 2, 3})),
                    0, 1e-10);
    }
    wbr_mesh_gap gap;
    assert_ok(wbr_mesh_distance(mesh, &poses[0], mesh, &poses[1], 0.01, &gap, &error));
    return gap.distance;
}

TEST(tumbling_bodies_do_not_touch_before_the_time_found)
{
    uint64_t seed = 9;
    soup all = {0};
    soup_add_random(&all, &seed, 80, 0.2, false);
    wbr_mesh *mesh = soup_mesh(NULL, &all);
    int struck = 0;
    for (int round = 0; round < 60; round++) {
        wbr_motion ends[2];
        for (int i = 0; i < 2; i++) {
            ends[i].from = pose_within(&seed, 3);
            ends[i].to = pose_within(&seed, 3);
        }
        wbr_mesh_impact impact;
        assert_ok(wbr_mesh_sweep(mesh, &ends[0], mesh, &ends[1], 1e-6, &impact, &error));
        for (int i = 0; i < 200 && impact.time > 0; i++)
            assert_true(distance_at(mesh, ends, min2(impact.time, 1) * i / 200) > 0);
        if (isinf(impact.time)) continue;
        assert_true(distance_at(mesh, ends, impact.time) <= 1e-6);
        struck++;
    }
    assert_in_range(struck, 10, 50);
    wbr_mesh_destroy(mesh);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_speed_tunnels_through_a_millimetre_wall),
        cmocka_unit_test(a_turning_arm_strikes_a_post_that_both_ends_miss),
        cmocka_unit_test(spinning_along_just_above_a_floor_is_no_contact),
        cmocka_unit_test(tumbling_bodies_do_not_touch_before_the_time_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
