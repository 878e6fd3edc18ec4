// The load, the places and the rules of a move, for route, reach and maxload.
#ifndef CLI_ROUTE_OPTIONS_H
#define CLI_ROUTE_OPTIONS_H

#include "cli/grid_options.h"
#include "cli/site_options.h"

#include <wideberth/route_files.h>

// --load, --skates, --margin, --move, --turn-radius, --resolution and --time-limit.
extern const cli_group cli_load_options;

// --from.
extern const cli_group cli_start_options;

// --to and --via.
extern const cli_group cli_goal_options;

// The groups that every one of these commands lists last.
#define CLI_MOVE_GROUPS                                                                            \
    &cli_grid_options, &cli_site_options, &cli_obstacle_options, &cli_cost_options,                \
        &cli_reading_options, &cli_skipped_options

typedef struct cli_move {
    const wbr_model *model;
    const wbr_site *site;
    wbr_load load;
    int unknown; // the wbr_dimension that was given as "?", or -1
    wbr_place *places;
    size_t place_count;
    wbr_route_options options;
} cli_move;

// Parses the options, then reads the models and makes the site and its grid. The run owns them all.
wbr_status cli_prepare_move(cli *cli, bool has_unknown, cli_move *move, wbr_error *error);

// Prints a summary, which it frees, and then what could not be read.
wbr_status cli_print_summary(cli *cli, const wbr_model *model, wbr_buffer *summary,
                             wbr_error *error);

// Prints a route as JSON or in words, and sets the exit code.
wbr_status cli_print_route(cli *cli, const wbr_route *route, wbr_error *error);

cli_exit cli_exit_for(wbr_verdict verdict);

#endif
