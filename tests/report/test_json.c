#include "report/json.h"
#include "support/check.h"
#include "support/scene.h"

static void assert_written(json_t *value, const char *expected)
{
    writer out = {0};
    wbr_buffer text;
    wbr_json_write(&out, value);
    assert_ok(wbr_writer_finish(&out, &text, &error));
    assert_string_equal(text.data, expected);
    wbr_buffer_free(&text);
}

TEST(numbers_are_short)
{
    assert_written(wbr_json_point((wbr_vec3){0.1 + 0.2, -1e-9, 5432109.8765432}),
                   "[0.3, 0.0, 5432109.876543]");
    assert_written(wbr_json_number(INFINITY, 3), "null");
}

TEST(text_is_always_valid)
{
    assert_written(wbr_json_text("T\xFCr \"\x1B\xED\xA0"), "\"T\uFFFDr \\\"\\u001B\uFFFD\uFFFD\"");
}

TEST(a_report_lists_what_was_skipped)
{
    scene *s = scene_create(NULL);
    scene_group(s, "fine", "IfcWall");
    scene_item(s, scene_group(s, "odd", "IfcRoof"))->skipped = "no such solid";
    wbr_model *model = scene_finish(s);
    json_report report = wbr_json_start(NULL);
    wbr_json_files(&report, model);
    wbr_json_skipped(&report, model);
    wbr_buffer text;
    assert_ok(wbr_json_finish(&report, &text, &error));
    assert_string_equal(
        text.data, "{\n  \"format\": 1,\n  \"files\": [],\n  \"skipped\": [\n    {\"id\": \"odd\", "
                   "\"name\": \"odd\", \"class\": \"IfcRoof\", \"file\": null, \"reason\": "
                   "\"no such solid\", \"stand_in\": false}\n  ]\n}\n");
    wbr_buffer_free(&text);
    wbr_model_destroy(model);
}

TEST(a_value_that_could_not_be_made_fails_the_report)
{
    json_report report = wbr_json_start(NULL);
    wbr_json_member(&report, "lost", wbr_json_with(json_object(), "value", NULL));
    wbr_buffer text;
    assert_fails(wbr_json_finish(&report, &text, &error), WBR_ERROR_MEMORY, "memory");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_short),
        cmocka_unit_test(text_is_always_valid),
        cmocka_unit_test(a_report_lists_what_was_skipped),
        cmocka_unit_test(a_value_that_could_not_be_made_fails_the_report),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
