// wideberth maxload: the largest load that gets from one place to another.
#include "cli/route_options.h"

static wbr_status report(cli *cli, const wbr_model *model, const wbr_maxload *maxload,
                         wbr_error *error)
{
    wbr_buffer output;
    cli->exit_code =
        cli_exit_for((maxload->fitting ? maxload->fitting : maxload->failing)->verdict);
    if (cli->json) {
        TRY(wbr_maxload_json(maxload, &output, error));
        return cli_print(&output, error);
    }
    TRY(wbr_maxload_summary(maxload, &output, error));
    return cli_print_summary(cli, model, &output, error);
}

static wbr_status run(cli *cli, wbr_error *error)
{
    cli_move move;
    wbr_maxload *maxload;
    TRY(cli_prepare_move(cli, true, &move, error));
    TRY(wbr_maxload_find(move.site, &move.load, (wbr_dimension)move.unknown, move.places,
                         move.place_count, &move.options, &maxload, error));
    cli_print_grid_counts(cli, move.options.grid);
    wbr_status status = report(cli, move.model, maxload, error);
    wbr_maxload_destroy(maxload);
    return status;
}

const cli_command maxload_command = {
    .name = "maxload",
    .usage = "MODEL... --load '?x0.85x1.9' --from PLACE --to PLACE",
    .summary = "Find the largest length, width or height that fits, and what limits it",
    .description = "Write ? for the size to find; most shells need it quoted. Exits with 0 if some "
                   "size fits, 1 if none does, and 3 if undecided.",
    .groups = (const cli_group *const[]){&cli_load_options, &cli_start_options, &cli_goal_options,
                                         CLI_MOVE_GROUPS, NULL},
    .run = run};
