// A step: each pair is handed what it knew, tested, and compared with the step before.
#include "world/world.h"

#include "base/bits.h"
#include "base/context.h"
#include "base/parallel.h"

enum { PAIRS_PER_TASK = 128 };

static wbr_status recall_pairs(wbr_world *world, wbr_error *error)
{
    TRY(ARRAY_RESIZE(world->context, world->next_pairs, world->keys.count, error));
    const memory_array *last = &world->pairs;
    for (size_t i = 0, at = 0; i < world->keys.count; i++) {
        uint64_t key = world->keys.data[i];
        while (at < last->count && pair_key(last->data[at].bodies) < key) at++;
        if (at < last->count && pair_key(last->data[at].bodies) == key)
            world->next_pairs.data[i] = last->data[at++];
        else
            world->next_pairs.data[i] = (pair_memory){.bodies = {key >> 32, (uint32_t)key}};
    }
    return WBR_OK;
}

static wbr_status test_some(void *data, size_t task, uint32_t worker, wbr_error *error)
{
    (void)worker, (void)error;
    const wbr_world *world = data;
    const world_body *bodies = world->bodies.data;
    pair_memory *pairs = &world->next_pairs.data[task * PAIRS_PER_TASK];
    size_t count = world->next_pairs.count - task * PAIRS_PER_TASK;
    if (count > PAIRS_PER_TASK) count = PAIRS_PER_TASK;

    // A loop of its own with no branch, so that the bodies come from memory side by side.
    double motions[PAIRS_PER_TASK];
    for (size_t i = 0; i < count; i++) {
        const world_body *a = &bodies[pairs[i].bodies.a], *b = &bodies[pairs[i].bodies.b];
        motions[i] = v3_distance(a->shift, b->shift) + a->moved + b->moved;
        PREFETCH(&b->placed);
        PREFETCH(&b->placed.place.m[2]);
    }
    for (size_t i = 0; i < count; i++) {
        wbr_pair pair = pairs[i].bodies;
        if (!world->cache) pairs[i] = (pair_memory){.bodies = pair};
        wbr_contact_update(&pairs[i], &bodies[pair.a].placed, &bodies[pair.b].placed, motions[i]);
    }
    return WBR_OK;
}

static void append(pair_array *list, wbr_pair pair)
{
    list->data[list->count++] = pair;
}

// `contacts` holds those of the last step, and `next_pairs` the answers of this one.
static wbr_status list_events(wbr_world *world, wbr_error *error)
{
    size_t count = world->next_pairs.count;
    const pair_array *last = &world->contacts;
    TRY(ARRAY_RESERVE(world->context, world->begun, count, error));
    TRY(ARRAY_RESERVE(world->context, world->persisting, count, error));
    TRY(ARRAY_RESERVE(world->context, world->ended, last->count, error));
    world->begun.count = world->persisting.count = world->ended.count = 0;

    size_t at = 0;
    for (size_t i = 0; i < count; i++) {
        if (!world->next_pairs.data[i].touching) continue;
        wbr_pair pair = world->next_pairs.data[i].bodies;
        while (at < last->count && pair_key(last->data[at]) < pair_key(pair))
            append(&world->ended, last->data[at++]);
        bool touched = at < last->count && pair_key(last->data[at]) == pair_key(pair);
        append(touched ? &world->persisting : &world->begun, pair);
        at += touched;
    }
    while (at < last->count) append(&world->ended, last->data[at++]);
    return WBR_OK;
}

static void list_contacts(wbr_world *world)
{
    size_t count = 0, skipped = 0, witnessed = 0;
    for (size_t i = 0; i < world->next_pairs.count; i++) {
        const pair_memory *pair = &world->next_pairs.data[i];
        world->contacts.data[count] = pair->bodies;
        count += pair->touching;
        skipped += pair->settled == BY_SKIPPING;
        witnessed += pair->settled == BY_WITNESS;
    }
    world->contacts.count = count;
    world->step = (wbr_step){.contacts = world->contacts.data,
                             .contact_count = count,
                             .begun = world->begun.data,
                             .begun_count = world->begun.count,
                             .persisting = world->persisting.data,
                             .persisting_count = world->persisting.count,
                             .ended = world->ended.data,
                             .ended_count = world->ended.count,
                             .tested = world->next_pairs.count,
                             .skipped = skipped,
                             .witnessed = witnessed};
}

// Until this, nothing has changed that a second try at the step would need.
static void commit(wbr_world *world)
{
    list_contacts(world);
    memory_array spare = world->pairs;
    world->pairs = world->next_pairs;
    world->next_pairs = spare;

    for (size_t i = 0; i < world->changed.count; i++) {
        uint32_t id = world->changed.data[i];
        world->bodies.data[id].moved = 0;
        world->bodies.data[id].shift = (vec3){0, 0, 0};
        if (!world->bodies.data[id].placed.shape) world->unused.data[world->unused.count++] = id;
    }
    world->changed.count = 0;
}

wbr_status wbr_world_step(wbr_world *world, const wbr_step **step, wbr_error *error)
{
    if (!world || !step)
        return FAIL(error, WBR_ERROR_ARGUMENT, "the world or the place for its step is NULL");
    *step = NULL;
    TRY(wbr_check_cancelled(world->context, error));
    TRY(wbr_world_broad_phase(world, error));
    TRY(recall_pairs(world, error));
    size_t count = world->next_pairs.count, tasks = (count + PAIRS_PER_TASK - 1) / PAIRS_PER_TASK;
    TRY(wbr_parallel_for(world->context, NULL, tasks, test_some, world, error));
    TRY(list_events(world, error));
    TRY(ARRAY_RESERVE(world->context, world->contacts, count, error));
    commit(world);
    *step = &world->step;
    return WBR_OK;
}
