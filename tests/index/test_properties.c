// Every kind of index takes the same random edits, and must answer as a loop over the boxes does.
#include "base/sort.h"
#include "scenes.h"
#include "support/check.h"

enum { ROOM = 1400, KINDS = WBR_INDEX_SWEEP + 1, QUERIES = 6, MOST_PAIRS = ROOM * ROOM };

typedef struct trial {
    scene scene;
    uint32_t dimensions;
    uint64_t seed;
    int round;
    wbr_index *indexes[KINDS]; // NULL where the kind does not fit
    float boxes[ROOM][6];
    bool live[ROOM];
    wbr_pairs pairs;
    wbr_hits hits;
    uint64_t expected[MOST_PAIRS], found[MOST_PAIRS], scratch[MOST_PAIRS];
} trial;

// Declares `kind`.
#define EACH_KIND(trial)                                                                           \
    for (int kind = 0; kind < KINDS; kind++)                                                       \
        if ((trial)->indexes[kind])

static void require(const trial *trial, int kind, const char *what, bool holds)
{
    if (!holds)
        fail_msg("%s: kind %d, scene %d, %uD, round %d", what, kind, (int)trial->scene,
                 trial->dimensions, trial->round);
}

static uint32_t below(trial *trial, uint32_t limit)
{
    return (uint32_t)((random_bits(&trial->seed) >> 32) * limit >> 32);
}

static bool overlap(const float *a, const float *b, uint32_t dimensions)
{
    for (uint32_t axis = 0; axis < dimensions; axis++)
        if (a[axis] > b[dimensions + axis] || b[axis] > a[dimensions + axis]) return false;
    return true;
}

static double gap_squared(const float *point, const float *box, uint32_t dimensions)
{
    double sum = 0;
    for (uint32_t axis = 0; axis < dimensions; axis++) {
        double at = point[axis], gap = fmax(fmax(box[axis] - at, at - box[dimensions + axis]), 0);
        sum += gap * gap;
    }
    return sum;
}

// NaN for a miss.
static double ray_entry(const float *ray, const float *box, uint32_t dimensions)
{
    double enter = 0, leave = INFINITY;
    for (uint32_t axis = 0; axis < dimensions; axis++) {
        double at = ray[axis], step = ray[dimensions + axis];
        double low = box[axis] - at, high = box[dimensions + axis] - at;
        if (step == 0 && (low > 0 || high < 0)) return NAN;
        if (step == 0) continue;
        enter = fmax(enter, fmin(low / step, high / step));
        leave = fmin(leave, fmax(low / step, high / step));
    }
    return enter <= leave ? enter : NAN;
}

static bool same_set(trial *trial, size_t found, size_t expected)
{
    wbr_sort_u64(trial->found, trial->scratch, found, 0);
    return found == expected && memcmp(trial->found, trial->expected, found * 8) == 0;
}

static bool pairs_match(trial *trial, size_t expected)
{
    for (size_t i = 0; i < trial->pairs.count && i < MOST_PAIRS; i++)
        trial->found[i] = (uint64_t)trial->pairs.data[i].a << 32 | trial->pairs.data[i].b;
    return trial->pairs.count == expected && same_set(trial, expected, expected);
}

static size_t expect_pairs(trial *trial, bool both_ways)
{
    size_t count = 0;
    for (uint32_t a = 0; a < ROOM; a++)
        for (uint32_t b = both_ways ? 0 : a + 1; trial->live[a] && b < ROOM; b++)
            if (trial->live[b] && overlap(trial->boxes[a], trial->boxes[b], trial->dimensions))
                trial->expected[count++] = (uint64_t)a << 32 | b;
    return count;
}

static void check_pairs(trial *trial)
{
    size_t expected = expect_pairs(trial, false);
    EACH_KIND(trial)
    {
        if (kind == WBR_INDEX_BRUTE && trial->round % 8 != 0) continue;
        assert_ok(wbr_index_pairs(trial->indexes[kind], &trial->pairs, &error));
        require(trial, kind, "pairs", pairs_match(trial, expected));
    }
}

static void check_pairs_between(trial *trial)
{
    size_t expected = expect_pairs(trial, true);
    EACH_KIND(trial)
    {
        assert_ok(wbr_index_pairs_between(trial->indexes[WBR_INDEX_GRID], trial->indexes[kind],
                                          &trial->pairs, &error));
        require(trial, kind, "pairs between", pairs_match(trial, expected));
    }
}

static bool hits_match(trial *trial, size_t expected)
{
    for (size_t i = 0; i < trial->hits.count; i++) trial->found[i] = trial->hits.handles[i];
    return same_set(trial, trial->hits.count, expected);
}

static void check_box(trial *trial, const float *box)
{
    size_t expected = 0;
    for (uint32_t i = 0; i < ROOM; i++)
        if (trial->live[i] && overlap(box, trial->boxes[i], trial->dimensions))
            trial->expected[expected++] = i;
    EACH_KIND(trial)
    {
        assert_ok(wbr_index_query_box(trial->indexes[kind], box, &trial->hits, &error));
        require(trial, kind, "box", hits_match(trial, expected));
    }
}

static void check_radius(trial *trial, const float *point, float radius)
{
    size_t expected = 0;
    for (uint32_t i = 0; i < ROOM; i++)
        if (trial->live[i] &&
            gap_squared(point, trial->boxes[i], trial->dimensions) <= (double)radius * radius)
            trial->expected[expected++] = i;
    EACH_KIND(trial)
    {
        assert_ok(
            wbr_index_query_radius(trial->indexes[kind], point, radius, &trial->hits, &error));
        require(trial, kind, "radius", hits_match(trial, expected));
    }
}

typedef struct ranked {
    double distance;
    uint32_t handle;
} ranked;

static int compare_ranked(const void *first, const void *second)
{
    const ranked *a = first, *b = second;
    if (a->distance != b->distance) return a->distance < b->distance ? -1 : 1;
    return a->handle < b->handle ? -1 : 1;
}

static void check_ranked(trial *trial, const float *query, bool ray, float length, uint32_t most)
{
    ranked expected[ROOM];
    size_t count = 0;
    for (uint32_t i = 0; i < ROOM; i++) {
        double distance =
            (ray ? ray_entry : gap_squared)(query, trial->boxes[i], trial->dimensions);
        if (trial->live[i] && distance <= length) expected[count++] = (ranked){distance, i};
    }
    qsort(expected, count, sizeof *expected, compare_ranked);
    wbr_hits *hits = &trial->hits;
    EACH_KIND(trial)
    {
        const wbr_index *index = trial->indexes[kind];
        assert_ok(ray ? wbr_index_query_ray(index, query, length, most, hits, &error)
                      : wbr_index_query_nearest(index, query, most, hits, &error));
        bool same = hits->count == (count < most ? count : most);
        for (size_t i = 0; same && i < hits->count; i++)
            same = hits->handles[i] == expected[i].handle &&
                   hits->distances[i] == (ray ? expected[i].distance : sqrt(expected[i].distance));
        require(trial, kind, ray ? "ray" : "nearest", same);
    }
}

// Queries are drawn from the scene too, and aimed at corners of its boxes, so that they graze.
static void check_queries(trial *trial)
{
    static const uint32_t mosts[] = {0, 1, 1, 3, 10, 16, 17, 64, 65, 200, WBR_NONE};
    uint32_t dimensions = trial->dimensions, most = mosts[below(trial, 11)];
    float box[6], ray[6];
    draw_box(below(trial, 8) ? trial->scene : SCENE_EVERY_SCALE, dimensions, &trial->seed, box);
    const float *target = trial->boxes[below(trial, 200)];
    bool moves = false;
    for (uint32_t axis = 0; axis < dimensions; axis++) {
        float step = target[axis] - box[axis];
        ray[axis] = box[axis];
        ray[dimensions + axis] = isfinite(step) && below(trial, 8) ? step : 0;
        moves |= ray[dimensions + axis] != 0;
    }
    if (!moves) ray[dimensions] = -1;
    check_box(trial, box);
    check_radius(trial, box, (float)fmin(sqrt(gap_squared(box, target, dimensions)), 3e38));
    check_ranked(trial, box, false, INFINITY, most);
    check_ranked(trial, ray, true, below(trial, 2) ? INFINITY : 1, most);
    box[below(trial, dimensions)] = -INFINITY;
    box[dimensions + below(trial, dimensions)] = INFINITY;
    check_box(trial, box);
}

static void insert(trial *trial)
{
    float box[6] = {0};
    draw_box(trial->scene, trial->dimensions, &trial->seed, box);
    uint32_t handle = 0;
    EACH_KIND(trial) assert_ok(wbr_index_insert(trial->indexes[kind], box, &handle, &error));
    assert_true(handle < ROOM && !trial->live[handle]);
    memcpy(trial->boxes[handle], box, sizeof box);
    trial->live[handle] = true;
}

static void remove_box(trial *trial, uint32_t handle)
{
    EACH_KIND(trial) assert_ok(wbr_index_remove(trial->indexes[kind], handle, &error));
    trial->live[handle] = false;
}

// A short step, or a jump to anywhere.
static void displace(trial *trial, float *box, bool jump)
{
    if (jump) draw_box(trial->scene, trial->dimensions, &trial->seed, box);
    for (uint32_t axis = 0; !jump && axis < trial->dimensions; axis++) {
        float *low = &box[axis], *high = &box[trial->dimensions + axis];
        float step = (*high - *low) * (float)random_between(&trial->seed, -0.5, 0.5);
        if (!isfinite(*low + step) || !isfinite(*high + step)) continue;
        *low += step;
        *high += step;
    }
}

static void update(trial *trial, uint32_t one_in, bool jump)
{
    static float boxes[ROOM][6];
    uint32_t handles[ROOM], count = 0;
    for (uint32_t i = 0; i < ROOM; i++) {
        if (!trial->live[i] || below(trial, one_in)) continue;
        displace(trial, trial->boxes[i], jump);
        memcpy(boxes[count], trial->boxes[i], sizeof boxes[0]);
        handles[count++] = i;
    }
    EACH_KIND(trial)
    assert_ok(wbr_index_move_batch(trial->indexes[kind], handles, boxes[0], count, sizeof boxes[0],
                                   &error));
}

static void edit_singly(trial *trial, uint32_t edits, uint32_t removals_in_8)
{
    for (uint32_t i = 0; i < edits; i++) {
        uint32_t handle = below(trial, ROOM);
        if (!trial->live[handle]) {
            if (below(trial, 8) >= removals_in_8) insert(trial);
        } else if (below(trial, 8) < removals_in_8) {
            remove_box(trial, handle);
        } else {
            displace(trial, trial->boxes[handle], below(trial, 2));
            EACH_KIND(trial)
            assert_ok(wbr_index_move(trial->indexes[kind], handle, trial->boxes[handle], &error));
        }
    }
}

static void build(trial *trial, uint32_t count)
{
    for (uint32_t i = 0; i < ROOM; i++) {
        draw_box(trial->scene, trial->dimensions, &trial->seed, trial->boxes[i]);
        trial->live[i] = i < count;
    }
    EACH_KIND(trial)
    assert_ok(wbr_index_build(trial->indexes[kind], trial->boxes[0], count, sizeof trial->boxes[0],
                              &error));
}

static void edit(trial *trial)
{
    switch (below(trial, 12)) {
    case 0: update(trial, 1, below(trial, 4) == 0); break;
    case 1: update(trial, 30, true); break;
    case 2: edit_singly(trial, 2 * ROOM, 8); break;
    case 3: edit_singly(trial, 300, 0); break;
    case 4: edit_singly(trial, 300, 6); break;
    default: edit_singly(trial, 25, 2); break;
    }
}

// In the mixed trial the scene changes as it goes, so that roots must grow, move and shrink.
static void run_trial(scene scene, uint32_t dimensions, uint32_t count, int rounds)
{
    static trial state;
    trial *trial = &state;
    trial->scene = scene == SCENE_COUNT ? SCENE_SCATTERED : scene;
    trial->dimensions = dimensions;
    trial->seed = scene * 1000 + dimensions * 100 + count;
    wbr_context *context = make_context((wbr_isa)(scene % 3), 1);
    for (int kind = 0; kind < KINDS; kind++)
        trial->indexes[kind] =
            kind_fits(kind, dimensions) ? make_index(context, kind, dimensions) : NULL;
    build(trial, count);
    for (trial->round = 0; trial->round < rounds; trial->round++) {
        check_pairs(trial);
        if (trial->round % 16 == 7) check_pairs_between(trial);
        for (int i = 0; i < QUERIES; i++) check_queries(trial);
        if (scene == SCENE_COUNT && below(trial, 4) == 0) trial->scene = below(trial, SCENE_COUNT);
        edit(trial);
    }
    EACH_KIND(trial) wbr_index_destroy(trial->indexes[kind]);
    wbr_pairs_free(&trial->pairs);
    wbr_hits_free(&trial->hits);
    wbr_context_destroy(context);
}

TEST(each_kind_matches_brute_force_through_edits)
{
    for (int scene = 0; scene < SCENE_COUNT; scene++)
        for (uint32_t dimensions = 2; dimensions <= 3; dimensions++)
            run_trial(scene, dimensions, scene == SCENE_IDENTICAL ? 150 : 900, 12);
}

TEST(each_kind_follows_a_scene_that_starts_empty_and_changes_scale)
{
    for (uint32_t dimensions = 2; dimensions <= 3; dimensions++)
        run_trial(SCENE_COUNT, dimensions, 0, 120);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_matches_brute_force_through_edits),
        cmocka_unit_test(each_kind_follows_a_scene_that_starts_empty_and_changes_scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
