// Files by their UTF-8 names, which is where systems differ most.
#include "base/file.h"
#include "base/platform.h"
#include "support/check.h"

#include <errno.h>

static void write_and_read_back(const char *path, const char *text)
{
    assert_ok(wbr_file_write(NULL, path, text, strlen(text), &error));
    uint64_t size = 0;
    assert_int_equal(wbr_path_kind(path, &size), PATH_FILE);
    assert_int_equal(size, strlen(text));
    wbr_buffer contents;
    assert_ok(wbr_file_read(NULL, path, 100, &contents, &error));
    assert_string_equal(contents.data, text);
    wbr_buffer_free(&contents);
}

TEST(a_file_with_a_name_in_any_script_is_replaced_byte_for_byte)
{
    assert_true(wbr_path_make_folder("Gebäude"));
    assert_true(wbr_path_make_folder("Gebäude"));
    write_and_read_back("Gebäude/机房 🏗.txt", "a longer first version");
    write_and_read_back("Gebäude/机房 🏗.txt", "one\ntwo\r\n\x1a.");
    assert_int_equal(wbr_path_kind("Gebäude/厨房 🏗.txt", NULL), PATH_MISSING);
    assert_true(wbr_path_remove("Gebäude/机房 🏗.txt"));
    assert_true(wbr_path_remove("Gebäude"));
}

TEST(a_path_may_be_longer_than_260_characters)
{
    char path[403] = {0};
    memset(path, 'a', 200);
    assert_true(wbr_path_make_folder(path));
    path[200] = '/';
    memset(path + 201, 'b', 200);
    write_and_read_back(path, "deep");
    assert_true(wbr_path_remove(path));
    path[200] = 0;
    assert_true(wbr_path_remove(path));
}

TEST(an_exclusive_open_refuses_a_file_that_exists)
{
    write_and_read_back("taken", "mine");
    assert_null(wbr_path_open("taken", "wbx"));
    assert_int_equal(errno, EEXIST);
    assert_true(wbr_path_remove("taken"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_with_a_name_in_any_script_is_replaced_byte_for_byte),
        cmocka_unit_test(a_path_may_be_longer_than_260_characters),
        cmocka_unit_test(an_exclusive_open_refuses_a_file_that_exists)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
