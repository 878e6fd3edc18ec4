// Finds the command, runs it, and turns its outcome into an exit code.
#include "cli/platform.h"
#include "cli/session.h"

#include <errno.h>

static wbr_status find_command(const char *name, const cli_command **command, wbr_error *error)
{
    cli_guess guess = {.word = name};
    for (size_t i = 0; cli_commands[i]; i++) {
        *command = cli_commands[i];
        if (strcmp(name, (*command)->name) == 0) return WBR_OK;
        cli_offer(&guess, (*command)->name);
    }
    if (guess.best)
        return REFUSE(error, "there is no command \"%s\"; did you mean %s?", name, guess.best);
    if (*name == '-')
        return REFUSE(error, "the command comes first, before %s; see wideberth --help", name);
    return REFUSE(error, "there is no command \"%s\"; see wideberth --help", name);
}

static bool asks_for_help(int count, char **words)
{
    for (int i = 0; i < count && strcmp(words[i], "--") != 0; i++)
        if (strcmp(words[i], "--help") == 0 || strcmp(words[i], "-h") == 0) return true;
    return false;
}

static wbr_status run_command(cli *cli, int count, char **words, wbr_error *error)
{
    cli->typed = (cli_list){(const char **)words, (size_t)count};
    TRY(cli_parse_arguments(cli, count, words, error));
    const cli_group *group;
    for (size_t i = 0; (group = cli_group_at(cli->command, i)); i++)
        if (group->prepare) TRY(group->prepare(cli, error));
    TRY(cli_check_required(cli, error));
    cli->json = cli_has(cli, "json");
    cli->verbose = cli_has(cli, "verbose");
    cli->accept_skipped = cli_has(cli, "accept-skipped");
    TRY(cli_create_context(cli, error));
    return cli->command->run(cli, error);
}

static wbr_status dispatch(cli *cli, int count, char **words, wbr_error *error)
{
    if (count == 0) {
        cli_print_overview(stderr);
        cli->exit_code = EXIT_BAD_INPUT;
        return WBR_OK;
    }
    if (strcmp(words[0], "--version") == 0) {
        printf("wideberth %s\n", wbr_version());
        return WBR_OK;
    }
    bool help_first = strcmp(words[0], "help") == 0 || asks_for_help(1, words);
    if (help_first && count == 1) {
        cli_print_overview(stdout);
        return WBR_OK;
    }
    TRY(find_command(words[help_first], &cli->command, error));
    if (!help_first && !asks_for_help(count, words))
        return run_command(cli, count - 1, words + 1, error);
    cli_print_help(cli->command);
    return WBR_OK;
}

static wbr_status finish_output(wbr_error *error)
{
    errno = 0;
    if (fflush(stdout) == 0 && !ferror(stdout)) return WBR_OK;
    return REFUSE(error, "cannot write to standard output%s%s", errno ? ": " : "",
                  errno ? strerror(errno) : "");
}

int main(int count, char **words)
{
    cli_start_platform(&count, &words);
    cli cli = {0};
    wbr_error error = {0};
    wbr_status status = dispatch(&cli, count > 0 ? count - 1 : 0, words + 1, &error);
    cli_erase_progress();
    if (status == WBR_OK) status = finish_output(&error);
    cli_clean_up(&cli);
    if (status == WBR_OK) return (int)cli.exit_code;
    cli_print_error(error.message);
    return EXIT_BAD_INPUT;
}
