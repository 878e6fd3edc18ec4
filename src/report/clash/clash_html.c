// The report of a clash run. viewer/clashes.js makes its table from the result's JSON.
#include "report/clash/clash_list.h"
#include "report/page/page_assets.h"
#include "report/page/page_scene.h"
#include "report/text/route_words.h"

static void write_count(page *page, const char *name, size_t count)
{
    wbr_write_format(&page->text, "%zu", count);
    wbr_page_fact(page, name);
}

static void write_terms(page *page, const wbr_clashes *clashes)
{
    const wbr_clash_run *run = wbr_clashes_run(clashes);
    wbr_write_format(&page->text, "%llu elements were tested, with a tolerance of ",
                     (unsigned long long)run->elements);
    wbr_write_size(&page->text, run->tolerance);
    if (run->clearance > 0) {
        wbr_write_text(&page->text, " and a clearance of ");
        wbr_write_size(&page->text, run->clearance);
    }
    wbr_write_text(&page->text, ".");
    if (wbr_clashes_skip_count(clashes))
        wbr_write_format(&page->text, " %zu could not be read.", wbr_clashes_skip_count(clashes));
    if (run->shard_count)
        wbr_write_format(&page->text, " This is only share %u of %u.", run->shard,
                         run->shard_count);
    wbr_page_put(page, "<p>", "</p></div></div>\n");
}

static void write_verdict(page *page, const wbr_clashes *clashes)
{
    size_t count = wbr_clashes_count(clashes), kinds[3] = {0};
    wbr_clash_verdict verdict = wbr_clashes_verdict(clashes);
    if (verdict == WBR_CLASHES_FOUND)
        wbr_write_format(&page->text, "%zu clash%s found", count, count == 1 ? "" : "es");
    else
        wbr_write_text(&page->text, verdict == WBR_CLASHES_NONE
                                        ? "No clashes"
                                        : "Undecided: an element that could not be read may clash");
    wbr_page_open(page, "Clash report",
                  (const wbr_verdict[]){WBR_FITS, WBR_BLOCKED, WBR_UNDECIDED}[verdict]);
    write_terms(page, clashes);
    for (size_t i = 0; i < count; i++) kinds[wbr_clashes_at(clashes, i)->kind]++;
    page_markup(page, "<dl class=\"facts\">\n");
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        write_count(page, (const char *const[]){"Hard", "Duplicate", "Too close"}[i], kinds[i]);
    if (wbr_clashes_resolved_count(clashes))
        write_count(page, "Resolved", wbr_clashes_resolved_count(clashes));
    page_markup(page, "</dl>\n</header>\n");
}

static void write_groups(page *page, const wbr_clashes *clashes)
{
    const wbr_clash_group *group, *largest = wbr_clashes_group(clashes, 0);
    if (!largest) return;
    page_markup(page, "<section id=\"groups\"><h2>Groups</h2>\n<ul class=\"groups\">\n");
    for (size_t i = 0; (group = wbr_clashes_group(clashes, i)); i++) {
        wbr_write_format(&page->out,
                         "<li><button data-group=\"%zu\" aria-pressed=\"false\" "
                         "style=\"--share:%zu%%\">",
                         i, 100 * group->count / largest->count);
        wbr_page_text(page, "<span>", group->name, "</span> ");
        wbr_write_format(&page->out, "<b>%zu</b></button>\n", group->count);
    }
    page_markup(page, "</ul></section>\n");
}

// The element's item in the page's model, or WBR_NONE.
static uint32_t item_of(const page *page, const wbr_clash_element *element)
{
    const wbr_model *model = page->drawn.model;
    const wbr_item *item = model && element->item < wbr_model_item_count(model)
                               ? wbr_model_item(model, (uint32_t)element->item)
                               : NULL;
    return item && strcmp(item->id, element->id) == 0 ? (uint32_t)element->item : WBR_NONE;
}

// For each clash, its two items.
static void write_pairs(page *page, const wbr_clashes *clashes)
{
    page_markup(page, "<script type=\"application/json\" id=\"pairs\">[");
    const wbr_clash *clash;
    for (size_t i = 0; (clash = wbr_clashes_at(clashes, i)); i++)
        wbr_write_format(&page->out, "%s[%u,%u]", i ? "," : "", item_of(page, clash->a),
                         item_of(page, clash->b));
    page_markup(page, "]</script>\n");
}

static void draw_plan(page *page, const wbr_clashes *clashes, const uint32_t *storeys,
                      uint32_t storey)
{
    static const char *const MARKS[] = {"m0-5 5 5-5 5-5-5z\" fill=\"" RED,
                                        "m-4-4h8v8h-8z\" fill=\"#7440ad",
                                        "m0-5 5 9h-10z\" fill=\"" AMBER};
    double z = wbr_model_item(page->drawn.model, storey)->elevation;
    size_t count = 0;
    wbr_bounds region = bounds_empty();
    for (size_t i = 0; i < wbr_clashes_count(clashes); i++)
        if (storeys[i] == storey)
            region = bounds_with(region, wbr_clashes_at(clashes, i)->at), count++;
    if (count == 0) return;
    wbr_write_level(&page->text, page->drawn.model, storey, z);
    wbr_write_format(&page->text, ": %zu clash%s", count, count == 1 ? "" : "es");
    wbr_page_put(page, "<figure class=\"plan\"><h3>", "</h3>\n");
    sheet sheet = wbr_plan_sheet(&page->out, &page->drawn, bounds_grown(region, 2));
    wbr_sheet_begin(&sheet, 0);
    wbr_sheet_floors(&sheet, z + 0.1);
    wbr_sheet_solids(&sheet, z + 1.15, z + 1.2);
    wbr_sheet_scale(&sheet);
    wbr_sheet_name_rooms(&sheet, z);
    page_markup(page, "<g stroke=\"#fff\" stroke-width=\"2\">\n");
    for (size_t i = 0; i < wbr_clashes_count(clashes); i++) {
        if (storeys[i] != storey) continue;
        page_markup(page, "<path d=\"M");
        wbr_write_point(&page->out, sheet_point(&sheet, wbr_clashes_at(clashes, i)->at));
        wbr_write_format(&page->out, "%s\"/>", MARKS[wbr_clashes_at(clashes, i)->kind]);
    }
    page_markup(page, "</g>\n");
    wbr_sheet_end(&sheet);
    page_markup(page, "<p class=\"key\">");
    for (wbr_clash_kind kind = 0; kind <= WBR_CLASH_CLEARANCE; kind++)
        wbr_write_format(&page->out,
                         "<span><svg viewBox=\"0 0 20 12\"><path d=\"M10 6%s\"/></svg>%s</span>",
                         MARKS[kind], wbr_clash_kind_name(kind));
    page_markup(page, "</p></figure>\n");
}

// A clash is drawn on the storey at its height, whichever its elements belong to.
static wbr_status write_plans(page *page, const wbr_clashes *clashes, wbr_error *error)
{
    const wbr_model *model = page->drawn.model;
    size_t count = wbr_clashes_count(clashes);
    if (!model || !count || !page->drawn.storeys.count) return WBR_OK;
    uint32_t *storeys = NEW(page->out.context, uint32_t, count);
    if (!storeys) return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < count; i++) {
        storeys[i] = wbr_storey_at(&page->drawn, wbr_clashes_at(clashes, i)->at.z, 0.05);
        if (storeys[i] == WBR_NONE) storeys[i] = page->drawn.storeys.data[0];
    }
    page_markup(page, "<section id=\"plans\"><h2>Where they are</h2>\n");
    for (size_t i = 0; i < page->drawn.storeys.count; i++)
        draw_plan(page, clashes, storeys, page->drawn.storeys.data[i]);
    page_markup(page, "</section>\n");
    wbr_free(page->out.context, storeys);
    return WBR_OK;
}

static void write_untested(page *page, const wbr_clashes *clashes)
{
    typedef unsigned long long number;
    const wbr_clash_run *run = wbr_clashes_run(clashes);
    wbr_write_format(&page->out,
                     "<section id=\"skipped\"><h2>What is not listed</h2>\n<ul>\n"
                     "<li>Overlaps that are intended: %llu within assemblies, %llu of doors and "
                     "windows in their walls, and %llu of connected fittings.</li>\n"
                     "<li>Pairs that a rule said not to test: %llu.</li>\n"
                     "<li>Elements that could not be read: %zu.</li>\n</ul>\n",
                     (number)run->excused_assembly, (number)run->excused_hosted,
                     (number)run->excused_connected, (number)run->ignored,
                     wbr_clashes_skip_count(clashes));
    const wbr_clash_skip *skip;
    for (size_t i = 0; (skip = wbr_clashes_skip(clashes, i)); i++) {
        if (i == 0)
            page_markup(page, "<table><thead><tr><th>Element<th>Id<th>Reason<th>Could it clash?"
                              "</thead><tbody>\n");
        wbr_page_text(page, "<tr><td>", skip->element->name, "");
        wbr_page_text(page, "<td><code>", skip->element->id, "</code>");
        wbr_page_text(page, "<td>", skip->reason, skip->matters ? "<td>Yes\n" : "<td>No\n");
    }
    page_markup(page,
                wbr_clashes_skip_count(clashes) ? "</tbody></table></section>\n" : "</section>\n");
}

static wbr_status write_report(page *page, const wbr_clashes *clashes, wbr_error *error)
{
    write_verdict(page, clashes);
    write_groups(page, clashes);
    page_markup(page, "<section class=\"solid\"><h2>3D view</h2>\n");
    wbr_page_view(page);
    page_markup(page, "</section>\n<section id=\"clashes\"><noscript>The table of clashes needs "
                      "JavaScript.</noscript></section>\n");
    TRY(write_plans(page, clashes, error));
    write_untested(page, clashes);
    wbr_page_sources(page);

    wbr_buffer json;
    TRY(wbr_clashes_json(clashes, &json, error));
    wbr_page_data(page, "result", &json);
    wbr_buffer_free(&json);
    write_pairs(page, clashes);
    wbr_write_format(&page->out, "<script type=\"module\">\n%s</script>\n",
                     (const char *)wbr_clash_script);

    subject subject = {.marks_points = true};
    const wbr_clash *clash;
    for (size_t i = 0; (clash = wbr_clashes_at(clashes, i)); i++) {
        wbr_subject_add_point(page, &subject, clash->at);
        wbr_subject_add_item(page, &subject, item_of(page, clash->a));
        wbr_subject_add_item(page, &subject, item_of(page, clash->b));
    }
    return wbr_page_scene(page, &subject, error);
}

wbr_status wbr_clashes_html(const wbr_model *model, const wbr_clashes *clashes,
                            const wbr_report_options *options, wbr_buffer *html, wbr_error *error)
{
    if (html) *html = (wbr_buffer){0};
    if (!clashes || !html)
        return FAIL(error, WBR_ERROR_ARGUMENT, "the clashes or the buffer is NULL");
    page page;
    wbr_status status = wbr_page_create(&page, wbr_clashes_context(clashes), options, error);
    if (status == WBR_OK && model) status = wbr_drawn_from_model(model, &page.drawn, error);
    if (status == WBR_OK) status = write_report(&page, clashes, error);
    if (status == WBR_OK) status = wbr_page_finish(&page, html, error);
    wbr_page_free(&page);
    return status;
}
