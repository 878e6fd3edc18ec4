// The options that turn a model into a site, for every command that works on one.
#ifndef CLI_SITE_OPTIONS_H
#define CLI_SITE_OPTIONS_H

#include "cli/cli.h"

#include <wideberth/site.h>

// --doors, --channel, --ignore, --lift and --config.
extern const cli_group cli_site_options;

// --forbid and --obstacles.
extern const cli_group cli_obstacle_options;

// --cost.
extern const cli_group cli_cost_options;

// The names of the door states, in the order of wbr_door_state. Ends with NULL.
extern const char *const cli_door_states[];

// Parses the options above, and --protect. The run owns the lists.
wbr_status cli_get_site_options(cli *cli, wbr_site_options *options, wbr_error *error);

// The run owns the site. A message about an option names its flag, or its line of the
// configuration.
wbr_status cli_create_site(cli *cli, const wbr_model *model, const wbr_site_options *options,
                           const wbr_site **site, wbr_error *error);

// Reads the models, with the properties that lifts and removals depend on, and makes the site. A
// bad option is refused before any file is read. The run owns both. The command must also list
// cli_reading_options.
wbr_status cli_read_site(cli *cli, cli_list paths, const wbr_model **model, const wbr_site **site,
                         wbr_error *error);

#endif
