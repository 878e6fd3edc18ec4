// Batches, bad arguments, empty meshes, and running out of memory.
#include "mesh/soup.h"
#include "support/allocator.h"

enum { QUERIES = 700, POSES = 30 };

typedef struct fixture {
    allocation_count count;
    wbr_context *context;
    wbr_mesh *mesh;
} fixture;

static int set_up(void **state)
{
    static fixture f;
    soup all = {0};
    soup_add_octahedron(&all, 5);
    f.context = counting_context(&f.count, 3);
    f.mesh = soup_mesh(f.context, &all);
    *state = &f;
    return 0;
}

static int tear_down(void **state)
{
    fixture *f = *state;
    wbr_mesh_destroy(f->mesh);
    wbr_context_destroy(f->context);
    return f->count.live != 0;
}

static const wbr_mesh *mesh_of(void **state)
{
    return ((const fixture *)*state)->mesh;
}

TEST(batches_of_points_and_rays_match_single_calls)
{
    static vec3 points[QUERIES];
    static wbr_mesh_ray rays[QUERIES];
    static wbr_mesh_hit hits[QUERIES];
    static wbr_mesh_point closest[QUERIES];
    static wbr_side sides[QUERIES];
    const wbr_mesh *mesh = mesh_of(state);
    uint64_t seed = 12;
    for (int i = 0; i < QUERIES; i++) {
        points[i] = point_within(&seed, 1);
        rays[i] = (wbr_mesh_ray){points[i], point_within(&seed, 1), INFINITY};
    }
    assert_ok(wbr_mesh_raycast_batch(mesh, rays, QUERIES, hits, &error));
    assert_ok(wbr_mesh_closest_batch(mesh, points, QUERIES, 0.3, closest, &error));
    assert_ok(wbr_mesh_inside_batch(mesh, points, QUERIES, WBR_INSIDE_TOLERANT, sides, &error));
    for (int i = 0; i < QUERIES; i++) {
        wbr_mesh_hit hit;
        wbr_mesh_point near;
        assert_ok(wbr_mesh_raycast(mesh, &rays[i], &hit, &error));
        assert_ok(wbr_mesh_closest(mesh, points[i], 0.3, &near, &error));
        assert_memory_equal(&hit, &hits[i], sizeof hit);
        assert_true(near.triangle == closest[i].triangle && near.distance == closest[i].distance);
        double sum = fabs(points[i].x) + fabs(points[i].y) + fabs(points[i].z);
        assert_int_equal(sides[i], sum < 1 ? WBR_INSIDE : WBR_OUTSIDE);
    }
    rays[300].direction = rays[600].direction = (vec3){0, 0, 0};
    assert_fails(wbr_mesh_raycast_batch(mesh, rays, QUERIES, hits, &error), WBR_ERROR_ARGUMENT,
                 "query 300: the ray's direction is zero");
}

TEST(batches_of_boxes_match_single_calls)
{
    static wbr_bounds boxes[QUERIES];
    static wbr_triangle_list lists[QUERIES];
    static wbr_side sides[QUERIES];
    const wbr_mesh *mesh = mesh_of(state);
    uint64_t seed = 13;
    for (int i = 0; i < QUERIES; i++)
        boxes[i] = bounds_grown(bounds_with(bounds_empty(), point_within(&seed, 0.7)), 0.05);
    assert_ok(wbr_mesh_query_box_batch(mesh, boxes, QUERIES, lists, &error));
    assert_ok(wbr_mesh_box_inside_batch(mesh, boxes, QUERIES, WBR_INSIDE_CLOSED, sides, &error));
    for (int i = 0; i < QUERIES; i++) {
        size_t count = lists[i].count;
        wbr_side side;
        assert_ok(wbr_mesh_query_box(mesh, &boxes[i], &lists[i], &error));
        assert_ok(wbr_mesh_box_inside(mesh, &boxes[i], WBR_INSIDE_CLOSED, &side, &error));
        assert_true(lists[i].count == count && side == sides[i]);
        wbr_triangle_list_free(&lists[i]);
    }
}

TEST(batches_of_poses_match_single_calls)
{
    const wbr_mesh *mesh = mesh_of(state);
    wbr_pose poses[POSES];
    wbr_motion motions[POSES];
    uint64_t seed = 14;
    for (int i = 0; i < POSES; i++) {
        poses[i] = pose_within(&seed, 1.5);
        motions[i] = (wbr_motion){poses[i], wbr_pose_identity()};
    }
    bool meet[POSES];
    wbr_pairs pairs[POSES] = {0};
    wbr_mesh_gap gaps[POSES], gap;
    wbr_mesh_impact impacts[POSES], impact;
    assert_ok(wbr_mesh_intersects_batch(mesh, NULL, mesh, poses, POSES, meet, &error));
    assert_ok(wbr_mesh_pairs_batch(mesh, poses, mesh, NULL, POSES, pairs, &error));
    assert_ok(wbr_mesh_distance_batch(mesh, poses, mesh, NULL, POSES, INFINITY, gaps, &error));
    assert_ok(wbr_mesh_sweep_batch(mesh, NULL, mesh, motions, POSES, 1e-6, impacts, &error));
    for (int i = 0; i < POSES; i++) {
        assert_ok(wbr_mesh_distance(mesh, &poses[i], mesh, NULL, INFINITY, &gap, &error));
        assert_ok(wbr_mesh_sweep(mesh, NULL, mesh, &motions[i], 1e-6, &impact, &error));
        assert_memory_equal(&gap, &gaps[i], sizeof gap);
        assert_memory_equal(&impact, &impacts[i], sizeof impact);
        assert_int_equal(meet[i], gap.distance == 0);
        assert_int_equal(meet[i], pairs[i].count > 0);
        wbr_pairs_free(&pairs[i]);
    }
}

TEST(bad_queries_are_refused)
{
    const wbr_mesh *mesh = mesh_of(state);
    const vec3 zero = {0, 0, 0};
    wbr_mesh_point near;
    wbr_side side;
    bool meet;
    assert_fails(wbr_mesh_closest(NULL, zero, 1, &near, &error), WBR_ERROR_ARGUMENT, "NULL");
    assert_fails(wbr_mesh_closest(mesh, zero, NAN, &near, &error), WBR_ERROR_ARGUMENT, "limit");
    assert_fails(wbr_mesh_closest(mesh, (vec3){0, NAN, 0}, 1, &near, &error), WBR_ERROR_ARGUMENT,
                 "the point");
    assert_fails(
        wbr_mesh_box_inside(mesh, &(wbr_bounds){{0, 1, 0}, zero}, WBR_INSIDE_CLOSED, &side, &error),
        WBR_ERROR_ARGUMENT, "inverted");
    assert_fails(
        wbr_mesh_intersects(mesh, &(wbr_pose){.position = zero}, mesh, NULL, &meet, &error),
        WBR_ERROR_ARGUMENT, "rotation");
    assert_fails(wbr_mesh_intersects(mesh, NULL, mesh, &(wbr_pose){{INFINITY, 0, 0}, {0, 0, 0, 1}},
                                     &meet, &error),
                 WBR_ERROR_ARGUMENT, "position");
}

TEST(an_empty_mesh_meets_nothing)
{
    wbr_mesh *empty;
    assert_ok(wbr_mesh_create(NULL, &(wbr_triangles){0}, &empty, &error));
    const vec3 zero = {0, 0, 0};
    wbr_mesh_hit hit;
    wbr_mesh_point near;
    wbr_side side;
    assert_ok(wbr_mesh_raycast(empty, &(wbr_mesh_ray){zero, {1, 0, 0}, INFINITY}, &hit, &error));
    assert_ok(wbr_mesh_closest(empty, zero, INFINITY, &near, &error));
    assert_ok(wbr_mesh_inside(empty, zero, WBR_INSIDE_CLOSED, &side, &error));
    assert_true(hit.triangle == WBR_NONE && near.triangle == WBR_NONE && side == WBR_OUTSIDE);
    for (int order = 0; order < 3; order++) {
        const wbr_mesh *a = order == 0 ? mesh_of(state) : empty;
        const wbr_mesh *b = order == 1 ? mesh_of(state) : empty;
        bool meet;
        wbr_mesh_gap gap;
        wbr_mesh_impact impact;
        assert_ok(wbr_mesh_intersects(a, NULL, b, NULL, &meet, &error));
        assert_ok(wbr_mesh_distance(a, NULL, b, NULL, INFINITY, &gap, &error));
        assert_ok(wbr_mesh_sweep(a, NULL, b, NULL, 1e-3, &impact, &error));
        assert_true(!meet && gap.distance == INFINITY && impact.time == INFINITY);
    }
    wbr_mesh_destroy(empty);
}

static wbr_status build_and_list(wbr_context *context, void *data, wbr_error *error)
{
    wbr_mesh *mesh;
    wbr_triangle_list list = {0};
    wbr_pairs pairs = {0};
    wbr_status status = soup_create(context, data, &mesh, error);
    if (status == WBR_OK)
        status = wbr_mesh_query_box(mesh, &(wbr_bounds){{0, 0, 0}, {1, 1, 1}}, &list, error);
    if (status == WBR_OK) status = wbr_mesh_pairs(mesh, NULL, mesh, NULL, &pairs, error);
    wbr_triangle_list_free(&list);
    wbr_pairs_free(&pairs);
    wbr_mesh_destroy(mesh);
    return status;
}

TEST(any_allocation_may_fail)
{
    soup all = {0};
    soup_add_octahedron(&all, 2);
    fail_each_allocation(build_and_list, &all);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(batches_of_points_and_rays_match_single_calls),
        cmocka_unit_test(batches_of_boxes_match_single_calls),
        cmocka_unit_test(batches_of_poses_match_single_calls),
        cmocka_unit_test(bad_queries_are_refused),
        cmocka_unit_test(an_empty_mesh_meets_nothing),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
