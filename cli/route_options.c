#include "cli/route_options.h"

#include <math.h>

enum { SUGGESTIONS = 3 };

const cli_group cli_load_options = {
    "The load",
    (const cli_option[]){
        {"load", "LOAD", "Its shape and size", OPTION_REQUIRED},
        {"skates", "LENGTH", "How far skates or a trolley raise the load (default 0)", 0},
        {"margin", "LENGTH", "Clearance kept at the sides and the top (default 0)", 0},
        {"move", "HOW", "free (default), as on castors or skates; or steered", 0},
        {"turn-radius", "LENGTH",
         "The least that the load's centre turns on; implies --move steered", 0},
        {"resolution", "LENGTH",
         "A fit or miss by less than this may be undecided (default 5mm; maxload picks a finer "
         "one)",
         0},
        {"time-limit", "SECONDS", "End as undecided after searching this long", 0},
        {0}},
    NULL};

const cli_group cli_start_options = {
    "Places",
    (const cli_option[]){{"from", "PLACE", "Where the load starts", OPTION_REQUIRED}, {0}}, NULL};

const cli_group cli_goal_options = {
    "Places",
    (const cli_option[]){
        {"to", "PLACE", "Where the load must get to", OPTION_REQUIRED},
        {"via", "PLACE", "A place to pass on the way, in the order given", OPTION_REPEATS},
        {0}},
    NULL};

// All the solids of a file, as one mesh that the run owns.
static wbr_status read_load_mesh(cli *cli, const char *path, wbr_load *load, wbr_error *error)
{
    const wbr_model *model;
    TRY(cli_read_models(cli, (cli_list){&path, 1}, NULL, &model, error));
    wbr_triangles *mesh = cli_allocate(cli, 1, sizeof *mesh, error);
    if (!mesh) return error->status;
    double *vertices = NULL;
    uint32_t *indices = NULL;
    for (int pass = 0; pass < 2; pass++) { // count, then copy
        *mesh = (wbr_triangles){.vertices = vertices, .indices = indices};
        for (uint32_t i = 0; i < wbr_model_item_count(model); i++) {
            const wbr_item *item = wbr_model_item(model, i);
            if (item->kind != WBR_ITEM_SOLID) continue;
            if (*item->skipped)
                return REFUSE(error, "%s: %s cannot be read: %s", path, item->name, item->skipped);
            for (const wbr_part *part = item->parts; part && part < item->parts + item->part_count;
                 part++) {
                const wbr_triangles *shape = wbr_model_shape(model, part->shape);
                for (size_t j = 0; vertices && j < 3 * shape->vertex_count; j++) {
                    const double *row = part->transform.m[j % 3],
                                 *point = shape->vertices + j / 3 * 3;
                    vertices[3 * mesh->vertex_count + j] =
                        row[0] * point[0] + row[1] * point[1] + row[2] * point[2] + row[3];
                }
                for (size_t j = 0; indices && j < 3 * shape->triangle_count; j++)
                    indices[3 * mesh->triangle_count + j] =
                        (uint32_t)mesh->vertex_count + shape->indices[j];
                mesh->vertex_count += shape->vertex_count;
                mesh->triangle_count += shape->triangle_count;
            }
        }
        if (pass == 1) break;
        vertices = cli_allocate(cli, 3 * mesh->vertex_count + 1, sizeof *vertices, error);
        indices = cli_allocate(cli, 3 * mesh->triangle_count + 1, sizeof *indices, error);
        if (!vertices || !indices) return error->status;
    }
    load->shape = WBR_LOAD_MESH;
    load->mesh = mesh;
    return WBR_OK;
}

static wbr_status parse_load(cli *cli, const char *text, bool has_unknown, cli_move *move,
                             wbr_error *error)
{
    double sizes[3] = {0};
    bool round = cli_starts_with(text, "cylinder:");
    if (cli_starts_with(text, "mesh:"))
        TRY(read_load_mesh(cli, text + strlen("mesh:"), &move->load, error));
    else
        TRY(cli_parse_sizes(round ? text + strlen("cylinder:") : text, sizes + round, round ? 2 : 3,
                            error));
    if (round) move->load.shape = WBR_LOAD_CYLINDER;
    move->load.length = sizes[round];
    move->load.width = sizes[1];
    move->load.height = sizes[2];

    int unknowns = 0;
    for (int i = 0; i < 3; i++)
        if (isnan(sizes[i])) move->unknown = round && i == WBR_WIDTH ? WBR_LENGTH : i, unknowns++;
    if (has_unknown && unknowns != 1)
        return REFUSE(error, "write ? for the one size to find, as in ?x0.85x1.9");
    if (!has_unknown && unknowns != 0) return REFUSE(error, "only maxload takes a ? for a size");
    return WBR_OK;
}

static wbr_status parse_place(const char *text, wbr_place *place, wbr_error *error)
{
    *place = (wbr_place){.kind = WBR_PLACE_POINT};
    if (cli_starts_with(text, "room:") || cli_starts_with(text, "door:")) {
        place->kind = cli_starts_with(text, "room:") ? WBR_PLACE_ROOM : WBR_PLACE_DOOR;
        place->name = text + strlen("room:");
        place->name += strspn(place->name, " ");
        return WBR_OK;
    }
    if (!strchr(text, ','))
        return REFUSE(error, "\"%s\" is no place; write X,Y,Z[,HEADING], room:NAME or door:NAME",
                      text);
    TRY(cli_parse_point(text, &place->point, &place->heading, error));
    if (!isnan(place->heading)) place->kind = WBR_PLACE_POSE;
    return WBR_OK;
}

static wbr_status get_places(cli *cli, cli_move *move, wbr_error *error)
{
    cli_list vias = {0};
    TRY(cli_values(cli, "via", &vias, error));
    move->place_count = 1 + vias.count + cli_has(cli, "to");
    move->places = cli_allocate(cli, move->place_count, sizeof *move->places, error);
    if (!move->places) return error->status;
    for (size_t i = 0; i < move->place_count; i++) {
        const char *option = i == 0 ? "from" : i <= vias.count ? "via" : "to";
        const char *text = i > 0 && i <= vias.count ? vias.words[i - 1] : cli_value(cli, option);
        TRY(cli_blame(cli, option, parse_place(text, &move->places[i], error), error));
    }
    return WBR_OK;
}

static wbr_status get_rules(cli *cli, wbr_route_options *options, wbr_error *error)
{
    int move = cli_has(cli, "turn-radius") ? WBR_MOVE_STEERED : WBR_MOVE_FREE;
    TRY(cli_choice(cli, "move", (const char *const[]){"free", "steered", NULL}, &move, error));
    options->move = (wbr_move)move;
    if (move == WBR_MOVE_STEERED && !cli_has(cli, "turn-radius"))
        return REFUSE(error, "--move steered needs --turn-radius");
    if (move == WBR_MOVE_FREE && cli_has(cli, "turn-radius"))
        cli_warn("the turning radius is not used with --move free");
    TRY(cli_length(cli, "turn-radius", RANGE_POSITIVE, &options->turn_radius, error));
    TRY(cli_length(cli, "margin", RANGE_NOT_NEGATIVE, &options->margin, error));
    TRY(cli_length(cli, "resolution", RANGE_POSITIVE, &options->resolution, error));
    options->suggestions = cli_has(cli, "suggest-removals") ? SUGGESTIONS : 0;
    options->accept_skipped = cli->accept_skipped;
    return cli_number(cli, "time-limit", RANGE_POSITIVE, &options->time_limit, error);
}

wbr_status cli_prepare_move(cli *cli, bool has_unknown, cli_move *move, wbr_error *error)
{
    *move = (cli_move){
        .load = wbr_load_default(), .unknown = -1, .options = wbr_route_options_default()};
    wbr_grid_options grid;
    TRY(cli_blame(cli, "load", parse_load(cli, cli_value(cli, "load"), has_unknown, move, error),
                  error));
    TRY(cli_length(cli, "skates", RANGE_NOT_NEGATIVE, &move->load.skates, error));
    cli_doubt_unit(cli, "skates", 2);
    cli_doubt_unit(cli, "margin", 2);
    TRY(get_places(cli, move, error));
    TRY(get_rules(cli, &move->options, error));
    TRY(cli_get_grid_options(cli, &grid, error));
    move->options.step = grid.step;
    move->options.gap = grid.gap;
    move->options.slope = grid.slope;
    TRY(cli_read_site(cli, cli->arguments, &move->model, &move->site, error));
    return cli_create_grid(cli, move->site, &grid, &move->options.grid, error);
}

wbr_status cli_print_summary(cli *cli, const wbr_model *model, wbr_buffer *summary,
                             wbr_error *error)
{
    TRY(cli_print(summary, error));
    cli_print_skipped(cli, model);
    return WBR_OK;
}

wbr_status cli_print_route(cli *cli, const wbr_route *route, wbr_error *error)
{
    wbr_buffer output;
    cli->exit_code = cli_exit_for(route->verdict);
    if (cli->json) {
        TRY(wbr_route_json(route, &output, error));
        return cli_print(&output, error);
    }
    TRY(wbr_route_summary(route, &output, error));
    return cli_print_summary(cli, route->model, &output, error);
}

cli_exit cli_exit_for(wbr_verdict verdict)
{
    return verdict == WBR_FITS ? EXIT_DONE : verdict == WBR_BLOCKED ? EXIT_FOUND : EXIT_UNDECIDED;
}
