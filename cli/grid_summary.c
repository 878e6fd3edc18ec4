#include "cli/grid_summary.h"

#include <math.h>

// Keeps a height just under 0 from printing as -0.000.
static double millimetres(double metres)
{
    return round(metres * 1000) / 1000 + 0.0;
}

static void print_floor(cli *cli, const wbr_model *model, const wbr_floor *floor)
{
    const wbr_item *cover = wbr_model_item(model, floor->cover);
    bool blocked = floor->ceiling == floor->z;
    printf("  %8.3f ", millimetres(floor->z));
    if (blocked)
        printf("blocked");
    else if (isinf(floor->ceiling))
        printf("to open sky");
    else
        printf("to %.3f: %.3f m of headroom", millimetres(floor->ceiling),
               floor->ceiling - floor->z);
    if (cover) printf(" %s %s", blocked ? "by" : "under", cli_label(cli, cover));
    printf("\n%11s%s: %s", "", wbr_floor_kind_name(floor->kind),
           cli_label(cli, wbr_model_item(model, floor->item)));
    if (floor->cost != 1) printf(", at cost %g", floor->cost);
    printf("\n");
}

static wbr_status print_column(cli *cli, const wbr_model *model, wbr_grid *grid, wbr_vec3 at,
                               wbr_error *error)
{
    size_t count;
    TRY(wbr_grid_floors(grid, at.x, at.y, NULL, 0, &count, error));
    wbr_floor *floors = cli_allocate(cli, count + 1, sizeof *floors, error);
    if (!floors) return WBR_ERROR_MEMORY;
    TRY(wbr_grid_floors(grid, at.x, at.y, floors, count, &count, error));
    printf("At %.3f,%.3f: ", at.x, at.y);
    if (count)
        printf("%zu floor%s\n", count, cli_plural(count));
    else
        printf("no floor\n");
    for (size_t i = count; i-- > 0;) print_floor(cli, model, &floors[i]);
    return WBR_OK;
}

wbr_status cli_print_grid(cli *cli, const wbr_model *model, wbr_grid *grid,
                          const wbr_grid_report *report, size_t first_number, wbr_error *error)
{
    for (size_t i = 0; i < report->point_count; i++)
        TRY(print_column(cli, model, grid, report->points[i], error));
    for (size_t i = 0; i < report->level_count; i++) {
        const wbr_level *level = &report->levels[i];
        const wbr_item *storey = wbr_model_item(model, level->storey);
        if (i == 0) printf("Level %10s %10s  Storey\n", "Elevation", "Floor m2");
        printf("%5zu %10.3f %10.1f  %s\n", first_number + i, millimetres(level->elevation),
               level->area, storey ? cli_text(cli, storey->name) : "-");
    }
    if (report->height > 0)
        printf(
            "Floor with room for a height of %g m and a radius of %g m, on all levels: %.1f m2\n",
            report->height, report->radius, report->walkable_area);
    if (report->obstacles == WBR_OBSTACLES_BOXES)
        printf(
            "Obstacles were taken as their bounding boxes, so there may be more room than this.\n");
    for (size_t i = 0; i < report->written_count; i++)
        printf("Wrote %s\n", cli_text(cli, report->written[i]));
    cli_print_skipped(cli, model);
    return WBR_OK;
}
