// The options of the clearance grid, for every command that builds one.
#ifndef CLI_GRID_OPTIONS_H
#define CLI_GRID_OPTIONS_H

#include "cli/cli.h"

#include <wideberth/grid.h>

// --cell, --step, --gap, --slope and --cache.
extern const cli_group cli_grid_options;

// Parses the options above, and opens the cache, which the run owns. Call it before the models are
// read, so that a bad option is refused at once. When the run ends it warns if tiles could not be
// kept.
wbr_status cli_get_grid_options(cli *cli, wbr_grid_options *options, wbr_error *error);

// The run owns the grid.
wbr_status cli_create_grid(cli *cli, const wbr_site *site, const wbr_grid_options *options,
                           wbr_grid **grid, wbr_error *error);

// With --verbose: the tiles built so far, and what was left after each filter.
void cli_print_grid_counts(const cli *cli, wbr_grid *grid);

#endif
