#include "cli/report_output.h"

wbr_status cli_check_output(const cli *cli, const char *option, const char *extension,
                            wbr_error *error)
{
    const char *path = cli_value(cli, option);
    if (!path || cli_has_extension(path, extension)) return WBR_OK;
    return cli_blame(cli, option, REFUSE(error, "%s must end in %s", path, extension), error);
}

wbr_status cli_save_output(const cli *cli, const char *option, wbr_buffer *buffer, wbr_error *error)
{
    return cli_blame(cli, option, cli_emit(buffer, cli_value(cli, option), error), error);
}
