// Update and all pairs, per frame. Each side plays the same frames, and the time is the mean over
// its best stretch of them, so that a frame which rebuilds a tree counts too.
#include "base/map.h"
#include "peers.h"
#include "workloads.h"

#include <malloc.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { WARM_UP = 2, STRETCHES = 3, TWO_THREADS = 16 };

static const char FCL[] = "FCL DynamicAABBTree";

typedef struct ours {
    wbr_context *context;
    wbr_index *index;
    wbr_pairs pairs;
} ours;

// `variant` is a kind, perhaps plus TWO_THREADS.
static void *our_create(const scene *scene, int variant)
{
    ours *state = bench_allocate(1, sizeof *state);
    wbr_context_options options = wbr_context_options_default();
    options.threads = variant >= TWO_THREADS ? 2 : 1;
    BENCH_OK(wbr_context_create(&options, &state->context, &error));
    state->index =
        build_index(state->context, variant % TWO_THREADS, 3, scene->boxes, scene->count);
    return state;
}

static void our_frame(void *data, const scene *scene)
{
    ours *state = data;
    BENCH_OK(wbr_index_update(state->index, scene->movers, scene->mover_boxes, scene->mover_count,
                              0, &error));
    BENCH_OK(wbr_index_pairs(state->index, &state->pairs, &error));
}

static size_t our_pairs(void *data, const wbr_pair **pairs)
{
    ours *state = data;
    *pairs = state->pairs.data;
    return state->pairs.count;
}

static void our_destroy(void *data)
{
    ours *state = data;
    wbr_pairs_free(&state->pairs);
    wbr_index_destroy(state->index);
    wbr_context_destroy(state->context);
    free(state);
}

static const broad_phase our_broad_phase = {our_create, our_frame, our_pairs, our_destroy};

typedef struct outcome {
    double seconds;
    double bytes;    // for each box, with the list of pairs
    size_t pairs;    // in the last frame
    uint64_t digest; // of the pairs of every frame, in any order
} outcome;

static double heap_in_use(void)
{
    struct mallinfo2 heap = mallinfo2();
    return (double)(heap.uordblks + heap.hblkhd);
}

static double play_frame(const broad_phase *side, void *state, scene *scene, outcome *outcome)
{
    scene_step(scene);
    double start = bench_seconds();
    side->frame(state, scene);
    double seconds = bench_seconds() - start;
    const wbr_pair *pairs;
    outcome->pairs = side->pairs(state, &pairs);
    outcome->digest = hash_mix(outcome->digest);
    for (size_t i = 0; i < outcome->pairs; i++) {
        uint64_t a = pairs[i].a, b = pairs[i].b;
        outcome->digest += hash_mix(a < b ? a << 32 | b : b << 32 | a);
    }
    return seconds;
}

static outcome play_once(const broad_phase *side, int variant, scene_shape shape, size_t count)
{
    scene scene = scene_create(shape, count);
    double heap = heap_in_use();
    void *state = side->create(&scene, variant);
    outcome outcome = {.seconds = INFINITY};
    int frames = count > 100000 ? 1 : 5;
    for (int i = 0; i < WARM_UP; i++) play_frame(side, state, &scene, &outcome);
    for (int stretch = 0; stretch < STRETCHES; stretch++) {
        double seconds = 0;
        for (int i = 0; i < frames; i++) seconds += play_frame(side, state, &scene, &outcome);
        outcome.seconds = fmin(outcome.seconds, seconds / frames);
    }
    outcome.bytes = (heap_in_use() - heap) / (double)count;
    side->destroy(state);
    scene_destroy(&scene);
    return outcome;
}

static outcome agreeing(outcome outcome, const struct outcome *other, const char *name)
{
    if (outcome.digest != other->digest)
        bench_fail("%s found other pairs: %zu against %zu in the last frame", name, outcome.pairs,
                   other->pairs);
    return outcome;
}

static outcome faster(outcome a, outcome b, const char *name)
{
    return agreeing(a, &b, name).seconds < b.seconds ? a : b;
}

// Every side gets at least a second, or one hiccup of the machine could span all of a fast one's
// frames.
static outcome play(const broad_phase *side, int variant, scene_shape shape, size_t count)
{
    double start = bench_seconds();
    outcome best = play_once(side, variant, shape, count);
    while (bench_seconds() - start < 1)
        best = faster(best, play_once(side, variant, shape, count), "a second run");
    return best;
}

static void note_bytes(const char *workload, const char *name, outcome ours, outcome fcl)
{
    bench_note("%s: %s holds %.0f bytes a box; FCL %.0f, and %zu more in each object", workload,
               name, ours.bytes, fcl.bytes - (double)fcl_object_size, fcl_object_size);
}

void run_pairs(const char *workload, scene_shape shape, size_t count)
{
    outcome ours = play(&our_broad_phase, WBR_INDEX_AUTO, shape, count);
    outcome shared = play(&our_broad_phase, WBR_INDEX_AUTO + TWO_THREADS, shape, count);
    outcome fcl = agreeing(play(&fcl_broad_phase, FCL_REFIT, shape, count), &ours, FCL);
    if (shape == SCENE_RESTING)
        fcl = faster(fcl, play(&fcl_broad_phase, FCL_LISTED, shape, count), FCL);
    bench_row(workload, FCL, ours.seconds, fcl.seconds);
    bench_note("%s: %zu pairs; two threads gain %.2f times", workload, ours.pairs,
               ours.seconds / agreeing(shared, &fcl, "two threads").seconds);
    note_bytes(workload, "auto", ours, fcl);
}

void run_pairs_by_kind(const char *workload, size_t count)
{
    outcome bvh = play(&our_broad_phase, WBR_INDEX_BVH, SCENE_UNIFORM, count);
    outcome fcl = agreeing(play(&fcl_broad_phase, FCL_REFIT, SCENE_UNIFORM, count), &bvh, FCL);
    bench_row(workload, FCL, bvh.seconds, fcl.seconds);
    outcome bullet = faster(play(&bullet_broad_phase, false, SCENE_UNIFORM, count),
                            play(&bullet_broad_phase, true, SCENE_UNIFORM, count), "Bullet");
    bench_row(workload, "Bullet btDbvtBroadphase", bvh.seconds,
              agreeing(bullet, &bvh, "Bullet").seconds);
    note_bytes(workload, "bvh", bvh, fcl);
    for (int kind = WBR_INDEX_BVH_MEDIAN; kind <= WBR_INDEX_SWEEP; kind++) {
        outcome other = play(&our_broad_phase, kind, SCENE_UNIFORM, count);
        char name[64];
        snprintf(name, sizeof name, "ourselves, %s", kind_name(kind));
        bench_row(workload, name, bvh.seconds, agreeing(other, &fcl, name).seconds);
        note_bytes(workload, kind_name(kind), other, fcl);
    }
}
