#include "base/file.h"
#include "base/platform.h"
#include "support/allocator.h"
#include "support/check.h"

#include <wideberth/config.h>

#define IN_GRID(text) "<PathPlanning><GridGeneration>\n" text "</GridGeneration></PathPlanning>"

static const char PATH[] = "job/site.xml";

static void write_bytes(const char *bytes, size_t length)
{
    assert_true(wbr_path_make_folder("job"));
    assert_ok(wbr_file_write(NULL, PATH, bytes, length, &error));
}

// `expected` has a line for each setting: "option=value@line".
static void check_settings(const char *expected)
{
    wbr_config *config;
    assert_ok(wbr_config_read(NULL, PATH, &config, &error));
    char found[1024] = "";
    for (size_t i = 0; i < wbr_config_setting_count(config); i++) {
        const wbr_setting *setting = wbr_config_setting(config, i);
        snprintf(found + strlen(found), sizeof found - strlen(found), "%s=%s@%d\n", setting->option,
                 setting->value, (int)setting->line);
    }
    assert_string_equal(found, expected);
    wbr_config_destroy(config);
}

static void check(const char *xml, const char *expected)
{
    write_bytes(xml, strlen(xml));
    check_settings(expected);
}

static void check_refused(const char *xml, const char *words)
{
    wbr_config *config;
    write_bytes(xml, strlen(xml));
    assert_fails(wbr_config_read(NULL, PATH, &config, &error), WBR_ERROR_FORMAT, words);
    assert_null(config);
}

TEST(grid_elements_become_options)
{
    check("<PathPlanning><GridGeneration mode=\"ChannelBased2_5D\">\n"
          "<ObjectHeight>2.0</ObjectHeight> <GridSize>0.5</GridSize> "
          "<ScanPrecision>High</ScanPrecision>\n"
          "<EnableCache>true</EnableCache> <ParallelThreads>4</ParallelThreads>\n"
          "</GridGeneration></PathPlanning>",
          "obstacles=exact@1\nheight=2.0@2\ncell=0.5@2\nresolution=0.005@2\n"
          "cache=job/.wideberth-cache@3\nthreads=4@3\n");
    check("<PathPlanning><GridGeneration mode='BoundingBox'/></PathPlanning>",
          "obstacles=boxes@1\n");
    check(IN_GRID("<ScanPrecision> low </ScanPrecision>"), "resolution=0.02@2\n");
    check(IN_GRID("<ScanPrecision>Medium</ScanPrecision>"), "resolution=0.01@2\n");
    check(IN_GRID("<ScanPrecision>2mm</ScanPrecision>"), "resolution=2mm@2\n");
}

TEST(three_sizes_make_a_load_each_in_its_own_unit)
{
    check(IN_GRID("<ObjectLength>2</ObjectLength><ObjectWidth>0.8</ObjectWidth>"
                  "<ObjectHeight>1900mm</ObjectHeight>"),
          "height=1900mm@2\nload=2mx0.8mx1900mm@2\n");
    check_refused(IN_GRID("<ObjectWidth>1</ObjectWidth>"), "site.xml:2: a load needs all of");
}

TEST(paths_are_from_the_files_own_folder)
{
    check(IN_GRID("<CacheDirectory>tiles</CacheDirectory>"), "cache=job/tiles@2\n");
    check(IN_GRID("<CacheDirectory>/tiles</CacheDirectory>"), "cache=/tiles@2\n");
    check(IN_GRID("<CacheDirectory>tiles</CacheDirectory><EnableCache>False</EnableCache>"), "");
    check("<PathPlanning><Load><Size>mesh:pump.obj</Size></Load></PathPlanning>",
          "load=mesh:job/pump.obj@1\n");
}

TEST(lists_keep_their_order_and_their_text)
{
    check("<PathPlanning xmlns:xsi='x'><Site><Ignore>\n  name:R&amp;D\n</Ignore><!-- and -->"
          "<Ignore><![CDATA[name:<b>]]></Ignore></Site></PathPlanning>",
          "ignore=name:R&D@1\nignore=name:<b>@3\n");
}

TEST(encodings_are_read_as_declared_or_as_they_plainly_are)
{
    check("<?xml version='1.0' encoding='windows-1252'?>"
          "<PathPlanning><Route><To>K\xFC\x80</To></Route></PathPlanning>",
          "to=Kü€@1\n");
    static const char XML[] =
        "<?xml version='1.0' encoding='utf-16'?>" IN_GRID("<GridSize>1</GridSize>");
    check(XML, "cell=1@2\n");
    char wide[2 * sizeof XML] = "\xFF\xFE";
    for (size_t i = 0; XML[i]; i++) wide[2 + 2 * i] = XML[i];
    write_bytes(wide, sizeof wide);
    check_settings("cell=1@2\n");
}

TEST(faults_are_named_with_their_lines)
{
    check_refused(IN_GRID("\n<GridSze>1</GridSze>"),
                  "site.xml:3: <GridSze> is not a known element");
    check_refused(IN_GRID("<Margin>1</Margin>"), ":2: <Margin> belongs in <Load>");
    check_refused(IN_GRID("<GridSize><x/></GridSize>"), "<GridSize> takes only text");
    check_refused(IN_GRID("<GridSize unit='mm'>1</GridSize>"), "has no attribute unit");
    check_refused(IN_GRID("<GridSize/>"), "<GridSize> is empty");
    check_refused(IN_GRID("<GridSize>1</GridSize>\n<GridSize>2</GridSize>"),
                  ":3: GridSize is given twice; the first is on line 2");
    check_refused(IN_GRID("0.5"), ":2: <GridGeneration> takes elements");
    check_refused(IN_GRID("<EnableCache>maybe</EnableCache>"), "is not true or false");
    check_refused(IN_GRID("<ScanPrecision>Ultra</ScanPrecision>"), "is not Low, Medium, High");
    check_refused("<PathPlanning><GridGeneration mode='3D'/></PathPlanning>", "the mode \"3D\"");
    check_refused("<Planning/>", "the root element is <Planning>");
    check_refused("<PathPlanning>\n<Site>", ":2: not valid XML");
    check_refused("", "not valid XML");
    check_refused("<!DOCTYPE PathPlanning [<!ENTITY a 'b'>]><PathPlanning/>", "may not have a DTD");
}

static wbr_status read_example(wbr_context *context, void *data, wbr_error *error)
{
    wbr_config *config;
    wbr_status status = wbr_config_read(context, data, &config, error);
    wbr_config_destroy(config);
    return status;
}

TEST(a_failed_allocation_leaks_nothing)
{
    char path[] = PROJECT_DIR "/examples/delivery.xml";
    fail_each_allocation(read_example, path);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grid_elements_become_options),
        cmocka_unit_test(three_sizes_make_a_load_each_in_its_own_unit),
        cmocka_unit_test(paths_are_from_the_files_own_folder),
        cmocka_unit_test(lists_keep_their_order_and_their_text),
        cmocka_unit_test(encodings_are_read_as_declared_or_as_they_plainly_are),
        cmocka_unit_test(faults_are_named_with_their_lines),
        cmocka_unit_test(a_failed_allocation_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
