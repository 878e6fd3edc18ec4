// Which bodies touch, frame after frame. A frame's time covers handing over every pose and getting
// the contacts back. Each side plays the same frames several times, and its best play counts.
#include "fcl_world.h"
#include "harness.h"
#include "support/bodies.h"

#include <stdlib.h>

enum { PLAYS = 3, WARM_FRAMES = 3 };

// Bodies 1 across, which drift and turn in a closed cubic room and pass through each other.
typedef struct scene_plan {
    uint32_t bodies, frames;
    uint32_t cuts; // of each face
    double space;  // the room's volume for each body
    double speed;  // at most, on each axis: metres a frame, and twice as many radians
    bool round;    // the cube is blown up into a bumpy ball
} scene_plan;

typedef struct scene {
    scene_plan plan;
    vec3 *vertices;
    uint32_t *indices;
    wbr_triangles triangles;
    wbr_pose *poses; // frame by frame
} scene;

typedef struct play {
    double seconds; // for a frame
    uint64_t hash;  // of every frame's contacts, in any order
    double contacts, tested, skipped, witnessed;
} play;

static double bounced(double position, double speed, double wall)
{
    return fabs(position + speed) > wall ? -speed : speed;
}

static scene make_scene(scene_plan plan)
{
    scene s = {.plan = plan};
    s.vertices = bench_allocate(CUBE_VERTICES(plan.cuts), sizeof *s.vertices);
    s.indices = bench_allocate(3 * CUBE_TRIANGLES(plan.cuts), sizeof *s.indices);
    s.triangles = cut_cube(plan.cuts, s.vertices, s.indices);
    for (size_t i = 0; plan.round && i < s.triangles.vertex_count; i++)
        s.vertices[i] = onto_ball(s.vertices[i], 0.05);

    uint64_t seed = 1;
    double wall = cbrt(plan.space * plan.bodies) / 2;
    s.poses = bench_allocate((size_t)plan.bodies * plan.frames, sizeof *s.poses);
    for (size_t body = 0; body < plan.bodies; body++) {
        wbr_pose pose = pose_within(&seed, wall);
        vec3 drift = vector_within(&seed, plan.speed), spin = vector_within(&seed, 2 * plan.speed);
        for (size_t frame = 0; frame < plan.frames; frame++) {
            vec3 p = pose.position;
            drift = (vec3){bounced(p.x, drift.x, wall), bounced(p.y, drift.y, wall),
                           bounced(p.z, drift.z, wall)};
            s.poses[frame * plan.bodies + body] = pose = nudged(pose, drift, spin);
        }
    }
    return s;
}

static void free_scene(scene *s)
{
    free(s->vertices);
    free(s->indices);
    free(s->poses);
}

// Gives the frame's share in the means.
static double count_frame(play *p, const scene *s, size_t frame, double seconds,
                          const wbr_pair *contacts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t key = (uint64_t)frame << 48 | (uint64_t)contacts[i].a << 24 | contacts[i].b;
        p->hash += random_bits(&key);
    }
    double share = frame < WARM_FRAMES ? 0 : 1.0 / (s->plan.frames - WARM_FRAMES);
    p->seconds += share * seconds;
    p->contacts += share * (double)count;
    return share;
}

static play play_world(const scene *s, const wbr_shape *shape, bool cache)
{
    wbr_world_options options = wbr_world_options_default();
    options.cache = cache;
    wbr_world *world;
    BENCH_OK(wbr_world_create(NULL, &options, &world, &error));
    for (uint32_t i = 0, body; i < s->plan.bodies; i++) {
        wbr_body_options first = wbr_body_options_default();
        first.pose = s->poses[i];
        BENCH_OK(wbr_world_add(world, shape, &first, &body, &error));
    }
    play p = {0};
    for (size_t frame = 0, count = s->plan.bodies; frame < s->plan.frames; frame++) {
        const wbr_step *step;
        double start = bench_seconds();
        BENCH_OK(wbr_world_move_batch(world, NULL, &s->poses[frame * count], count, 0, &error));
        BENCH_OK(wbr_world_step(world, &step, &error));
        double seconds = bench_seconds() - start;
        double share = count_frame(&p, s, frame, seconds, step->contacts, step->contact_count);
        p.tested += share * (double)step->tested;
        p.skipped += share * (double)step->skipped;
        p.witnessed += share * (double)step->witnessed;
    }
    wbr_world_destroy(world);
    return p;
}

static play play_fcl(const scene *s)
{
    fcl_world *world = fcl_world_create(&s->triangles, s->poses, s->plan.bodies);
    play p = {0};
    for (size_t frame = 0, count; frame < s->plan.frames; frame++) {
        double start = bench_seconds();
        const wbr_pair *contacts = fcl_world_step(world, &s->poses[frame * s->plan.bodies], &count);
        count_frame(&p, s, frame, bench_seconds() - start, contacts, count);
    }
    fcl_world_destroy(world);
    return p;
}

typedef struct times {
    double cached, uncached, fcl;
} times;

// FCL plays PLAYS times. More `plays` are for comparing our own two sides, whose runs are short.
static times measure(scene_plan plan, int plays)
{
    scene s = make_scene(plan);
    wbr_mesh *mesh;
    wbr_shape *shape;
    BENCH_OK(wbr_mesh_create(NULL, &s.triangles, &mesh, &error));
    BENCH_OK(wbr_shape_create_mesh(NULL, mesh, &shape, &error));

    times best = {INFINITY, INFINITY, INFINITY};
    play ours = {0};
    for (int i = 0; i < plays; i++) {
        ours = play_world(&s, shape, true);
        play uncached = play_world(&s, shape, false);
        if (ours.hash != uncached.hash) bench_fail("the cache changed the contacts");
        best.cached = min2(best.cached, ours.seconds);
        best.uncached = min2(best.uncached, uncached.seconds);
        if (i >= PLAYS) continue;
        play fcl = play_fcl(&s);
        if (ours.hash != fcl.hash) bench_fail("FCL finds other contacts");
        best.fcl = min2(best.fcl, fcl.seconds);
    }
    bench_note("%u bodies, %zu triangles: %.4f ms a frame, %.4f without the cache, FCL %.4f (%.1f "
               "times); %.0f contacts, %.0f pairs tested, %.0f skipped, %.0f witnessed",
               plan.bodies, plan.bodies * s.triangles.triangle_count, 1e3 * best.cached,
               1e3 * best.uncached, 1e3 * best.fcl, best.fcl / best.cached, ours.contacts,
               ours.tested, ours.skipped, ours.witnessed);
    wbr_shape_destroy(shape);
    wbr_mesh_destroy(mesh);
    free_scene(&s);
    return best;
}

// Cubes of 12 triangles fill a tenth of the room.
static times measure_cubes(uint32_t triangles, uint32_t frames)
{
    return measure((scene_plan){triangles / 12, frames, 1, 10, 0.02, false}, PLAYS);
}

void bench_run(const bench_job *job)
{
    if (strcmp(job->workload, "world-cubes") == 0) {
        times best = measure_cubes(16500, 150);
        bench_row(job->workload, "FCL manager with mesh collide", best.cached, best.fcl);
        measure_cubes(1000, 1000);
        measure_cubes(10000, 100);
        measure_cubes(100000, 20);
        measure_cubes(1000000, 7);
    } else if (strcmp(job->workload, "world-coherence") == 0) {
        // The cubes have 12,288 triangles each, and are crowded and slow, so that contacts last.
        times best = measure((scene_plan){100, 100, 32, 3, 0.002, false}, 20);
        bench_row(job->workload, "ourselves, cache off", best.cached, best.uncached);
        bench_note("bumpy balls, where near misses cost more than contacts:");
        measure((scene_plan){100, 100, 32, 1.5, 0.002, true}, 10);
    } else {
        bench_fail("there is no workload %s", job->workload);
    }
}
