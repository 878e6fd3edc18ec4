// From the words of the command line, and of a configuration, to settings.
#include "cli/session.h"

const cli_group *cli_group_at(const cli_command *command, size_t index)
{
    size_t own = 0;
    while (command->groups[own]) own++;
    if (index < own) return command->groups[index];
    return index == own && own > 0 ? &cli_common_options : NULL;
}

// NULL when the command lacks it. `guess` may be NULL.
static const cli_option *find_option(const cli_command *command, const char *name, cli_guess *guess)
{
    const cli_group *group;
    for (size_t i = 0; (group = cli_group_at(command, i)); i++) {
        for (const cli_option *option = group->options; option->name; option++) {
            if (strcmp(option->name, name) == 0) return option;
            if (guess) cli_offer(guess, option->name);
        }
    }
    return NULL;
}

static char *copy_text(cli *cli, const char *text, size_t length, wbr_error *error)
{
    char *copy = cli_allocate(cli, length + 1, 1, error);
    return copy ? memcpy(copy, text, length) : NULL;
}

static wbr_status add_setting(cli *cli, const cli_option *option, const char *value,
                              const char *place, wbr_error *error)
{
    if (!option->value && !cli_same_word(value, "true") && !cli_same_word(value, "false"))
        return REFUSE(error, "%s%s is a switch: it can be true or false, not \"%s\"",
                      place ? "" : "--", place ? place : option->name, value);
    cli_setting *setting = cli_allocate(cli, 1, sizeof *setting, error);
    if (!setting) return WBR_ERROR_MEMORY;
    *setting = (cli_setting){cli->settings, option, value, place};
    cli->settings = setting;
    return WBR_OK;
}

wbr_status cli_supply(cli *cli, const char *name, const char *value, const char *place,
                      wbr_error *error)
{
    const cli_option *option = find_option(cli->command, name, NULL);
    if (!option) return WBR_OK;
    for (const cli_setting *setting = cli->settings; setting; setting = setting->older)
        if (setting->option == option && !setting->place) return WBR_OK;
    value = copy_text(cli, value, strlen(value), error);
    place = copy_text(cli, place, strlen(place), error);
    return value && place ? add_setting(cli, option, value, place, error) : WBR_ERROR_MEMORY;
}

// A dash before a digit or a point begins a negative number, and a dash alone names a stream.
static bool is_option(const char *word)
{
    return word[0] == '-' && word[1] && !strchr("0123456789.", word[1]);
}

static wbr_status look_up(cli *cli, const char *word, const cli_option **option, wbr_error *error)
{
    size_t dashes = word[1] == '-' ? 2 : 1, length = strcspn(word, "=");
    const char *name = copy_text(cli, word + dashes, length - dashes, error);
    if (!name) return WBR_ERROR_MEMORY;
    cli_guess guess = {.word = name};
    *option = find_option(cli->command, name, &guess);
    if (*option && dashes == 2) return WBR_OK;
    const char *meant = *option ? name : guess.best, *command = cli->command->name;
    if (meant)
        return REFUSE(error, "%s has no option %.*s; did you mean --%s?", command, (int)length,
                      word, meant);
    return REFUSE(error, "%s has no option %.*s; see wideberth %s --help", command, (int)length,
                  word, command);
}

// Takes the option at `*at` and its values, and leaves `*at` on the last word used.
static wbr_status take_option(cli *cli, int count, char **words, int *at, wbr_error *error)
{
    const cli_option *option;
    TRY(look_up(cli, words[*at], &option, error));
    const char *value = strchr(words[*at], '=');
    if (value)
        value++;
    else if (!option->value)
        value = "true";
    else if (*at + 1 < count && strncmp(words[*at + 1], "--", 2) != 0)
        value = words[++*at];
    if (!value || (!*value && option->value))
        return REFUSE(error, "--%s needs a value: %s", option->name, option->value);
    TRY(add_setting(cli, option, value, NULL, error));
    while (option->flags & OPTION_TAKES_MANY && *at + 1 < count && !is_option(words[*at + 1]))
        TRY(add_setting(cli, option, words[++*at], NULL, error));
    return WBR_OK;
}

wbr_status cli_parse_arguments(cli *cli, int count, char **words, wbr_error *error)
{
    cli->arguments.words = cli_allocate(cli, (size_t)count, sizeof(char *), error);
    if (!cli->arguments.words) return WBR_ERROR_MEMORY;
    bool options_ended = false;
    for (int at = 0; at < count; at++) {
        if (options_ended || !is_option(words[at]))
            cli->arguments.words[cli->arguments.count++] = words[at];
        else if (strcmp(words[at], "--") == 0)
            options_ended = true;
        else
            TRY(take_option(cli, count, words, &at, error));
    }
    return WBR_OK;
}

wbr_status cli_check_required(const cli *cli, wbr_error *error)
{
    const cli_command *command = cli->command;
    const cli_group *group;
    for (size_t i = 0; (group = cli_group_at(command, i)); i++)
        for (const cli_option *option = group->options; option->name; option++)
            if (option->flags & OPTION_REQUIRED && !cli_has(cli, option->name))
                return REFUSE(error, "%s needs --%s %s; see wideberth %s --help", command->name,
                              option->name, option->value, command->name);
    return WBR_OK;
}
