#include "report/text/json.h"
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

// Takes over both.
static void assert_same(writer *quick, json_t *expected)
{
    wbr_buffer text;
    assert_ok(wbr_writer_finish(quick, &text, &error));
    json_t *read = json_loads(text.data, JSON_DECODE_ANY, NULL);
    if (!json_equal(read, expected)) fail_msg("%s was written", text.data);
    json_decref(read);
    json_decref(expected);
    wbr_buffer_free(&text);
}

TEST(the_quick_writers_give_the_same_values)
{
    writer out = {0};
    const char *texts[] = {NULL,   "",     "Wall 7", "机房",    "2\" pipe",
                           "a\\b", "a\nb", "T\xFCr", "\xE6\x9C"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        wbr_json_write_text(&out, " ", texts[i]);
        assert_same(&out, wbr_json_text(texts[i]));
    }
    const double numbers[] = {0, 1, -1, 0.05, 0.99996, -4e-5, 1.23456789, -7.000501, NAN};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        for (int decimals = 0; decimals <= 6; decimals++) {
            for (int exponent = -7; exponent <= 8; exponent++) {
                double value = numbers[i] * pow(10, exponent);
                wbr_json_write_number(&out, " ", value, decimals);
                assert_same(&out, wbr_json_number(value, decimals));
            }
        }
    }
    wbr_json_write_number(&out, "", 1e300, 4);
    assert_same(&out, json_real(1e300));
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
        strstr(text.data, "\"files\""),
        "\"files\": [],\n  \"skipped\": [\n    {\"id\": \"odd\", \"name\": \"odd\", \"class\": "
        "\"IfcRoof\", \"storey\": null, \"file\": null, \"reason\": \"no such solid\", "
        "\"stand_in\": false}\n  ]\n}\n");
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
        cmocka_unit_test(the_quick_writers_give_the_same_values),
        cmocka_unit_test(a_report_lists_what_was_skipped),
        cmocka_unit_test(a_value_that_could_not_be_made_fails_the_report),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
