// wideberth manual: the man page, made from the tables of commands and options.
#include "cli/session.h"

// The "\&" keeps a leading dot or quote from being read as a request.
static void print_text(const char *text)
{
    fputs("\\&", stdout);
    for (; *text; text++) {
        if (*text == '\n')
            fputs("\n.br\n\\&", stdout);
        else if (*text == '\\')
            fputs("\\e", stdout);
        else if (*text == '-')
            fputs("\\-", stdout);
        else
            putchar(*text);
    }
}

static void print_options(const cli_group *group)
{
    for (const cli_option *option = group->options; option->name; option++) {
        fputs(".TP\n\\fB\\-\\-", stdout);
        print_text(option->name);
        fputs("\\fR \\fI", stdout);
        print_text(option->value ? option->value : "");
        fputs("\\fR\n", stdout);
        print_text(option->help);
        printf("%s%s\n", option->flags & OPTION_REQUIRED ? " (required)" : "",
               option->flags & OPTION_REPEATS ? " (repeatable)" : "");
    }
}

static void print_command(const cli_command *command)
{
    printf(".SS wideberth %s\n\\fBwideberth %s\\fR ", command->name, command->name);
    print_text(command->usage);
    fputs("\n.PP\n", stdout);
    print_text(command->summary);
    fputs(".\n", stdout);
    if (command->description) {
        print_text(command->description);
        putchar('\n');
    }
    const cli_group *group;
    for (size_t i = 0; (group = cli_group_at(command, i)); i++)
        if (group != &cli_common_options) print_options(group);
}

static wbr_status run(cli *cli, wbr_error *error)
{
    if (cli->arguments.count) return REFUSE(error, "manual takes no arguments");
    printf(".TH WIDEBERTH 1 \"\" \"wideberth %s\"\n.nh\n.ad l\n", wbr_version());
    puts(".SH NAME\n"
         "wideberth \\- will this load get through this building, and which elements clash?\n"
         ".SH SYNOPSIS\n"
         "\\fBwideberth\\fR \\fICOMMAND ARGUMENT\\fR... [\\fIOPTION\\fR...]\n"
         ".SH DESCRIPTION\n"
         "Several models are federated. Results go to standard output; progress and warnings go to "
         "standard error.\n"
         ".SH COMMON OPTIONS");
    print_options(&cli_common_options);
    puts(".SH VALUES");
    for (const cli_term *term = cli_terms; term->name; term++) {
        printf(".TP\n\\fI%s\\fR\n", term->name);
        print_text(term->meaning);
        putchar('\n');
    }
    puts(".SH COMMANDS");
    for (size_t i = 0; cli_commands[i]; i++) print_command(cli_commands[i]);
    printf(".SH EXIT STATUS\n.TP\n%d\nFits; no clashes; done\n.TP\n%d\nBlocked; clashes found\n"
           ".TP\n%d\nBad input or usage, or the result could not be written\n.TP\n%d\nUndecided\n",
           EXIT_DONE, EXIT_FOUND, EXIT_BAD_INPUT, EXIT_UNDECIDED);
    return WBR_OK;
}

const cli_command manual_command = {.name = "manual",
                                    .usage = "",
                                    .summary = "Print the man page",
                                    .groups = (const cli_group *const[]){NULL},
                                    .run = run};
