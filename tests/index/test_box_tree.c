#include "geom/vec.h"
#include "index/box_tree.h"
#include "support/allocator.h"
#include "support/check.h"

enum { COUNT = 1500 };

// Boxes on a lattice of 0.1 m at map coordinates, so that many touch and none nearly does.
static void scatter(wbr_bounds *boxes, uint64_t seed, int shift)
{
    for (size_t i = 0; i < COUNT; i++) {
        double at[6];
        for (int axis = 0; axis < 3; axis++) {
            int low = shift + (int)(random_bits(&seed) % 200);
            at[axis] = 6.5e6 + 0.1 * low;
            at[axis + 3] = 6.5e6 + 0.1 * (low + (int)(random_bits(&seed) % 20));
        }
        boxes[i] = (wbr_bounds){{at[0], at[1], at[2]}, {at[3], at[4], at[5]}};
    }
    boxes[0] = (wbr_bounds){{-1e12, 0, 0}, {-1e12, 1, 1}};
    boxes[1] = bounds_empty();
}

static void check_pairs(const wbr_bounds *a, const wbr_bounds *b, double reach,
                        const pair_array *pairs)
{
    bool *seen = test_calloc(COUNT, COUNT);
    for (size_t i = 0; i < pairs->count; i++) {
        assert_false(seen[pairs->data[i].a * COUNT + pairs->data[i].b]);
        seen[pairs->data[i].a * COUNT + pairs->data[i].b] = true;
    }
    for (size_t i = 0; i < COUNT; i++) {
        for (size_t j = 0; j < COUNT; j++) {
            bool expected = (a != b || i < j) && bounds_overlap(bounds_grown(a[i], reach), b[j]);
            if (seen[i * COUNT + j] != expected) fail_msg("boxes %zu and %zu", i, j);
        }
    }
    test_free(seen);
}

TEST(pairs_match_brute_force_at_map_coordinates)
{
    static wbr_bounds a[COUNT], b[COUNT];
    scatter(a, 1, 0);
    scatter(b, 2, 70);
    box_tree first, second;
    assert_ok(wbr_box_tree_build(NULL, a, COUNT, &first, &error));
    assert_ok(wbr_box_tree_build(NULL, b, COUNT, &second, &error));
    pair_array pairs = {0};
    for (int step = 0; step < 2; step++) {
        double reach = 0.25 * step;
        assert_ok(wbr_box_tree_pairs(&first, NULL, reach, &pairs, &error));
        check_pairs(a, a, reach, &pairs);
        assert_ok(wbr_box_tree_pairs(&first, &second, reach, &pairs, &error));
        check_pairs(a, b, reach, &pairs);
    }
    ARRAY_FREE(NULL, pairs);
    wbr_box_tree_free(&first);
    wbr_box_tree_free(&second);
}

TEST(an_infinite_query_finds_every_box_that_is_not_empty)
{
    static wbr_bounds boxes[COUNT];
    scatter(boxes, 3, 0);
    u32_array found = {0};
    for (size_t count = 0; count <= COUNT; count += count < 70 ? 1 : 143) {
        box_tree tree;
        assert_ok(wbr_box_tree_build(NULL, boxes, count, &tree, &error));
        assert_ok(wbr_box_tree_query(&tree, bounds_grown(boxes[0], INFINITY), &found, &error));
        assert_int_equal(found.count, count < 2 ? count : count - 1);
        wbr_box_tree_free(&tree);
    }
    ARRAY_FREE(NULL, found);
}

static wbr_status build_and_pair(wbr_context *context, void *data, wbr_error *error)
{
    box_tree tree;
    TRY(wbr_box_tree_build(context, data, COUNT, &tree, error));
    pair_array pairs = {0};
    wbr_status status = wbr_box_tree_pairs(&tree, NULL, 0, &pairs, error);
    ARRAY_FREE(context, pairs);
    wbr_box_tree_free(&tree);
    return status;
}

TEST(any_allocation_may_fail)
{
    static wbr_bounds boxes[COUNT];
    scatter(boxes, 4, 0);
    fail_each_allocation(build_and_pair, boxes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_match_brute_force_at_map_coordinates),
        cmocka_unit_test(an_infinite_query_finds_every_box_that_is_not_empty),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
