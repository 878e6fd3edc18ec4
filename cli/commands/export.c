// wideberth export: what was read, as a mesh file for a viewer or another tool.
#include "cli/cli.h"
#include "cli/platform.h"

#include <wideberth/audit.h>
#include <wideberth/export.h>

enum { GLB, OBJ };

static bool is_printed(const char *path)
{
    return strcmp(path, "-") == 0 || cli_is_standard_output(path);
}

static wbr_status choose_format(const cli *cli, const char *path, int *format, wbr_error *error)
{
    static const char *const FORMATS[] = {"glb", "obj", NULL};
    *format = cli_has_extension(path, ".glb") ? GLB : cli_has_extension(path, ".obj") ? OBJ : -1;
    TRY(cli_choice(cli, "format", FORMATS, format, error));
    if (*format < 0)
        return REFUSE(error, "--output: %s must end in .glb or .obj, unless --format is given",
                      path);
    if (!is_printed(path)) return cli_check_output(cli, "output", path, NULL, error);
    if (cli->json)
        return REFUSE(error, "--json and --output %s cannot share standard output", path);
    return WBR_OK;
}

// NULL when the option was not given.
static wbr_status apply_selectors(cli *cli, const char *name, const wbr_model *model,
                                  bool **selected, wbr_error *error)
{
    cli_list selectors;
    *selected = NULL;
    TRY(cli_selectors(cli, name, model, &selectors, error));
    if (selectors.count == 0) return WBR_OK;
    *selected = cli_allocate(cli, wbr_model_item_count(model), sizeof **selected, error);
    if (!*selected) return WBR_ERROR_MEMORY;
    return wbr_model_select(model, selectors.words, selectors.count, *selected, error);
}

static wbr_status choose_items(cli *cli, const wbr_model *model, bool *chosen, size_t *count,
                               wbr_error *error)
{
    bool *selected, *ignored, rooms = cli_has(cli, "rooms");
    TRY(apply_selectors(cli, "select", model, &selected, error));
    TRY(apply_selectors(cli, "ignore", model, &ignored, error));
    for (uint32_t i = 0; i < wbr_model_item_count(model); i++) {
        const wbr_item *item = wbr_model_item(model, i);
        bool fits = item->kind == WBR_ITEM_SOLID || (rooms && item->kind == WBR_ITEM_ROOM);
        chosen[i] =
            fits && item->part_count && (!selected || selected[i]) && !(ignored && ignored[i]);
        *count += chosen[i];
    }
    return WBR_OK;
}

static wbr_status print_json(const wbr_model *model, const bool *chosen, wbr_error *error)
{
    wbr_audit *audit;
    wbr_buffer json;
    TRY(wbr_audit_create(model, &audit, error));
    wbr_status status = wbr_audit_json(audit, chosen, &json, error);
    wbr_audit_destroy(audit);
    return status == WBR_OK ? cli_print(&json, error) : status;
}

static void warn_of_skipped(cli *cli, const wbr_model *model)
{
    for (uint32_t i = 0; i < wbr_model_item_count(model); i++) {
        const wbr_item *item = wbr_model_item(model, i);
        if (*item->skipped) cli_warn("%s was skipped: %s", cli_label(cli, item), item->skipped);
    }
}

static wbr_status run(cli *cli, wbr_error *error)
{
    const char *path = cli_value(cli, "output");
    int format;
    TRY(choose_format(cli, path, &format, error));
    const wbr_model *model;
    TRY(cli_read_models(cli, cli->arguments, NULL, &model, error));
    size_t count = 0;
    bool *chosen = cli_allocate(cli, wbr_model_item_count(model), sizeof *chosen, error);
    if (!chosen) return WBR_ERROR_MEMORY;
    TRY(choose_items(cli, model, chosen, &count, error));

    wbr_buffer file;
    TRY((format == GLB ? wbr_export_glb : wbr_export_obj)(model, chosen, &file, error));
    if (is_printed(path)) {
        warn_of_skipped(cli, model);
        return cli_print(&file, error);
    }
    TRY(cli_add_file(cli, &file, path, error));
    TRY(cli_save_files(cli, error));
    if (cli->json) return print_json(model, chosen, error);
    printf("Wrote %zu item%s to %s\n", count, cli_plural(count), cli_text(cli, path));
    cli_print_skipped(cli, model);
    return WBR_OK;
}

static const cli_option OPTIONS[] = {
    {"output", "FILE", "Where to write: a .glb or .obj file, or - for standard output",
     OPTION_REQUIRED},
    {"format", "FORMAT", "glb or obj (default: by the file's extension)", 0},
    {"select", "SELECTOR", "Write only these items", OPTION_REPEATS},
    {"ignore", "SELECTOR", "Leave these items out", OPTION_REPEATS},
    {"rooms", NULL, "Write the rooms too, as solids", 0},
    {0}};
static const cli_group GROUP = {"Writing", OPTIONS, NULL};

const cli_command export_command = {
    .name = "export",
    .usage = "MODEL... --output FILE",
    .summary = "Write the shapes that were read as GLB or OBJ",
    .groups = (const cli_group *const[]){&GROUP, &cli_reading_options, NULL},
    .run = run};
