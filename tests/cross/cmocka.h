// Stands in for cmocka, which is not packaged for the targets of a cross build. It has only what
// the core's tests use, and the first failure ends the program.
#ifndef TESTS_CROSS_CMOCKA_H
#define TESTS_CROSS_CMOCKA_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define print_error(...) fprintf(stderr, __VA_ARGS__)
#define print_message(...) printf(__VA_ARGS__)
#define fail_msg(...)                                                                              \
    (print_error("%s:%d: ", __FILE__, __LINE__), print_error(__VA_ARGS__), print_error("\n"),      \
     exit(EXIT_FAILURE))

#define test_calloc calloc
#define test_free free

#define assert_true(value) ((value) ? (void)0 : fail_msg("%s is false", #value))
#define assert_false(value) assert_true(!(value))
#define assert_null(pointer) assert_true((pointer) == NULL)
#define assert_non_null(pointer) assert_true((pointer) != NULL)
#define assert_ptr_equal(a, b) assert_true((const void *)(a) == (const void *)(b))
#define assert_int_equal(a, b) assert_true((uintmax_t)(a) == (uintmax_t)(b))
#define assert_int_not_equal(a, b) assert_true((uintmax_t)(a) != (uintmax_t)(b))
#define assert_in_range(value, least, most) assert_true(is_in_range(value, least, most))
#define assert_string_equal(a, b) assert_true(strcmp(a, b) == 0)
#define assert_string_not_equal(a, b) assert_true(strcmp(a, b) != 0)
#define assert_memory_equal(a, b, size) assert_true(memcmp(a, b, size) == 0)

static inline int is_in_range(uintmax_t value, uintmax_t least, uintmax_t most)
{
    return least <= value && value <= most;
}

typedef int (*test_fixture)(void **state);

struct CMUnitTest {
    const char *name;
    void (*run)(void **state);
    test_fixture set_up, tear_down;
};

// clang-format off
#define cmocka_unit_test_setup_teardown(test, set_up, tear_down) {#test, test, set_up, tear_down}
// clang-format on
#define cmocka_unit_test_setup(test, set_up) cmocka_unit_test_setup_teardown(test, set_up, NULL)
#define cmocka_unit_test(test) cmocka_unit_test_setup(test, NULL)
#define cmocka_run_group_tests(tests, set_up, tear_down)                                           \
    run_test_group(tests, sizeof(tests) / sizeof((tests)[0]), set_up, tear_down)

static inline int run_test_group(const struct CMUnitTest *tests, size_t count, test_fixture set_up,
                                 test_fixture tear_down)
{
    void *shared = NULL;
    assert_true(!set_up || set_up(&shared) == 0);
    for (const struct CMUnitTest *test = tests; test < tests + count; test++) {
        print_error("%s\n", test->name);
        void *state = shared;
        assert_true(!test->set_up || test->set_up(&state) == 0);
        test->run(&state);
        assert_true(!test->tear_down || test->tear_down(&state) == 0);
    }
    assert_true(!tear_down || tear_down(&shared) == 0);
    return EXIT_SUCCESS;
}

#endif
