// The text of --help, made from the tables of commands and options.
#include "cli/session.h"

enum { PAGE_WIDTH = 100, HELP_COLUMN = 28 };

// Goes on from `column`, and indents the later lines as far.
static void print_wrapped(const char *text, size_t column)
{
    size_t indent = column;
    while (*text) {
        size_t length = strcspn(text, " \n");
        if (column > indent && column + 1 + length > PAGE_WIDTH) {
            printf("\n%*s", (int)indent, "");
            column = indent;
        }
        column += (size_t)printf("%s%.*s", column > indent ? " " : "", (int)length, text);
        text += length;
        if (*text == '\n') {
            printf("\n%*s", (int)indent, "");
            column = indent;
        }
        if (*text) text++;
    }
}

static void print_option(const cli_option *option)
{
    bool many = option->flags & OPTION_TAKES_MANY && option->value && !strstr(option->value, "...");
    int width = printf("  --%s%s%s%s", option->name, option->value ? " " : "",
                       option->value ? option->value : "", many ? "..." : "");
    if (width < 0 || width > HELP_COLUMN - 2) {
        printf("\n");
        width = 0;
    }
    printf("%*s", HELP_COLUMN - width, "");
    char help[1024];
    snprintf(help, sizeof help, "%s%s%s", option->help,
             option->flags & OPTION_REQUIRED ? " (required)" : "",
             option->flags & OPTION_REPEATS ? " (repeatable)" : "");
    print_wrapped(help, HELP_COLUMN);
    printf("\n");
}

void cli_print_help(const cli_command *command)
{
    printf("Usage: wideberth %s %s [OPTION...]\n\n", command->name, command->usage);
    print_wrapped(command->description ? command->description : command->summary, 0);
    printf("\n");
    const cli_group *group;
    const char *title = "";
    for (size_t i = 0; (group = cli_group_at(command, i)); i++) {
        if (strcmp(title, group->title) != 0) printf("\n%s:\n", group->title);
        title = group->title;
        for (const cli_option *option = group->options; option->name; option++)
            print_option(option);
    }
}

void cli_print_overview(FILE *out)
{
    fputs("wideberth: will this load get through this building, and which elements clash?\n\n"
          "Usage: wideberth COMMAND ARGUMENT... [OPTION...]\n\nCommands:\n",
          out);
    for (size_t i = 0; cli_commands[i]; i++)
        fprintf(out, "  %-12s%s\n", cli_commands[i]->name, cli_commands[i]->summary);
    fputs(
        "\nLengths are metres unless they carry a unit (850mm, 33in). Angles are degrees.\n"
        "Exit codes: 0 fits, no clashes or done; 1 blocked or clashes; 2 bad input; 3 undecided.\n"
        "See wideberth COMMAND --help, and wideberth --version.\n",
        out);
}
