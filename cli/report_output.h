// The files that commands write for people: plans and reports.
#ifndef CLI_REPORT_OUTPUT_H
#define CLI_REPORT_OUTPUT_H

#include "cli/cli.h"

#include <wideberth/report.h>

// --report and --title.
extern const cli_group cli_report_options;

// Checks --report's path, and fills in the title and the command as it was typed.
wbr_status cli_plan_report(cli *cli, wbr_report_options *options, wbr_error *error);

#endif
