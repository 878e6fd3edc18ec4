#include "cli/grid_maps.h"

static const char *const KINDS[] = {"svg", "png", "ros"};

bool cli_wants_maps(const cli *cli)
{
    return cli_has(cli, "svg") || cli_has(cli, "png") || cli_has(cli, "ros");
}

wbr_status cli_check_maps(const cli *cli, wbr_error *error)
{
    // Insisting on the extension keeps a forgotten value from overwriting the model that follows.
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        const char *path = cli_value(cli, KINDS[i]);
        const char *extension = (const char *const[]){".svg", ".png", ".yaml"}[i];
        if (path && !cli_has_extension(path, extension) &&
            !(i == 2 && cli_has_extension(path, ".yml")))
            return REFUSE(error, "--%s needs a file name that ends in %s, not \"%s\"", KINDS[i],
                          extension, path);
    }
    if (cli_has(cli, "ros") && !cli_has(cli, "height"))
        return REFUSE(error, "--ros needs the robot's --height");
    return WBR_OK;
}

// NULL on failure. A NULL `extension` keeps the path's own.
static const char *numbered(cli *cli, const char *path, size_t number, const char *extension,
                            wbr_error *error)
{
    const char *dot = strrchr(path, '.');
    size_t room = strlen(path) + 32;
    char *name = cli_allocate(cli, room, 1, error);
    char suffix[24] = "";
    if (number) snprintf(suffix, sizeof suffix, "-%zu", number);
    if (name)
        snprintf(name, room, "%.*s%s%s", (int)(dot - path), path, suffix,
                 extension ? extension : dot);
    return name;
}

static wbr_status save(map_job *job, wbr_buffer *buffer, const char *path, wbr_error *error)
{
    TRY(cli_emit(buffer, path, error));
    job->written.words[job->written.count++] = path;
    return WBR_OK;
}

static const char *file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
#ifdef _WIN32
    const char *back = strrchr(slash ? slash : path, '\\');
    if (back) slash = back;
#endif
    return slash ? slash + 1 : path;
}

static wbr_status write_ros(cli *cli, map_job *job, const wbr_headroom_map *map, const char *path,
                            wbr_error *error)
{
    const char *image = numbered(cli, path, 0, ".pgm", error);
    if (!image) return WBR_ERROR_MEMORY;
    wbr_buffer buffer;
    TRY(wbr_ros_map_image(cli->context, map, job->picture.height, &buffer, error));
    TRY(save(job, &buffer, image, error));
    TRY(wbr_ros_map_yaml(cli->context, map, file_name(image), &buffer, error));
    return save(job, &buffer, path, error);
}

static wbr_status write_kind(cli *cli, map_job *job, const wbr_headroom_map *map, const char *kind,
                             size_t number, wbr_error *error)
{
    if (!cli_has(cli, kind)) return WBR_OK;
    const char *path = numbered(cli, cli_value(cli, kind), number, NULL, error);
    if (!path) return WBR_ERROR_MEMORY;
    if (strcmp(kind, "ros") == 0) return write_ros(cli, job, map, path, error);
    wbr_buffer buffer;
    if (strcmp(kind, "svg") == 0)
        TRY(wbr_headroom_svg(job->model, map, &job->picture, &buffer, error));
    else
        TRY(wbr_headroom_png(cli->context, map, &job->picture, &buffer, error));
    return save(job, &buffer, path, error);
}

wbr_status cli_write_maps(cli *cli, map_job *job, const wbr_level *level, size_t number,
                          wbr_error *error)
{
    wbr_headroom_map *map;
    TRY(wbr_headroom_map_create(job->grid, job->region, level, &map, error));
    wbr_status status = WBR_OK;
    for (size_t i = 0; i < COUNT_OF(KINDS) && status == WBR_OK; i++)
        status = write_kind(cli, job, map, KINDS[i], number, error);
    wbr_headroom_map_destroy(map);
    return status;
}
