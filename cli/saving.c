// The files that a run writes: checked before the work, and saved together after it.
#include "cli/platform.h"
#include "cli/session.h"

#include <stdlib.h>

typedef struct cli_file {
    struct cli_file *older;
    wbr_buffer contents;
    const char *path;
} cli_file;

static bool is_an_input(const cli *cli, const char *path)
{
    for (size_t i = 0; i < cli->arguments.count; i++)
        if (cli_same_file(path, cli->arguments.words[i])) return true;
    for (const cli_setting *setting = cli->settings; setting; setting = setting->older)
        if (setting->option->flags & OPTION_INPUT && cli_same_file(path, setting->value))
            return true;
    return false;
}

static wbr_status check_path(const cli *cli, const char *path, wbr_error *error)
{
    if (is_an_input(cli, path))
        return REFUSE(error, "%s is read by this run, and would be lost", path);
    if (cli_is_standard_output(path))
        return REFUSE(error, "%s is standard output, where the result is printed", path);
    cli_hold_stop();
    wbr_status status = cli_is_stopping() ? WBR_OK : wbr_buffer_check_path(path, error);
    cli_release_stop();
    return status;
}

static wbr_status check_extension(const char *path, const char *const *extensions, wbr_error *error)
{
    for (size_t i = 0; extensions[i]; i++)
        if (cli_has_extension(path, extensions[i])) return WBR_OK;
    cli_set_error(error, "%s must end in", path);
    return cli_append_choices(extensions, error);
}

wbr_status cli_check_output(const cli *cli, const char *option, const char *path,
                            const char *const *extensions, wbr_error *error)
{
    if (!path) return WBR_OK;
    wbr_status status = extensions ? check_extension(path, extensions, error) : WBR_OK;
    if (status == WBR_OK) status = check_path(cli, path, error);
    return cli_blame(cli, option, status, error);
}

static void free_file(void *file)
{
    wbr_buffer_free(&((cli_file *)file)->contents);
    free(file);
}

wbr_status cli_add_file(cli *cli, wbr_buffer *contents, const char *path, wbr_error *error)
{
    cli_file *file = malloc(sizeof *file);
    if (!file) {
        wbr_buffer_free(contents);
        return REFUSE(error, "out of memory");
    }
    *file = (cli_file){cli->files, *contents, path};
    TRY(cli_defer(cli, free_file, file, error));
    cli->files = file;
    return WBR_OK;
}

wbr_status cli_save_files(cli *cli, wbr_error *error)
{
    size_t count = 0;
    for (const cli_file *file = cli->files; file; file = file->older) count++;
    wbr_buffer *contents = cli_allocate(cli, count, sizeof *contents, error);
    const char **paths = cli_allocate(cli, count, sizeof *paths, error);
    if (!contents || !paths) return WBR_ERROR_MEMORY;
    for (size_t i = count; cli->files; cli->files = cli->files->older) {
        contents[--i] = cli->files->contents;
        paths[i] = cli->files->path;
    }
    cli_erase_progress();
    cli_hold_stop();
    wbr_status status = wbr_buffers_save(contents, paths, count, error);
    cli_release_stop();
    return status;
}
