// A grid's levels, and its floors at chosen points, as JSON.
#include <wideberth/grid_files.h>

#include "base/options.h"
#include "geom/vec.h"
#include "report/text/json.h"

// Heights are kept as floats, which are good to a tenth of a millimetre.
enum { HEIGHT_DECIMALS = 4 };

const char *wbr_floor_kind_name(wbr_floor_kind kind)
{
    static const char *const names[] = {"floor", "ramp", "stair", "terrain", "lift", "assumed"};
    return (size_t)kind < COUNT_OF(names) ? names[kind] : "";
}

static json_t *describe_floor(const wbr_model *model, const wbr_floor *floor)
{
    static const char *const ways[] = {"+x", "+y", "-x", "-y"};
    json_t *links = json_array();
    for (unsigned way = 0; way < 4; way++)
        if (floor->links >> way & 1) links = wbr_json_append(links, json_string(ways[way]));
    return json_pack("{so so so ss so so so so}", "z", wbr_json_number(floor->z, HEIGHT_DECIMALS),
                     "ceiling", wbr_json_number(floor->ceiling, HEIGHT_DECIMALS), "headroom",
                     wbr_json_number(floor->ceiling - floor->z, HEIGHT_DECIMALS), "kind",
                     wbr_floor_kind_name(floor->kind), "cost", wbr_json_number(floor->cost, 4),
                     "item", wbr_json_item(wbr_model_item(model, floor->item)), "cover",
                     wbr_json_item(wbr_model_item(model, floor->cover)), "links", links);
}

static wbr_status add_point(json_report *json, const wbr_model *model, wbr_grid *grid, vec3 point,
                            wbr_error *error)
{
    size_t count;
    TRY(wbr_grid_floors(grid, point.x, point.y, NULL, 0, &count, error));
    wbr_floor *floors = NEW(json->out.context, wbr_floor, count);
    if (!floors) return OUT_OF_MEMORY(error);
    wbr_status status = wbr_grid_floors(grid, point.x, point.y, floors, count, &count, error);
    json_t *list = json_array();
    for (size_t i = 0; status == WBR_OK && i < count; i++)
        list = wbr_json_append(list, describe_floor(model, &floors[i]));
    wbr_free(json->out.context, floors);
    wbr_json_element(json, json_pack("{so so so}", "x", wbr_json_number(point.x, MICROMETRES), "y",
                                     wbr_json_number(point.y, MICROMETRES), "floors", list));
    return status;
}

static json_t *describe_level(const wbr_model *model, const wbr_level *level)
{
    const wbr_item *storey = wbr_model_item(model, level->storey);
    return json_pack("{so so so so so}", "storey", wbr_json_text(storey ? storey->name : NULL),
                     "elevation", wbr_json_number(level->elevation, MICROMETRES), "low",
                     wbr_json_number(level->low, MICROMETRES), "high",
                     wbr_json_number(level->high, MICROMETRES), "area",
                     wbr_json_number(level->area, 4));
}

static json_t *describe_counts(wbr_grid *grid)
{
    wbr_grid_counts counts = {.size = sizeof counts};
    wbr_grid_get_counts(grid, &counts);
    return json_pack("{sI sI sI}", "tiles", (json_int_t)counts.tiles, "tiles_loaded",
                     (json_int_t)counts.tiles_loaded, "floors", (json_int_t)counts.floors);
}

static json_t *describe_region(const wbr_bounds *box)
{
    if (!box) return json_null();
    return json_pack("[o o o o]", wbr_json_number(box->min.x, MICROMETRES),
                     wbr_json_number(box->min.y, MICROMETRES),
                     wbr_json_number(box->max.x, MICROMETRES),
                     wbr_json_number(box->max.y, MICROMETRES));
}

static json_t *describe_options(const wbr_grid_report *report, const wbr_grid_options *options)
{
    return json_pack("{so so so so ss so}", "cell", wbr_json_given(options->cell), "step",
                     wbr_json_given(options->step), "gap", wbr_json_given(options->gap), "slope",
                     wbr_json_given(options->slope * 180 / PI), "obstacles",
                     report->obstacles == WBR_OBSTACLES_BOXES ? "boxes" : "exact", "region",
                     describe_region(report->region));
}

static json_t *describe_walkable(const wbr_grid_report *report)
{
    if (!(report->height > 0)) return json_null();
    return json_pack("{so so so}", "height", wbr_json_given(report->height), "radius",
                     wbr_json_given(report->radius), "area",
                     wbr_json_number(report->walkable_area, 4));
}

static wbr_status add_findings(json_report *json, const wbr_model *model, wbr_grid *grid,
                               const wbr_grid_report *report, wbr_error *error)
{
    wbr_json_open_list(json, "points");
    for (size_t i = 0; i < report->point_count; i++)
        TRY(add_point(json, model, grid, report->points[i], error));
    wbr_json_close_list(json);
    wbr_json_open_list(json, "levels");
    for (size_t i = 0; i < report->level_count; i++)
        wbr_json_element(json, describe_level(model, &report->levels[i]));
    wbr_json_close_list(json);
    wbr_json_member(json, "walkable", describe_walkable(report));
    wbr_json_member(json, "written", wbr_json_texts(report->written, report->written_count));
    wbr_json_member(json, "counts", describe_counts(grid));
    wbr_json_skipped(json, model);
    return WBR_OK;
}

wbr_status wbr_grid_json(wbr_grid *grid, const wbr_grid_report *report, wbr_buffer *json,
                         wbr_error *error)
{
    CLEAR_OUTPUT(json);
    REQUIRE(grid);
    const wbr_model *model = wbr_site_model(wbr_grid_site(grid));
    wbr_grid_report ours = wbr_grid_report_default();
    wbr_grid_options options = wbr_grid_options_default();
    TRY(wbr_read_options(&ours, sizeof ours, report, error));
    TRY(wbr_read_options(&options, sizeof options, ours.options, error));

    json_report out = wbr_json_start(wbr_model_context(model));
    wbr_json_files(&out, model);
    wbr_json_member(&out, "options", describe_options(&ours, &options));
    wbr_status status = add_findings(&out, model, grid, &ours, error);
    if (status == WBR_OK) return wbr_json_finish(&out, json, error);
    wbr_writer_discard(&out.out);
    return status;
}
