// What `wideberth grid` prints for people.
#ifndef CLI_GRID_SUMMARY_H
#define CLI_GRID_SUMMARY_H

#include "cli/cli.h"

#include <wideberth/grid_files.h>

// `first_number` is that of the report's first level.
wbr_status cli_print_grid(cli *cli, const wbr_model *model, wbr_grid *grid,
                          const wbr_grid_report *report, size_t first_number, wbr_error *error);

#endif
