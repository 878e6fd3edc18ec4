#include "base/error.h"
#include "base/file.h"
#include "base/parallel.h"
#include "base/platform.h"
#include "support/allocator.h"
#include "support/check.h"

enum { TASKS = 500 };

typedef struct tally {
    wbr_context *context;
    atomic_int runs[TASKS];
} tally;

static wbr_status count_run(void *data, size_t index, uint32_t worker, wbr_error *error)
{
    tally *counts = data;
    counts->runs[index]++;
    if (worker < wbr_worker_count(counts->context)) return WBR_OK;
    return FAIL(error, WBR_ERROR_LIMIT, "worker %u", worker);
}

static wbr_status run_nested(void *data, size_t index, uint32_t worker, wbr_error *error)
{
    (void)index, (void)worker;
    return wbr_parallel_for(((tally *)data)->context, NULL, TASKS, count_run, data, error);
}

static void expect_each_task_once(wbr_context *context)
{
    tally counts = {.context = context};
    assert_ok(wbr_parallel_for(context, NULL, 20, run_nested, &counts, &error));
    for (int i = 0; i < TASKS; i++) assert_int_equal(counts.runs[i], 20);
    wbr_context_destroy(context);
}

TEST(nested_loops_run_each_task_once)
{
    allocation_count count = {0};
    for (uint32_t threads = 1; threads <= 7; threads += 3)
        expect_each_task_once(counting_context(&count, threads));
    assert_int_equal(count.live, 0);
}

static void run_backwards(void *user, uint32_t count, void (*job)(void *, uint32_t), void *data)
{
    ++*(int *)user;
    while (count > 0) job(data, --count);
}

TEST(the_callers_parallel_for_is_used)
{
    int calls = 0;
    wbr_context_options options = wbr_context_options_default();
    options.threads = 3;
    options.user = &calls;
    options.parallel_for = run_backwards;
    wbr_context *context;
    assert_ok(wbr_context_create(&options, &context, &error));
    expect_each_task_once(context);
    assert_int_equal(calls, 21);
}

static wbr_status fail_from_100(void *data, size_t index, uint32_t worker, wbr_error *error)
{
    (void)data, (void)worker;
    return index < 100 ? WBR_OK : FAIL(error, WBR_ERROR_FORMAT, "task %zu.", index);
}

TEST(the_lowest_failure_is_the_one_reported)
{
    allocation_count count = {0};
    wbr_context *context = counting_context(&count, 4);
    for (int round = 0; round < 50; round++)
        assert_fails(wbr_parallel_for(context, NULL, TASKS, fail_from_100, NULL, &error),
                     WBR_ERROR_FORMAT, "task 100.");
    wbr_context_destroy(context);
}

TEST(options_without_their_size_are_refused)
{
    wbr_context_options options = {0};
    wbr_context *context;
    assert_fails(wbr_context_create(&options, &context, &error), WBR_ERROR_ARGUMENT, "_default()");
}

TEST(a_file_is_replaced_whole_and_read_back)
{
    assert_ok(wbr_file_write(NULL, "note", "the first text", 14, &error));
    assert_ok(wbr_file_write(NULL, "note", "second", 6, &error));
    assert_int_equal(wbr_path_kind("note.0.part", NULL), PATH_MISSING);
    wbr_buffer text;
    assert_ok(wbr_file_read(NULL, "note", 6, &text, &error));
    assert_string_equal(text.data, "second");
    wbr_buffer_free(&text);
    assert_fails(wbr_file_read(NULL, "note", 5, &text, &error), WBR_ERROR_LIMIT, "note: larger");
    assert_fails(wbr_file_read(NULL, ".", 5, &text, &error), WBR_ERROR_FILE, "folder");
    assert_fails(wbr_file_write(NULL, "no/note", "", 0, &error), WBR_ERROR_FILE, "no/note: cannot");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nested_loops_run_each_task_once),
        cmocka_unit_test(the_callers_parallel_for_is_used),
        cmocka_unit_test(the_lowest_failure_is_the_one_reported),
        cmocka_unit_test(options_without_their_size_are_refused),
        cmocka_unit_test(a_file_is_replaced_whole_and_read_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
