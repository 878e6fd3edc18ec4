#include "cli/report_output.h"

const cli_group cli_report_options = {
    "Files",
    (const cli_option[]){
        {"report", "FILE", "Write a report as one .html file that works offline", 0},
        {"title", "TEXT", "The report's title (default: the models' names)", 0},
        {0}},
    NULL};

// Quotes a word as a POSIX shell needs it, in at most four times its length and two more.
static char *append_word(char *end, const char *word)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.,:/=+@";
    bool quoted = !*word || word[strspn(word, plain)];
    if (quoted) *end++ = '\'';
    for (; *word; word++) {
        for (const char *escape = *word == '\'' ? "'\\'" : ""; *escape; escape++) *end++ = *escape;
        *end++ = *word;
    }
    if (quoted) *end++ = '\'';
    return end;
}

wbr_status cli_plan_report(cli *cli, wbr_report_options *options, wbr_error *error)
{
    const char *path = cli_value(cli, "report");
    TRY(cli_check_output(cli, "report", path, EXTENSIONS(".html", ".htm"), error));
    size_t size = sizeof "wideberth " + strlen(cli->command->name);
    for (size_t i = 0; i < cli->typed.count; i++) size += 4 * strlen(cli->typed.words[i]) + 3;
    char *command = cli_allocate(cli, size, 1, error);
    if (!command) return WBR_ERROR_MEMORY;
    char *end = command + snprintf(command, size, "wideberth %s", cli->command->name);
    for (size_t i = 0; i < cli->typed.count; i++) {
        *end++ = ' ';
        end = append_word(end, cli->typed.words[i]);
    }
    *options = wbr_report_options_default();
    options->title = cli_value(cli, "title");
    options->command = command;
    if (path && !wbr_report_has_viewer())
        cli_warn("the report will have no 3D view, as wideberth was built without it");
    return WBR_OK;
}
