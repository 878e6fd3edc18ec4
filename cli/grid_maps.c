#include "cli/grid_maps.h"

static const char *const KINDS[] = {"svg", "png", "ros"};

bool cli_wants_maps(const cli *cli)
{
    return cli_has(cli, "svg") || cli_has(cli, "png") || cli_has(cli, "ros");
}

wbr_status cli_check_maps(const cli *cli, wbr_error *error)
{
    TRY(cli_check_output(cli, "svg", cli_value(cli, "svg"), EXTENSIONS(".svg"), error));
    TRY(cli_check_output(cli, "png", cli_value(cli, "png"), EXTENSIONS(".png"), error));
    TRY(cli_check_output(cli, "ros", cli_value(cli, "ros"), EXTENSIONS(".yaml", ".yml"), error));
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

// The name was made here, so it has not been checked yet.
static wbr_status add(cli *cli, map_job *job, const char *kind, wbr_buffer *buffer,
                      const char *path, wbr_error *error)
{
    TRY(cli_add_file(cli, buffer, path, error));
    job->written.words[job->written.count++] = path;
    return cli_check_output(cli, kind, path, NULL, error);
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
    TRY(add(cli, job, "ros", &buffer, image, error));
    TRY(wbr_ros_map_yaml(cli->context, map, file_name(image), &buffer, error));
    return add(cli, job, "ros", &buffer, path, error);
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
    return add(cli, job, kind, &buffer, path, error);
}

wbr_status cli_add_maps(cli *cli, map_job *job, const wbr_level *level, size_t number,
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
