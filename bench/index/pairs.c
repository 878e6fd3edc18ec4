// Update and all pairs, per frame.
#include "ours.h"
#include "play.h"
#include "workloads.h"

#include <stdio.h>

static const char FCL[] = "FCL DynamicAABBTree";

static void note_bytes(const char *workload, const char *name, outcome ours, outcome fcl)
{
    bench_note("%s: %s holds %.0f bytes a box; FCL %.0f, and %zu more in each object", workload,
               name, ours.bytes, fcl.bytes - (double)fcl_object_size, fcl_object_size);
}

void run_pairs(const char *workload, scene_shape shape, size_t count)
{
    outcome ours = play(&our_broad_phase, WBR_INDEX_AUTO, shape, count);
    outcome fcl = agreeing(play(&fcl_broad_phase, FCL_REFIT, shape, count), &ours, FCL);
    if (shape == SCENE_RESTING)
        fcl = faster(fcl, play(&fcl_broad_phase, FCL_LISTED, shape, count), FCL);
    bench_row(workload, FCL, ours.seconds, fcl.seconds);
    bench_note("%s: %zu pairs", workload, ours.pairs);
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
