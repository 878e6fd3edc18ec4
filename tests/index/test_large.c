// Scenes that are large enough to be cut into slabs and shared among threads.
#include "base/map.h"
#include "scenes.h"
#include "support/allocator.h"
#include "support/check.h"

enum { MANY = 100000, SOME = 9000, QUERIES = 700 };

static float boxes[MANY * 6];

// Copies of a scene side by side, with boxes across the seams.
static void draw_tiled(scene scene, uint32_t dimensions, size_t count)
{
    uint64_t seed = scene + count;
    for (size_t i = 0; i < count; i++) {
        float *box = boxes + i * 2 * dimensions;
        draw_box(scene, dimensions, &seed, box);
        for (uint32_t axis = 0; axis < dimensions; axis++) {
            float shift = 16 * (float)(random_bits(&seed) % (dimensions == 2 ? 8 : 2));
            box[axis] += shift;
            box[dimensions + axis] += shift;
        }
    }
}

static wbr_index *index_of(wbr_context *context, int kind, uint32_t dimensions, size_t count)
{
    wbr_index *index = make_index(context, kind, dimensions);
    assert_ok(wbr_index_build(index, boxes, count, 0, &error));
    return index;
}

// The same for the same pairs in any order, and different if one is lost or repeated.
static uint64_t sum_pairs(const wbr_pairs *pairs)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < pairs->count; i++)
        sum += hash_mix((uint64_t)pairs->data[i].a << 32 | pairs->data[i].b);
    return sum;
}

static uint64_t sum_by_brute_force(uint32_t dimensions, size_t count)
{
    uint64_t sum = 0;
    for (uint64_t i = 0; i < count; i++) {
        for (uint64_t j = i + 1; j < count; j++) {
            const float *a = boxes + i * 2 * dimensions, *b = boxes + j * 2 * dimensions;
            uint32_t axis = 0;
            while (axis < dimensions &&
                   ((a[axis] <= b[dimensions + axis]) & (b[axis] <= a[dimensions + axis])))
                axis++;
            if (axis == dimensions) sum += hash_mix(i << 32 | j);
        }
    }
    return sum;
}

static void check_every_kind(uint32_t dimensions, size_t count, uint64_t expected)
{
    wbr_pairs pairs = {0};
    for (int kind = 0; kind <= WBR_INDEX_SWEEP; kind++) {
        if (kind == WBR_INDEX_BRUTE || !kind_fits(kind, dimensions)) continue;
        wbr_index *index = index_of(NULL, kind, dimensions, count);
        assert_ok(wbr_index_pairs(index, &pairs, &error));
        if (sum_pairs(&pairs) != expected) fail_msg("kind %d in %uD", kind, dimensions);
        wbr_index_destroy(index);
    }
    wbr_pairs_free(&pairs);
}

TEST(pairs_across_slabs_and_columns_are_found_once)
{
    for (int scene = 0; scene < SCENE_COUNT; scene++) {
        uint32_t dimensions = scene % 3 == 2 ? 2 : 3;
        draw_tiled(scene, dimensions, SOME / 2);
        check_every_kind(dimensions, SOME / 2, sum_by_brute_force(dimensions, SOME / 2));
    }
}

TEST(clusters_far_apart_lose_no_pairs)
{
    draw_tiled(SCENE_SCATTERED, 3, SOME);
    for (size_t i = 0; i < SOME * 6; i++)
        boxes[i] += 3e5F * (float)(hash_mix(i / 6 * 3 + i % 3) % 2);
    check_every_kind(3, SOME, sum_by_brute_force(3, SOME));
}

// Each unit cube touches its 26 neighbours, which lie exactly on every cut.
TEST(a_block_of_touching_cubes_has_the_pairs_that_arithmetic_gives)
{
    enum { SIDE = 33, CUBES = SIDE * SIDE * SIDE, ROW = 3 * SIDE - 2 };
    for (int i = 0; i < CUBES; i++) {
        int at[3] = {i % SIDE, i / SIDE % SIDE, i / SIDE / SIDE};
        for (int k = 0; k < 6; k++) boxes[6 * i + k] = (float)(at[k % 3] - 16 + (k >= 3));
    }
    wbr_index *index = index_of(NULL, WBR_INDEX_AUTO, 3, CUBES);
    wbr_pairs pairs = {0};
    assert_ok(wbr_index_pairs(index, &pairs, &error));
    assert_int_equal(pairs.count, (ROW * ROW * ROW - CUBES) / 2);
    check_every_kind(3, CUBES, sum_pairs(&pairs));
    wbr_pairs_free(&pairs);
    wbr_index_destroy(index);
}

static void check_identical(const wbr_index *index, size_t count, uint32_t least_handle)
{
    const float ray[6] = {-3.25F, -3.25F, 0, 0, 0, -1};
    wbr_hits hits = {0};
    assert_ok(wbr_index_query_box(index, boxes, &hits, &error));
    assert_int_equal(hits.count, count);
    assert_ok(wbr_index_query_radius(index, ray, 3.25F, &hits, &error));
    assert_int_equal(hits.count, count);
    assert_ok(wbr_index_query_nearest(index, ray, 2, &hits, &error));
    assert_true(hits.count == 2 && hits.handles[1] == least_handle + 1 &&
                hits.distances[1] == 3.25);
    assert_ok(wbr_index_query_ray(index, ray, INFINITY, 1, &hits, &error));
    assert_true(hits.count == 1 && hits.handles[0] == least_handle && hits.distances[0] == 3.25);
    wbr_hits_free(&hits);
}

TEST(a_hundred_thousand_identical_points_are_all_found)
{
    for (size_t i = 0; i < MANY * 6; i++) boxes[i] = -3.25F;
    for (int kind = 0; kind <= WBR_INDEX_SWEEP; kind++) {
        wbr_index *index = index_of(NULL, kind, 3, MANY * 3 / 4);
        check_identical(index, MANY * 3 / 4, 0);
        for (uint32_t i = 0, handle; i < MANY / 4; i++)
            assert_ok(wbr_index_insert(index, boxes, &handle, &error));
        check_identical(index, MANY, 0);
        for (uint32_t i = 0; i < MANY - 1000; i++) assert_ok(wbr_index_remove(index, i, &error));
        check_identical(index, 1000, MANY - 1000);
        wbr_pairs pairs = {0};
        assert_ok(wbr_index_pairs(index, &pairs, &error));
        assert_int_equal(pairs.count, 1000 * 999 / 2);
        wbr_pairs_free(&pairs);
        wbr_index_destroy(index);
    }
}

static uint64_t digest_hits(uint64_t digest, const wbr_hits *hits, size_t queries)
{
    for (size_t i = 0; i <= queries; i++) digest = hash_mix(digest + hits->starts[i]);
    for (size_t i = 0; i < hits->count; i++)
        digest = hash_mix(digest + hits->handles[i] +
                          (hits->distances ? (uint64_t)(hits->distances[i] * 0x1p40) : 0));
    return digest;
}

static uint64_t digest_pairs(uint64_t digest, const wbr_pairs *pairs)
{
    for (size_t i = 0; i < pairs->count; i++)
        digest = hash_mix(digest + ((uint64_t)pairs->data[i].a << 32 | pairs->data[i].b));
    return digest;
}

// Of every answer in order, through frames in which a few boxes jump.
static uint64_t digest_answers(wbr_context *context, int kind)
{
    wbr_index *index = index_of(context, kind, 3, SOME);
    wbr_pairs pairs = {0};
    wbr_hits hits = {0};
    uint64_t digest = 0;
    for (size_t frame = 0; frame < 3; frame++) {
        assert_ok(wbr_index_move_batch(index, NULL, boxes + 6 * (SOME + frame), 500, 0, &error));
        assert_ok(wbr_index_pairs(index, &pairs, &error));
        digest = digest_pairs(digest, &pairs);
    }
    assert_ok(wbr_index_pairs_between(index, index, &pairs, &error));
    digest = digest_pairs(digest, &pairs);
    assert_ok(wbr_index_query_box_batch(index, boxes, QUERIES, 0, &hits, &error));
    digest = digest_hits(digest, &hits, QUERIES);
    assert_ok(wbr_index_query_radius_batch(index, boxes, QUERIES, 0, 2, &hits, &error));
    digest = digest_hits(digest, &hits, QUERIES);
    assert_ok(wbr_index_query_ray_batch(index, boxes, QUERIES, 0, 9, 3, &hits, &error));
    digest = digest_hits(digest, &hits, QUERIES);
    assert_ok(wbr_index_query_nearest_batch(index, boxes, QUERIES, 0, 7, &hits, &error));
    digest = digest_hits(digest, &hits, QUERIES);
    wbr_hits_free(&hits);
    wbr_pairs_free(&pairs);
    wbr_index_destroy(index);
    return digest;
}

TEST(threads_and_instruction_sets_give_the_same_answers_in_the_same_order)
{
    draw_tiled(SCENE_SCATTERED, 3, 2 * SOME);
    for (int kind = 0; kind <= WBR_INDEX_SWEEP; kind++) {
        if (kind == WBR_INDEX_BRUTE) continue;
        uint64_t expected = digest_answers(NULL, kind);
        for (uint32_t isa = WBR_ISA_PLAIN; isa <= WBR_ISA_AVX2; isa++) {
            wbr_context *context = make_context((wbr_isa)isa, isa);
            if (context) assert_int_equal(digest_answers(context, kind), expected);
            wbr_context_destroy(context);
        }
    }
}

TEST(a_batch_answers_as_its_queries_do_singly)
{
    draw_tiled(SCENE_SCATTERED, 3, SOME);
    wbr_context *context = make_context(WBR_ISA_AUTO, 3);
    wbr_index *index = index_of(context, WBR_INDEX_AUTO, 3, SOME);
    wbr_hits batch = {0}, one = {0};
    assert_ok(wbr_index_query_ray_batch(index, boxes, QUERIES, 12 * sizeof(float), 0.2F, 9, &batch,
                                        &error));
    for (size_t i = 0; i < QUERIES; i++) {
        assert_ok(wbr_index_query_ray(index, boxes + 12 * i, 0.2F, 9, &one, &error));
        size_t start = batch.starts[i];
        assert_int_equal(batch.starts[i + 1] - start, one.count);
        assert_memory_equal(batch.handles + start, one.handles, one.count * sizeof(uint32_t));
        assert_memory_equal(batch.distances + start, one.distances, one.count * sizeof(double));
    }
    wbr_hits_free(&batch);
    wbr_hits_free(&one);
    wbr_index_destroy(index);
    wbr_context_destroy(context);
}

// Every box swings to and fro, far enough to change cells, and one is replaced.
static void play_frame(wbr_index *index, int frame, wbr_pairs *pairs, wbr_hits *hits)
{
    enum { COUNT = SOME / 3 };
    for (size_t i = 0; i < COUNT * 6; i++)
        boxes[i] +=
            (frame % 8 < 4 ? 0.25F : -0.25F) * ((float)(hash_mix(i / 6 * 3 + i % 3) % 3) - 1);
    uint32_t handle = (uint32_t)frame;
    assert_ok(wbr_index_remove(index, handle, &error));
    assert_ok(wbr_index_insert(index, boxes, &handle, &error));
    assert_ok(wbr_index_move_batch(index, NULL, boxes, COUNT, 0, &error));
    assert_ok(wbr_index_pairs(index, pairs, &error));
    assert_ok(wbr_index_query_box_batch(index, boxes, 300, 0, hits, &error));
}

TEST(after_warm_up_a_frame_allocates_nothing)
{
    for (int kind = 0; kind <= WBR_INDEX_SWEEP; kind++) {
        if (kind == WBR_INDEX_BRUTE) continue;
        draw_tiled(SCENE_SCATTERED, 3, SOME / 3);
        allocation_count count = {0};
        wbr_context *context = counting_context(&count, 2);
        wbr_index *index = index_of(context, kind, 3, SOME / 3);
        wbr_pairs pairs = {0};
        wbr_hits hits = {0};
        int frame = 0;
        while (frame < 40) play_frame(index, frame++, &pairs, &hits);
        long warm = count.calls;
        while (frame < 56) play_frame(index, frame++, &pairs, &hits);
        if (count.calls != warm) fail_msg("kind %d allocated %ld times", kind, count.calls - warm);
        wbr_hits_free(&hits);
        wbr_pairs_free(&pairs);
        wbr_index_destroy(index);
        wbr_context_destroy(context);
    }
}

// The list has no room at first, then room for some of the pairs, and then for all.
TEST(threads_fill_a_reused_list_as_one_thread_does)
{
    wbr_context *context = make_context(WBR_ISA_PLAIN, 3);
    const size_t counts[] = {SOME / 2, 2 * SOME, 2 * SOME};
    wbr_pairs alone = {0}, shared = {0};
    draw_tiled(SCENE_SCATTERED, 3, 2 * SOME);
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        wbr_index *one = index_of(NULL, WBR_INDEX_SWEEP, 3, counts[i]);
        wbr_index *three = index_of(context, WBR_INDEX_SWEEP, 3, counts[i]);
        assert_ok(wbr_index_pairs(one, &alone, &error));
        assert_ok(wbr_index_pairs(three, &shared, &error));
        assert_int_equal(shared.count, alone.count);
        assert_memory_equal(shared.data, alone.data, alone.count * sizeof *alone.data);
        wbr_index_destroy(one);
        wbr_index_destroy(three);
    }
    wbr_pairs_free(&alone);
    wbr_pairs_free(&shared);
    wbr_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_across_slabs_and_columns_are_found_once),
        cmocka_unit_test(clusters_far_apart_lose_no_pairs),
        cmocka_unit_test(a_block_of_touching_cubes_has_the_pairs_that_arithmetic_gives),
        cmocka_unit_test(a_hundred_thousand_identical_points_are_all_found),
        cmocka_unit_test(threads_and_instruction_sets_give_the_same_answers_in_the_same_order),
        cmocka_unit_test(a_batch_answers_as_its_queries_do_singly),
        cmocka_unit_test(after_warm_up_a_frame_allocates_nothing),
        cmocka_unit_test(threads_fill_a_reused_list_as_one_thread_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
