// What the files of the program share, and commands do not need.
#ifndef CLI_SESSION_H
#define CLI_SESSION_H

#include "cli/cli.h"

// Ends with NULL. Made by cmake/io.cmake.
extern const cli_command *const cli_commands[];

extern const cli_group cli_common_options;

// One value of one option. They are listed newest first.
typedef struct cli_setting {
    struct cli_setting *older;
    const cli_option *option;
    const char *value;
    const char *place; // NULL for a flag
} cli_setting;

// The command's groups in turn, then the common one if it has any, then NULL.
const cli_group *cli_group_at(const cli_command *command, size_t index);

// Takes the words after the command's name.
wbr_status cli_parse_arguments(cli *cli, int count, char **words, wbr_error *error);
wbr_status cli_check_required(const cli *cli, wbr_error *error);

// What the names of the options' values stand for. Ends with {0}.
typedef struct cli_term {
    const char *name, *meaning;
} cli_term;
extern const cli_term cli_terms[];

void cli_print_overview(FILE *out);
void cli_print_help(const cli_command *command);

// Finding what a mistyped word meant: start from `{word}`, offer each candidate, and read `best`,
// which stays NULL when none is near.
typedef struct cli_guess {
    const char *word, *best;
    size_t distance;
} cli_guess;
void cli_offer(cli_guess *guess, const char *candidate);

// Adds " a, b or c" to a refusal's message. `choices` end with NULL.
wbr_status cli_append_choices(const char *const *choices, wbr_error *error);

wbr_status cli_create_context(cli *cli, wbr_error *error);
void cli_erase_progress(void);
void cli_clean_up(cli *cli);

// Prints "wideberth: ", the message made safe, and a line end on standard error.
void cli_print_error(const char *message);

#endif
