// wideberth reach: which rooms a load can get to.
#include "cli/report_output.h"
#include "cli/route_options.h"

static wbr_status write_page(cli *cli, const wbr_site *site, const wbr_reach *reach,
                             const wbr_report_options *page, wbr_error *error)
{
    wbr_buffer file;
    if (!cli_has(cli, "report")) return WBR_OK;
    TRY(wbr_reach_html(site, reach, page, &file, error));
    TRY(cli_add_file(cli, &file, cli_value(cli, "report"), error));
    return cli_save_files(cli, error);
}

static wbr_status report(cli *cli, const wbr_reach *reach, wbr_error *error)
{
    wbr_buffer output;
    if (cli->json) {
        TRY(wbr_reach_json(reach, &output, error));
        return cli_print(&output, error);
    }
    TRY(wbr_reach_summary(reach, &output, error));
    return cli_print_summary(cli, reach->model, &output, error);
}

static wbr_status run(cli *cli, wbr_error *error)
{
    cli_move move;
    wbr_reach *reach;
    wbr_report_options page;
    TRY(cli_plan_report(cli, &page, error));
    TRY(cli_prepare_move(cli, false, &move, error));
    TRY(wbr_reach_find(move.site, &move.load, move.places, &move.options, &reach, error));
    cli_print_grid_counts(cli, move.options.grid);
    page.grid = move.options.grid;
    wbr_status status = write_page(cli, move.site, reach, &page, error);
    if (status == WBR_OK) status = report(cli, reach, error);
    wbr_reach_destroy(reach);
    return status;
}

const cli_command reach_command = {
    .name = "reach",
    .usage = "MODEL... --load LOAD --from PLACE",
    .summary = "Give every room's verdict for a load",
    .description = "Exits with 0 whatever the verdicts are.",
    .groups = (const cli_group *const[]){&cli_load_options, &cli_start_options, &cli_report_options,
                                         CLI_MOVE_GROUPS, NULL},
    .run = run};
