// wideberth route: whether a load gets from one place to another.
#include "cli/report_output.h"
#include "cli/route_options.h"

static const cli_group REMOVALS = {
    "When it is blocked",
    (const cli_option[]){
        {"suggest-removals", NULL, "Find the least to take out, and prove the route that opens", 0},
        {"protect", "SELECTOR", "Items never to suggest for removal", OPTION_REPEATS},
        {0}},
    NULL};

static const cli_group FILES = {
    "Files",
    (const cli_option[]){{"output", "FILE", "Save the result as .json, for `wideberth verify`", 0},
                         {"svg", "FILE", "Draw a plan of each storey on the route", 0},
                         {0}},
    NULL};

static wbr_status write_files(cli *cli, const wbr_site *site, const wbr_route *route,
                              const wbr_report_options *page, wbr_error *error)
{
    wbr_buffer file;
    if (cli_has(cli, "output")) {
        TRY(wbr_route_json(route, &file, error));
        TRY(cli_add_file(cli, &file, cli_value(cli, "output"), error));
    }
    if (cli_has(cli, "svg")) {
        TRY(wbr_route_svg(site, route, &file, error));
        TRY(cli_add_file(cli, &file, cli_value(cli, "svg"), error));
    }
    if (cli_has(cli, "report")) {
        TRY(wbr_route_html(site, route, page, &file, error));
        TRY(cli_add_file(cli, &file, cli_value(cli, "report"), error));
    }
    return cli_save_files(cli, error);
}

static wbr_status run(cli *cli, wbr_error *error)
{
    cli_move move;
    wbr_route *route;
    wbr_report_options page;
    TRY(cli_plan_report(cli, &page, error));
    TRY(cli_check_output(cli, "output", cli_value(cli, "output"), EXTENSIONS(".json"), error));
    TRY(cli_check_output(cli, "svg", cli_value(cli, "svg"), EXTENSIONS(".svg"), error));
    TRY(cli_prepare_move(cli, false, &move, error));
    TRY(wbr_route_find(move.site, &move.load, move.places, move.place_count, &move.options, &route,
                       error));
    cli_print_grid_counts(cli, move.options.grid);
    wbr_status status = write_files(cli, move.site, route, &page, error);
    if (status == WBR_OK) status = cli_print_route(cli, route, error);
    wbr_route_destroy(route);
    return status;
}

const cli_command route_command = {
    .name = "route",
    .usage = "MODEL... --load LOAD --from PLACE --to PLACE",
    .summary = "Find a proved route for a load, or what stops it",
    .description = "Exits with 0 if the load fits, 1 if it is blocked, and 3 if undecided.",
    .groups =
        (const cli_group *const[]){&cli_load_options, &cli_start_options, &cli_goal_options,
                                   &REMOVALS, &FILES, &cli_report_options, CLI_MOVE_GROUPS, NULL},
    .run = run};
