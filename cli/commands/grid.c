// wideberth grid: the floors and headroom at points, and a map of each level.
#include "cli/grid_maps.h"
#include "cli/grid_options.h"
#include "cli/grid_summary.h"
#include "cli/site_options.h"

#include <math.h>

// Without --region, a model with more columns than this is cut down to its buildings.
#define MOST_COLUMNS 2.5e7

typedef struct grid_run {
    const wbr_model *model;
    wbr_grid *grid;
    wbr_grid_options options;
    wbr_bounds region;
    wbr_grid_report report;
    size_t first_level; // the number of the first in the report
} grid_run;

static wbr_status parse_places(cli *cli, grid_run *run, wbr_error *error)
{
    cli_list texts;
    TRY(cli_values(cli, "at", &texts, error));
    wbr_vec3 *points = cli_allocate(cli, texts.count + 1, sizeof *points, error);
    if (!points) return WBR_ERROR_MEMORY;
    double v[4] = {0};
    for (size_t i = 0; i < texts.count; i++) {
        TRY(cli_blame(cli, "at", cli_parse_coordinates(texts.words[i], "X,Y", 2, 3, v, error),
                      error));
        points[i] = (wbr_vec3){v[0], v[1], 0};
    }
    run->report.points = points;
    run->report.point_count = texts.count;

    const char *region = cli_value(cli, "region");
    if (!region) return WBR_OK;
    TRY(cli_blame(cli, "region", cli_parse_coordinates(region, "X0,Y0,X1,Y1", 4, 4, v, error),
                  error));
    run->region = (wbr_bounds){{fmin(v[0], v[2]), fmin(v[1], v[3]), 0},
                               {fmax(v[0], v[2]), fmax(v[1], v[3]), 0}};
    run->report.region = &run->region;
    return WBR_OK;
}

static double columns_in(wbr_bounds box, double cell)
{
    return (box.max.x - box.min.x) / cell * (box.max.y - box.min.y) / cell;
}

// Leaves out the items that are too large by themselves, such as the ground.
static wbr_status limit_region(grid_run *run, wbr_error *error)
{
    double cell = run->options.cell;
    wbr_bounds all = wbr_model_bounds(run->model);
    if (run->report.region || all.min.x > all.max.x || columns_in(all, cell) <= MOST_COLUMNS)
        return WBR_OK;
    wbr_bounds box = {{INFINITY, INFINITY, 0}, {-INFINITY, -INFINITY, 0}};
    for (uint32_t i = 0; i < wbr_model_item_count(run->model); i++) {
        wbr_bounds item = wbr_model_item_bounds(run->model, i);
        if (item.min.x > item.max.x || columns_in(item, cell) > MOST_COLUMNS) continue;
        box.min = (wbr_vec3){fmin(box.min.x, item.min.x - 2), fmin(box.min.y, item.min.y - 2), 0};
        box.max = (wbr_vec3){fmax(box.max.x, item.max.x + 2), fmax(box.max.y, item.max.y + 2), 0};
    }
    if (columns_in(box, cell) > MOST_COLUMNS)
        return REFUSE(error,
                      "the model spans %.0f by %.0f m, from %.0f,%.0f, which is too much to take "
                      "unasked in columns of %g m; give --region or a larger --cell",
                      all.max.x - all.min.x, all.max.y - all.min.y, all.min.x, all.min.y, cell);
    cli_warn("the model is large, so only %.1f,%.1f to %.1f,%.1f is covered; --region sets that",
             box.min.x, box.min.y, box.max.x, box.max.y);
    run->region = box;
    run->report.region = &run->region;
    return WBR_OK;
}

// A number in the list comes before a storey's name, since storeys are often named by numbers too.
static wbr_status choose_level(cli *cli, grid_run *run, wbr_error *error)
{
    const char *wanted = cli_value(cli, "level");
    if (!wanted) return WBR_OK;
    wbr_grid_report *report = &run->report;
    char names[600] = "";
    size_t found = SIZE_MAX;
    for (size_t i = 0; i < report->level_count; i++) {
        const wbr_item *storey = wbr_model_item(run->model, report->levels[i].storey);
        char number[24];
        snprintf(number, sizeof number, "%zu", i + 1);
        if (!strcmp(wanted, number) ||
            (found == SIZE_MAX && storey && !strcmp(wanted, storey->name)))
            found = i;
        size_t used = strlen(names);
        snprintf(names + used, sizeof names - used, "%s%s%s%s", i ? ", " : "", number,
                 storey ? " " : "", storey ? storey->name : "");
    }
    if (found == SIZE_MAX)
        return REFUSE(error, "--level: there is no level \"%s\"; the levels are %s", wanted, names);
    report->levels += found;
    report->level_count = 1;
    run->first_level = found + 1;
    return WBR_OK;
}

static wbr_status find_levels(cli *cli, grid_run *run, wbr_error *error)
{
    TRY(limit_region(run, error));
    wbr_grid_report *report = &run->report;
    TRY(wbr_grid_build(run->grid, report->region, error));
    size_t room = 0;
    for (report->level_count = 64; report->level_count > room;) {
        room = report->level_count;
        wbr_level *levels = cli_allocate(cli, room, sizeof *levels, error);
        if (!levels) return WBR_ERROR_MEMORY;
        TRY(wbr_grid_levels(run->grid, report->region, levels, room, &report->level_count, error));
        report->levels = levels;
    }
    if (report->level_count == 0)
        return REFUSE(error, "there is no floor in the %s; --channel says what counts as floor",
                      report->region ? "region" : "model");
    return choose_level(cli, run, error);
}

static wbr_status draw_levels(cli *cli, grid_run *run, wbr_error *error)
{
    wbr_grid_report *report = &run->report;
    map_job job = {run->model, run->grid, report->region, wbr_picture_options_default(), {0}};
    job.picture.height = report->height;
    job.written.words = cli_allocate(cli, MAP_FILES * report->level_count, sizeof(char *), error);
    if (!job.written.words) return WBR_ERROR_MEMORY;

    size_t skipped = 0;
    for (uint32_t i = 0; i < wbr_model_item_count(run->model); i++)
        skipped += *wbr_model_item(run->model, i)->skipped != 0;
    char caption[200];
    int length =
        snprintf(caption, sizeof caption, "Edges up to %g m are rolled over.%s", run->options.step,
                 report->obstacles == WBR_OBSTACLES_BOXES ? " Obstacles are bounding boxes." : "");
    if (skipped)
        snprintf(caption + length, sizeof caption - (size_t)length,
                 " %zu element%s could not be read.", skipped, cli_plural(skipped));
    job.picture.caption = caption;

    for (size_t i = 0; i < report->level_count; i++)
        TRY(cli_add_maps(cli, &job, &report->levels[i], report->level_count > 1 ? i + 1 : 0,
                         error));
    report->written = job.written.words;
    report->written_count = job.written.count;
    return cli_save_files(cli, error);
}

static wbr_status survey(cli *cli, grid_run *run, wbr_error *error)
{
    wbr_grid_report *report = &run->report;
    bool points_alone = report->point_count && !cli_wants_maps(cli) && !report->region &&
                        !cli_has(cli, "level") && !cli_has(cli, "radius");
    if (points_alone) {
        report->height = 0;
        return WBR_OK;
    }
    TRY(find_levels(cli, run, error));
    if (report->height > 0)
        TRY(wbr_grid_walkable_area(run->grid, report->region, report->height, report->radius,
                                   &report->walkable_area, error));
    return cli_wants_maps(cli) ? draw_levels(cli, run, error) : WBR_OK;
}

static wbr_status parse_options(cli *cli, grid_run *run, wbr_error *error)
{
    TRY(parse_places(cli, run, error));
    TRY(cli_length(cli, "height", RANGE_POSITIVE, &run->report.height, error));
    TRY(cli_length(cli, "radius", RANGE_NOT_NEGATIVE, &run->report.radius, error));
    if (cli_has(cli, "radius") && !cli_has(cli, "height"))
        return REFUSE(error, "--radius needs --height");
    TRY(cli_check_maps(cli, error));
    wbr_site_options site;
    TRY(cli_get_site_options(cli, &site, error));
    run->report.obstacles = site.obstacles;
    run->report.options = &run->options;
    return cli_get_grid_options(cli, &run->options, error);
}

static wbr_status run_grid(cli *cli, wbr_error *error)
{
    grid_run run = {.report = wbr_grid_report_default(), .first_level = 1};
    TRY(parse_options(cli, &run, error));
    const wbr_site *site;
    TRY(cli_read_site(cli, cli->arguments, &run.model, &site, error));
    TRY(cli_create_grid(cli, site, &run.options, &run.grid, error));
    TRY(survey(cli, &run, error));
    if (cli->json) {
        wbr_buffer json;
        TRY(wbr_grid_json(run.grid, &run.report, &json, error));
        TRY(cli_print(&json, error));
    } else {
        TRY(cli_print_grid(cli, run.model, run.grid, &run.report, run.first_level, error));
    }
    cli_print_grid_counts(cli, run.grid);
    return WBR_OK;
}

static const cli_option OPTIONS[] = {
    {"at", "X,Y", "List the floors and headroom at this point", OPTION_REPEATS},
    {"svg", "FILE", "Draw each level's headroom, with room names", 0},
    {"png", "FILE", "The same as an image", 0},
    {"ros", "FILE", "Write each level as a ROS map: this YAML file, and a PGM beside it", 0},
    {"height", "LENGTH", "Of the load or robot: sets the maps' colours and the floor that counts",
     0},
    {"radius", "LENGTH", "With --height: count only floor that has this much room around it", 0},
    {"level", "LEVEL", "Only this level: its number in the list, or its storey's name", 0},
    {"region", "X0,Y0,X1,Y1", "Only this rectangle of the plan", 0},
    {0}};
static const cli_group GROUP = {"Points and maps", OPTIONS, NULL};

const cli_command grid_command = {
    .name = "grid",
    .usage = "MODEL... [--at X,Y] [--svg FILE]",
    .summary = "Show floors and headroom: at a point, or as a map of each level",
    .description =
        "With no --at it lists the levels. Where there are several, each map's name gets "
        "its level's number: plan.svg becomes plan-1.svg, plan-2.svg and so on.",
    .groups = (const cli_group *const[]){&GROUP, &cli_grid_options, &cli_site_options,
                                         &cli_obstacle_options, &cli_cost_options,
                                         &cli_reading_options, NULL},
    .run = run_grid};
