// Worlds with and without the cache, against testing every pair afresh.
#include "support/bodies.h"
#include "support/check.h"

#include <wideberth/world.h>

#ifndef STEPS
#define STEPS 300
#endif

enum { BODIES = 36, SHAPES = 9, WORLDS = 3, CUTS = 5 };

typedef struct body {
    const wbr_shape *shape; // NULL while it is out of the worlds
    wbr_body_options options;
    vec3 drift, spin;
} body;

typedef struct scene {
    uint64_t seed;
    vec3 centre;
    vec3 cube[CUBE_VERTICES(CUTS)], ball[CUBE_VERTICES(CUTS)];
    uint32_t indices[3 * CUBE_TRIANGLES(CUTS)];
    wbr_mesh *meshes[3]; // rigid, deforming, and with a face missing
    wbr_shape *shapes[SHAPES];
    wbr_context *contexts[WORLDS];
    wbr_world *worlds[WORLDS];
    body bodies[BODIES];
    bool touched[BODIES][BODIES];
} scene;

static bool one_in(scene *s, unsigned chances)
{
    return random_bits(&s->seed) % chances == 0;
}

static void deform(scene *s)
{
    double bumps = random_between(&s->seed, 0, 0.25);
    for (int i = 0; i < CUBE_VERTICES(CUTS); i++) s->ball[i] = onto_ball(s->cube[i], bumps);
    assert_ok(wbr_mesh_refit(s->meshes[1], &s->ball->x, CUBE_VERTICES(CUTS), 0, &error));
}

static void make_shapes(scene *s)
{
    wbr_triangles triangles = cut_cube(CUTS, s->cube, s->indices);
    for (int i = 0; i < 3; i++) {
        if (i == 2) triangles.triangle_count -= 2 * CUTS * CUTS;
        assert_ok(wbr_mesh_create(NULL, &triangles, &s->meshes[i], &error));
    }
    wbr_shape **shape = s->shapes;
    assert_ok(wbr_shape_create_mesh(NULL, s->meshes[0], shape++, &error));
    assert_ok(wbr_shape_create_mesh(NULL, s->meshes[1], shape++, &error));
    assert_ok(wbr_shape_create_solid_mesh(NULL, s->meshes[1], WBR_INSIDE_CLOSED, shape++, &error));
    assert_ok(wbr_shape_create_solid_mesh(NULL, s->meshes[2], WBR_INSIDE_CLOSED, shape++, &error));
    assert_ok(wbr_shape_create_sphere(NULL, 0.15, shape++, &error));
    assert_ok(wbr_shape_create_box(NULL, (vec3){0.6, 0.2, 0.01}, shape++, &error));
    assert_ok(wbr_shape_create_capsule(NULL, 0.1, 0.8, shape++, &error));
    assert_ok(wbr_shape_create_cylinder(NULL, 0.4, 0.2, shape++, &error));
    assert_ok(wbr_shape_create_hull(NULL, &s->cube->x, 50, 0, shape, &error));
    deform(s);
}

static void teleport(scene *s, body *b)
{
    b->options.pose = pose_within(&s->seed, 1.4);
    b->options.pose.position = v3_add(b->options.pose.position, s->centre);
    b->drift = vector_within(&s->seed, one_in(s, 4) ? 0 : 0.01);
    b->spin = vector_within(&s->seed, one_in(s, 4) ? 0 : 0.02);
}

static void add_body(scene *s)
{
    body b = {s->shapes[random_bits(&s->seed) % SHAPES], .options = wbr_body_options_default()};
    teleport(s, &b);
    if (one_in(s, 5)) b.options.kind = WBR_BODY_STATIC;
    uint32_t ids[WORLDS];
    for (int w = 0; w < WORLDS; w++) {
        assert_ok(wbr_world_add(s->worlds[w], b.shape, &b.options, &ids[w], &error));
        assert_int_equal(ids[w], ids[0]);
    }
    assert_true(ids[0] < BODIES && !s->bodies[ids[0]].shape);
    s->bodies[ids[0]] = b;
}

static void change_body(scene *s, uint32_t id)
{
    body *b = &s->bodies[id];
    wbr_body_options *o = &b->options;
    if (o->kind == WBR_BODY_MOVING) o->pose = nudged(o->pose, b->drift, b->spin);
    if (one_in(s, 100)) teleport(s, b);
    if (one_in(s, 200)) o->groups = 1 + random_bits(&s->seed) % 3;
    if (one_in(s, 200)) o->mask = 1 + random_bits(&s->seed) % 3;
    if (one_in(s, 300)) b->shape = NULL;
    for (int w = 0; w < WORLDS; w++) {
        assert_ok(wbr_world_move(s->worlds[w], id, &o->pose, &error));
        assert_ok(wbr_world_set_filter(s->worlds[w], id, o->groups, o->mask, &error));
        if (!b->shape) assert_ok(wbr_world_remove(s->worlds[w], id, &error));
    }
}

static bool touch(const body *a, const body *b)
{
    const wbr_body_options *p = &a->options, *q = &b->options;
    if (!a->shape || !b->shape || !(p->groups & q->mask) || !(q->groups & p->mask)) return false;
    if (p->kind == WBR_BODY_STATIC && q->kind == WBR_BODY_STATIC) return false;
    bool hit;
    assert_ok(wbr_shape_intersects(a->shape, &p->pose, b->shape, &q->pose, &hit, &error));
    return hit;
}

typedef struct list {
    wbr_pair pairs[BODIES * BODIES / 2];
    size_t count;
} list;

static void assert_list(const list *expected, const wbr_pair *pairs, size_t count)
{
    assert_int_equal(count, expected->count);
    if (count) assert_memory_equal(pairs, expected->pairs, count * sizeof *pairs);
}

// Adds the first world's counts to `sum`.
static void step_and_compare(scene *s, wbr_step *sum)
{
    list lists[4] = {0}; // by whether a pair touched and whether it touches; contacts in the first
    for (uint32_t a = 0; a < BODIES; a++) {
        for (uint32_t b = a + 1; b < BODIES; b++) {
            bool now = touch(&s->bodies[a], &s->bodies[b]);
            list *event = &lists[2 * s->touched[a][b] + now];
            if (event != lists) event->pairs[event->count++] = (wbr_pair){a, b};
            if (now) lists->pairs[lists->count++] = (wbr_pair){a, b};
            s->touched[a][b] = now;
        }
    }
    for (int w = 0; w < WORLDS; w++) {
        const wbr_step *step;
        assert_ok(wbr_world_step(s->worlds[w], &step, &error));
        assert_list(&lists[0], step->contacts, step->contact_count);
        assert_list(&lists[1], step->begun, step->begun_count);
        assert_list(&lists[2], step->ended, step->ended_count);
        assert_list(&lists[3], step->persisting, step->persisting_count);
        if (w == 1) assert_int_equal(step->skipped + step->witnessed, 0);
        if (w > 0) continue;
        sum->skipped += step->skipped;
        sum->witnessed += step->witnessed;
        sum->ended_count += step->ended_count;
    }
}

// The second world has no cache, and the third has threads and another index.
static void make_worlds(scene *s)
{
    for (int w = 0; w < WORLDS; w++) {
        wbr_context_options threads = wbr_context_options_default();
        threads.threads = w == 2 ? 3 : 1;
        threads.isa = w == 2 ? WBR_ISA_PLAIN : WBR_ISA_AUTO;
        wbr_world_options options = wbr_world_options_default();
        options.cache = w != 1;
        options.index = w == 2 ? WBR_INDEX_BVH : WBR_INDEX_AUTO;
        assert_ok(wbr_context_create(&threads, &s->contexts[w], &error));
        assert_ok(wbr_world_create(s->contexts[w], &options, &s->worlds[w], &error));
    }
}

static void run_scene(uint64_t seed, vec3 centre)
{
    scene s = {.seed = seed, .centre = centre};
    make_shapes(&s);
    make_worlds(&s);
    wbr_step sum = {0};
    for (int step = 0; step < STEPS; step++) {
        int missing = 0;
        for (uint32_t id = 0; id < BODIES; id++) missing += !s.bodies[id].shape;
        for (uint32_t id = 0; id < BODIES; id++)
            if (s.bodies[id].shape) change_body(&s, id);
        while (missing--) add_body(&s);
        if (one_in(&s, 25)) deform(&s);
        step_and_compare(&s, &sum);
    }
    assert_true(sum.skipped > 10 * STEPS && sum.witnessed > 5 * STEPS && sum.ended_count > STEPS);

    for (int w = 0; w < WORLDS; w++) {
        wbr_world_destroy(s.worlds[w]);
        wbr_context_destroy(s.contexts[w]);
    }
    for (int i = 0; i < SHAPES; i++) wbr_shape_destroy(s.shapes[i]);
    for (int i = 0; i < 3; i++) wbr_mesh_destroy(s.meshes[i]);
}

TEST(the_cache_changes_no_answer_through_teleports_and_deformation)
{
    run_scene(1, (vec3){0, 0, 0});
}

TEST(nor_does_it_at_map_coordinates)
{
    run_scene(2, (vec3){500000, 4000000, -30});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cache_changes_no_answer_through_teleports_and_deformation),
        cmocka_unit_test(nor_does_it_at_map_coordinates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
