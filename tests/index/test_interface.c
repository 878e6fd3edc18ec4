// Bad input, failed allocations, cancellation, and queries from several threads.
#include "base/error.h"
#include "base/parallel.h"
#include "scenes.h"
#include "support/allocator.h"
#include "support/check.h"

enum { COUNT = 300, MANY = 70000 };

static const float UNIT[6] = {0, 0, 0, 1, 1, 1};
static const float EVERYWHERE[6] = {-INFINITY, -INFINITY, -INFINITY, INFINITY, INFINITY, INFINITY};

static float boxes[MANY][6];

// Unit cubes in a row, each touching the next.
static void draw_row(void)
{
    for (int i = 0; i < MANY; i++)
        for (int k = 0; k < 6; k++) boxes[i][k] = UNIT[k] + (float)(k % 3 == 0 ? i : 0);
}

static size_t count_pairs(wbr_index *index)
{
    wbr_pairs pairs = {0};
    assert_ok(wbr_index_pairs(index, &pairs, &error));
    size_t count = pairs.count;
    wbr_pairs_free(&pairs);
    return count;
}

TEST(options_that_make_no_sense_are_refused)
{
    wbr_index *index;
    wbr_index_options options = wbr_index_options_default();
    options.dimensions = 4;
    assert_fails(wbr_index_create(NULL, &options, &index, &error), WBR_ERROR_ARGUMENT, "not 4");
    options.dimensions = 2;
    options.kind = WBR_INDEX_OCTREE;
    assert_fails(wbr_index_create(NULL, &options, &index, &error), WBR_ERROR_ARGUMENT, "quadtree");
    options.kind = (wbr_index_kind)(WBR_INDEX_SWEEP + 1);
    assert_fails(wbr_index_create(NULL, &options, &index, &error), WBR_ERROR_ARGUMENT, "kind 9");
    assert_null(index);
}

TEST(a_bad_box_is_refused_wherever_it_stands)
{
    static const float bad[] = {NAN, INFINITY, -INFINITY, 2};
    for (uint32_t dimensions = 2; dimensions <= 3; dimensions++) {
        wbr_index *index = make_index(NULL, WBR_INDEX_AUTO, dimensions);
        float zeros[40 * 6] = {0};
        for (uint32_t at = 0; at < 40 * 2 * dimensions; at++) {
            for (int i = 0; i < 4; i++) {
                zeros[at] = at / dimensions % 2 ? -bad[i] : bad[i];
                assert_fails(wbr_index_build(index, zeros, 40, 0, &error), WBR_ERROR_ARGUMENT,
                             i == 0   ? "not a number"
                             : i == 3 ? "inverted"
                                      : "infinite");
            }
            zeros[at] = 0;
        }
        assert_int_equal(wbr_index_count(index), 0);
        wbr_index_destroy(index);
    }
}

TEST(a_refused_edit_changes_nothing)
{
    draw_row();
    wbr_context *context = make_context(WBR_ISA_AUTO, 2);
    wbr_index *index = make_index(context, WBR_INDEX_AUTO, 3);
    assert_ok(wbr_index_build(index, boxes[0], MANY, 0, &error));
    boxes[5][0] = -100;
    boxes[66000][4] = -1;
    assert_fails(wbr_index_move_batch(index, NULL, boxes[0], MANY, 0, &error), WBR_ERROR_ARGUMENT,
                 "box 66000 is inverted in y");
    uint32_t handle;
    assert_fails(wbr_index_insert(index, EVERYWHERE, &handle, &error), WBR_ERROR_ARGUMENT,
                 "infinite");
    assert_fails(wbr_index_move(index, 0, boxes[66000], &error), WBR_ERROR_ARGUMENT, "inverted");
    assert_fails(wbr_index_build(index, UNIT, 1, 20, &error), WBR_ERROR_ARGUMENT, "stride");
    assert_fails(wbr_index_build(index, NULL, 1, 0, &error), WBR_ERROR_ARGUMENT, "NULL");
    assert_fails(wbr_index_build(index, UNIT, (1u << 28) + 1, 0, &error), WBR_ERROR_LIMIT,
                 "at most");
    assert_int_equal(count_pairs(index), MANY - 1);
    wbr_index_destroy(index);
    wbr_context_destroy(context);
}

TEST(a_handle_lasts_until_it_is_removed)
{
    draw_row();
    wbr_index *index = make_index(NULL, WBR_INDEX_AUTO, 3);
    assert_ok(wbr_index_build(index, boxes[0], 20, 0, &error));
    assert_fails(wbr_index_move_batch(index, NULL, boxes[0], 21, 0, &error), WBR_ERROR_ARGUMENT,
                 "handle 20");
    assert_ok(wbr_index_remove(index, 7, &error));
    assert_fails(wbr_index_remove(index, 7, &error), WBR_ERROR_ARGUMENT, "handle 7 is not in");
    assert_fails(wbr_index_move(index, WBR_NONE, UNIT, &error), WBR_ERROR_ARGUMENT, "is not in");
    assert_fails(wbr_index_move_batch(index, NULL, boxes[0], 20, 0, &error), WBR_ERROR_ARGUMENT,
                 "handle 7");
    assert_int_equal(wbr_index_count(index), 19);
    assert_int_equal(count_pairs(index), 17);
    uint32_t handle;
    assert_ok(wbr_index_insert(index, boxes[50], &handle, &error));
    assert_int_equal(handle, 7);
    // The last box named for a handle stands.
    assert_ok(wbr_index_move_batch(index, (uint32_t[]){7, 7}, boxes[6], 2, 0, &error));
    assert_int_equal(count_pairs(index), 19);
    wbr_index_destroy(index);
}

TEST(queries_that_make_no_sense_are_refused)
{
    wbr_index *index = make_index(NULL, WBR_INDEX_AUTO, 3), *flat = make_index(NULL, 0, 2);
    wbr_hits hits = {0};
    wbr_pairs pairs = {0};
    const float bad[12] = {0, 0, 0, 0, 0, 0, 0, NAN, 2, 1, 1, 1};
    assert_fails(wbr_index_query_box_batch(index, bad, 2, 0, &hits, &error), WBR_ERROR_ARGUMENT,
                 "query 1 is not a number in y");
    assert_fails(wbr_index_query_box(flat, bad + 8, &hits, &error), WBR_ERROR_ARGUMENT, "inverted");
    assert_fails(wbr_index_query_ray(index, bad, 1, 1, &hits, &error), WBR_ERROR_ARGUMENT,
                 "no direction");
    assert_fails(wbr_index_query_ray(index, UNIT, NAN, 1, &hits, &error), WBR_ERROR_ARGUMENT,
                 "length");
    assert_fails(wbr_index_query_radius(index, UNIT, -1, &hits, &error), WBR_ERROR_ARGUMENT,
                 "radius");
    assert_fails(wbr_index_query_nearest(index, EVERYWHERE, 1, &hits, &error), WBR_ERROR_ARGUMENT,
                 "not finite");
    assert_fails(wbr_index_pairs_between(index, flat, &pairs, &error), WBR_ERROR_ARGUMENT,
                 "3 and 2");
    assert_ok(wbr_index_query_box_batch(index, NULL, 0, 0, &hits, &error));
    assert_true(hits.count == 0 && hits.starts[0] == 0);
    wbr_hits_free(&hits);
    wbr_index_destroy(index);
    wbr_index_destroy(flat);
}

static wbr_status edit_and_ask(wbr_index *index, wbr_pairs *pairs, wbr_hits *hits, wbr_error *error)
{
    TRY(wbr_index_build(index, boxes[0], COUNT, 0, error));
    for (uint32_t round = 0, handle; round < 12; round++) {
        TRY(wbr_index_pairs(index, pairs, error));
        assert_int_equal(pairs->count, wbr_index_count(index) - 1);
        for (int i = 0; i < 16; i++)
            TRY(wbr_index_insert(index, boxes[wbr_index_count(index)], &handle, error));
        TRY(wbr_index_remove(index, handle, error));
    }
    TRY(wbr_index_pairs_between(index, index, pairs, error));
    TRY(wbr_index_query_nearest_batch(index, boxes[0], COUNT, sizeof boxes[0], 3, hits, error));
    return wbr_index_query_ray(index, UNIT, INFINITY, WBR_NONE, hits, error);
}

static wbr_status use_index(wbr_context *context, void *data, wbr_error *error)
{
    wbr_index *index;
    TRY(wbr_index_create(context, data, &index, error));
    wbr_pairs pairs = {0};
    wbr_hits hits = {0};
    wbr_status status = edit_and_ask(index, &pairs, &hits, error);
    // Whatever failed, the index still holds a row of cubes.
    size_t count = wbr_index_count(index);
    if (status != WBR_OK && count > 0) {
        assert_int_equal(count_pairs(index), count - 1);
        assert_int_equal(wbr_index_query_box(index, EVERYWHERE, &hits, NULL), WBR_OK);
        assert_int_equal(hits.count, count);
    }
    wbr_hits_free(&hits);
    wbr_pairs_free(&pairs);
    wbr_index_destroy(index);
    return status;
}

TEST(an_index_survives_any_failed_allocation)
{
    draw_row();
    wbr_index_options options = wbr_index_options_default();
    for (int kind = 0; kind <= WBR_INDEX_SWEEP; kind++) {
        options.kind = (wbr_index_kind)kind;
        fail_each_allocation(use_index, &options);
    }
}

static bool read_flag(void *user)
{
    return *(const bool *)user;
}

TEST(a_cancelled_search_can_be_made_again)
{
    draw_row();
    bool cancel = false;
    wbr_context_options options = wbr_context_options_default();
    options.user = &cancel;
    options.cancelled = read_flag;
    wbr_context *context;
    assert_ok(wbr_context_create(&options, &context, &error));
    for (int kind = 0; kind <= WBR_INDEX_SWEEP; kind++) {
        size_t count = kind == WBR_INDEX_BRUTE ? COUNT : MANY / 3;
        wbr_index *index = make_index(context, kind, 3);
        assert_ok(wbr_index_build(index, boxes[0], count, 0, &error));
        wbr_pairs pairs = {0};
        cancel = true;
        assert_int_equal(wbr_index_pairs(index, &pairs, NULL), WBR_ERROR_CANCELLED);
        assert_int_equal(pairs.count, 0);
        cancel = false;
        assert_int_equal(count_pairs(index), count - 1);
        wbr_pairs_free(&pairs);
        wbr_index_destroy(index);
    }
    wbr_context_destroy(context);
}

static wbr_status find_three_cubes(void *data, size_t task, uint32_t worker, wbr_error *error)
{
    (void)worker;
    wbr_hits hits = {0};
    wbr_status status = wbr_index_query_box(data, boxes[task + 1], &hits, error);
    if (status == WBR_OK && hits.count != 3) status = FAIL(error, WBR_ERROR_FORMAT, "wrong hits");
    wbr_hits_free(&hits);
    return status;
}

TEST(many_threads_may_query_straight_after_an_edit)
{
    draw_row();
    wbr_context *context = make_context(WBR_ISA_AUTO, 4);
    for (int kind = 0; kind <= WBR_INDEX_SWEEP; kind++) {
        wbr_index *index = make_index(context, kind, 3);
        assert_ok(wbr_index_build(index, boxes[0], MANY / 3, 0, &error));
        assert_ok(wbr_parallel_for(context, NULL, 64, find_three_cubes, index, &error));
        wbr_index_destroy(index);
    }
    wbr_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(options_that_make_no_sense_are_refused),
        cmocka_unit_test(a_bad_box_is_refused_wherever_it_stands),
        cmocka_unit_test(a_refused_edit_changes_nothing),
        cmocka_unit_test(a_handle_lasts_until_it_is_removed),
        cmocka_unit_test(queries_that_make_no_sense_are_refused),
        cmocka_unit_test(an_index_survives_any_failed_allocation),
        cmocka_unit_test(a_cancelled_search_can_be_made_again),
        cmocka_unit_test(many_threads_may_query_straight_after_an_edit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
