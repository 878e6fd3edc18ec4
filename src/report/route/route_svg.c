// A route's plans as one SVG file, under the verdict and over the list of what they mark.
#include "report/route/route_plan.h"
#include "report/text/route_words.h"

#include <wideberth/report.h>

typedef struct page {
    writer out, text;
    double y;
} page;

// Sets what was written to `text`, in as many lines as it takes.
static void set_text(page *page, double size, const char *attributes)
{
    const char *rest = take_text(&page->text, &page->out);
    while (*rest) {
        char line[512] = "";
        size_t length = 0, at_space = 0;
        while (rest[length] && length + 5 < sizeof line &&
               wbr_text_width(line) * size < 0.9 * PLAN_WIDTH) {
            do line[length] = rest[length];
            while ((rest[++length] & 0xC0) == 0x80 && length + 1 < sizeof line);
            if (rest[length] == ' ') at_space = length + 1;
        }
        if (rest[length] && at_space) length = at_space, line[length - 1] = 0;
        wbr_write_svg_text(&page->out, (vec2){16, page->y + 0.75 * size}, size, attributes, line);
        page->y += 1.5 * size;
        rest += length;
    }
}

static void write_heading(page *page, const wbr_route *route)
{
    writer *text = &page->text;
    wbr_write_format(text,
                     "%s: ", (const char *const[]){"Fits", "Blocked", "Undecided"}[route->verdict]);
    wbr_write_load(text, route->load);
    for (size_t i = 0; i < route->place_count; i++) {
        wbr_write_text(text, i == 0 ? " from " : i + 1 == route->place_count ? " to " : " by ");
        wbr_write_place(text, &route->places[i]);
    }
    set_text(page, 19, "font-weight=\"700\"");
    wbr_write_text(text, "Moved ");
    wbr_write_motion(text, route->options);
    wbr_write_text(text, ", with a margin of ");
    wbr_write_size(text, route->options->margin);
    if (route->verdict == WBR_FITS) {
        wbr_write_text(text, ". The route is ");
        wbr_write_decimal(text, route->length, 2);
        wbr_write_text(text, " m long");
    }
    if (route->doubt != WBR_DOUBT_NONE)
        wbr_write_format(text, ". Undecided because %s", wbr_doubt_text(route->doubt));
    wbr_write_text(text, ".");
    set_text(page, 13, "");
}

static void write_body(page *page, const route_plans *plans)
{
    const wbr_model *model = plans->route->model;
    write_heading(page, plans->route);
    for (size_t i = 0; i < plans->levels.count; i++) {
        page->y += 12;
        wbr_write_level(&page->text, model, plans->levels.data[i].storey, plans->levels.data[i].z);
        set_text(page, 15, "font-weight=\"600\"");
        page->y += wbr_route_plan_draw(&page->out, plans, i, page->y);
    }
    if (plans->levels.count) wbr_route_plan_key(&page->out, plans, page->y);
    page->y += PLAN_KEY_HEIGHT + 6;
    for (size_t i = 0; i < plans->finding_count; i++) {
        wbr_write_format(&page->text, "%zu. ", i + 1);
        wbr_write_item(&page->text, model, plans->findings[i]->item);
        wbr_write_text(&page->text, ": ");
        wbr_write_problem(&page->text, plans->findings[i], plans->are_blockers);
        set_text(page, 13, "");
    }
}

// The body comes first, as the file's start holds its height.
static wbr_status write_file(const route_plans *plans, wbr_buffer *svg, wbr_error *error)
{
    wbr_context *context = wbr_model_context(plans->route->model);
    page page = {{.context = context}, {.context = context}, 12};
    write_body(&page, plans);
    int height = (int)page.y + 12;
    writer out = {.context = context, .failed = page.out.failed, .cancelled = page.out.cancelled};
    wbr_write_format(&out,
                     "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                     "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
                     "viewBox=\"0 0 %d %d\" " SHEET_FONT " fill=\"" INK "\">\n"
                     "<title>Route plan: %s</title>\n"
                     "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n",
                     PLAN_WIDTH, height, PLAN_WIDTH, height,
                     wbr_verdict_word(plans->route->verdict));
    wbr_write_bytes(&out, page.out.bytes.data, page.out.bytes.count);
    wbr_write_text(&out, "</svg>\n");
    wbr_writer_discard(&page.out);
    wbr_writer_discard(&page.text);
    return wbr_writer_finish(&out, svg, error);
}

wbr_status wbr_route_svg(const wbr_site *site, const wbr_route *route, wbr_buffer *svg,
                         wbr_error *error)
{
    if (svg) *svg = (wbr_buffer){0};
    if (!site || !route || !svg || wbr_site_model(site) != route->model)
        return FAIL(error, WBR_ERROR_ARGUMENT, "a plan needs a route and the site it was found on");
    drawn drawn;
    route_plans plans = {0};
    wbr_status status = wbr_drawn_from_site(site, &drawn, error);
    if (status == WBR_OK) status = wbr_route_plans_make(&drawn, route, &plans, error);
    if (status == WBR_OK) status = write_file(&plans, svg, error);
    wbr_route_plans_free(&plans);
    wbr_drawn_free(&drawn);
    return status;
}
