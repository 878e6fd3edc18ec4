#include "cli/grid_options.h"

#include "cli/platform.h"

#include <wideberth/tile_cache.h>

static const cli_option OPTIONS[] = {
    {"step", "LENGTH", "The highest edge that is rolled over (default 20mm)", 0},
    {"gap", "LENGTH", "The widest gap in the floor that is bridged (default 50mm)", 0},
    {"slope", "DEGREES", "The steepest floor (default 8)", 0},
    {"cell", "LENGTH", "The side of a column of the grid (default 100mm)", 0},
    {"cache", "DIR", "Keep the grid's tiles in this folder between runs", 0},
    {0}};

const cli_group cli_grid_options = {"Floor and grid", OPTIONS, NULL};

static wbr_status check_limit(const cli *cli, const char *name, bool holds, const char *limit,
                              wbr_error *error)
{
    return holds ? WBR_OK : cli_blame(cli, name, REFUSE(error, "it must be %s", limit), error);
}

static void close_cache(void *cache)
{
    wbr_error error;
    if (wbr_tile_cache_check(cache, &error) != WBR_OK)
        cli_warn("some tiles were not kept in the cache: %s", error.message);
    wbr_tile_cache_destroy(cache);
}

static void (*store_in_cache)(void *cache, const char *key, const void *bytes, size_t length);

static void store_tile(void *cache, const char *key, const void *bytes, size_t length)
{
    cli_hold_stop();
    store_in_cache(cache, key, bytes, length);
    cli_release_stop();
}

wbr_status cli_get_grid_options(cli *cli, wbr_grid_options *options, wbr_error *error)
{
    *options = wbr_grid_options_default();
    TRY(cli_length(cli, "cell", RANGE_POSITIVE, &options->cell, error));
    TRY(cli_length(cli, "step", RANGE_NOT_NEGATIVE, &options->step, error));
    TRY(cli_length(cli, "gap", RANGE_NOT_NEGATIVE, &options->gap, error));
    TRY(cli_angle(cli, "slope", RANGE_NOT_NEGATIVE, &options->slope, error));
    TRY(check_limit(cli, "cell", options->cell >= 0.005 && options->cell <= 10,
                    "from 0.005 to 10 m", error));
    TRY(check_limit(cli, "step", options->step <= 1000, "at most 1000 m", error));
    TRY(check_limit(cli, "gap", options->gap <= 10, "at most 10 m", error));
    TRY(check_limit(cli, "slope", options->slope < 1.5707963, "under 90 degrees", error));

    const char *folder = cli_value(cli, "cache");
    if (!folder) return WBR_OK;
    wbr_tile_cache *cache;
    TRY(cli_blame(cli, "cache", wbr_tile_cache_create(cli->context, folder, &cache, error), error));
    wbr_tile_cache_attach(cache, options);
    store_in_cache = options->store_tile;
    options->store_tile = store_tile;
    return cli_defer(cli, close_cache, cache, error);
}

static void destroy_grid(void *grid)
{
    wbr_grid_destroy(grid);
}

wbr_status cli_create_grid(cli *cli, const wbr_site *site, const wbr_grid_options *options,
                           wbr_grid **grid, wbr_error *error)
{
    TRY(wbr_grid_create(site, options, grid, error));
    return cli_defer(cli, destroy_grid, *grid, error);
}

void cli_print_grid_counts(const cli *cli, wbr_grid *grid)
{
    typedef unsigned long long number;
    wbr_grid_counts counts = {.size = sizeof counts};
    wbr_grid_get_counts(grid, &counts);
    cli_detail(cli, "grid: %llu tiles (%llu from the cache), %llu floors, %.1f MB",
               (number)counts.tiles, (number)counts.tiles_loaded, (number)counts.floors,
               (double)counts.bytes / 1e6);
    cli_detail(cli, "channels: %llu by top faces, %llu by vertical rays",
               (number)counts.channels_by_faces, (number)counts.channels_by_rays);
    cli_detail(cli,
               "obstacles: %llu, %llu after the neighbourhood filter, %llu after the height filter",
               (number)counts.obstacles, (number)counts.near_channel, (number)counts.within_height);
    cli_detail(cli, "their triangles: %llu, %llu after the hash filter", (number)counts.triangles,
               (number)counts.after_hash);
}
