// The files that `wideberth grid` writes: --svg, --png and --ros.
#ifndef CLI_GRID_MAPS_H
#define CLI_GRID_MAPS_H

#include "cli/cli.h"

#include <wideberth/grid_files.h>

typedef struct map_job {
    const wbr_model *model;
    wbr_grid *grid;
    const wbr_bounds *region;
    wbr_picture_options picture;
    cli_list written; // with room for MAP_FILES paths for each level
} map_job;

enum { MAP_FILES = 4 };

bool cli_wants_maps(const cli *cli);

// Refuses a bad set of options before any work is done.
wbr_status cli_check_maps(const cli *cli, wbr_error *error);

// For cli_save_files. A `number` that is not 0 goes into the files' names, before the extension.
wbr_status cli_add_maps(cli *cli, map_job *job, const wbr_level *level, size_t number,
                        wbr_error *error);

#endif
