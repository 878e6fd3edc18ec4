// The files that commands write for people: plans and reports.
#ifndef CLI_REPORT_OUTPUT_H
#define CLI_REPORT_OUTPUT_H

#include "cli/cli.h"

#include <wideberth/report.h>

// --report and --title.
extern const cli_group cli_report_options;

// Refuses, before any work is done, a path that lacks the extension. That also keeps a slip such as
// `--svg house.ifc` from destroying a model.
wbr_status cli_check_output(const cli *cli, const char *option, const char *extension,
                            wbr_error *error);

// Saves the buffer where the option says, and frees it.
wbr_status cli_save_output(const cli *cli, const char *option, wbr_buffer *buffer,
                           wbr_error *error);

// Checks --report's path, and fills in the title and the command as it was typed.
wbr_status cli_plan_report(cli *cli, wbr_report_options *options, wbr_error *error);

#endif
