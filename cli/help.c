// The text of --help, made from the tables of commands and options.
#include "cli/session.h"

enum { PAGE_WIDTH = 100, HELP_COLUMN = 28 };

const cli_term cli_terms[] = {
    {"MODEL", "An IFC, glTF, OBJ, STL, PLY or FBX file, among others. Several are federated"},
    {"LENGTH", "Metres, unless it has a unit: 0.85, 850mm, 33in, 2ft9in"},
    {"LOAD",
     "LxWxH, cylinder:DxH or mesh:FILE. A unit on the last size covers all: 2200x850x1900mm"},
    {"PLACE", "X,Y,Z[,HEADING] for the footprint's centre, in degrees anticlockwise from +X; "
              "room:NAME, wholly inside that room; or door:NAME, just outside that door"},
    {"SELECTOR", "class:IfcWall, name:Pump*, id:, type:, system:, storey:, file: or "
                 "prop:Set.Name=value, where * is any text"},
    {0}};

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

// Goes on from a name that is `width` wide.
static void print_meaning(int width, const char *meaning)
{
    if (width < 0 || width > HELP_COLUMN - 2) {
        printf("\n");
        width = 0;
    }
    printf("%*s", HELP_COLUMN - width, "");
    print_wrapped(meaning, HELP_COLUMN);
    printf("\n");
}

static void print_option(const cli_option *option)
{
    int width = printf("  --%s%s%s", option->name, option->value ? " " : "",
                       option->value ? option->value : "");
    char help[1024];
    snprintf(help, sizeof help, "%s%s%s", option->help,
             option->flags & OPTION_REQUIRED ? " (required)" : "",
             option->flags & OPTION_REPEATS ? " (repeatable)" : "");
    print_meaning(width, help);
}

static bool uses_term(const cli_command *command, const char *name)
{
    const cli_group *group;
    for (size_t i = 0; (group = cli_group_at(command, i)); i++)
        for (const cli_option *option = group->options; option->name; option++)
            if (option->value && strstr(option->value, name)) return true;
    return strstr(command->usage, name);
}

static void print_terms(const cli_command *command)
{
    const char *title = "\nValues:\n";
    for (const cli_term *term = cli_terms; term->name; term++) {
        if (!uses_term(command, term->name)) continue;
        fputs(title, stdout);
        title = "";
        print_meaning(printf("  %s", term->name), term->meaning);
    }
}

void cli_print_help(const cli_command *command)
{
    printf("Usage: wideberth %s%s%s%s\n\n", command->name, *command->usage ? " " : "",
           command->usage, command->groups[0] ? " [OPTION...]" : "");
    print_wrapped(command->summary, 0);
    printf(".\n");
    if (command->description) {
        print_wrapped(command->description, 0);
        printf("\n");
    }
    const cli_group *group;
    const char *title = "";
    for (size_t i = 0; (group = cli_group_at(command, i)); i++) {
        if (strcmp(title, group->title) != 0) printf("\n%s:\n", group->title);
        title = group->title;
        for (const cli_option *option = group->options; option->name; option++)
            print_option(option);
    }
    print_terms(command);
}

void cli_print_overview(FILE *out)
{
    fputs("wideberth: will this load get through this building, and which elements clash?\n\n"
          "Usage: wideberth COMMAND ARGUMENT... [OPTION...]\n\nCommands:\n",
          out);
    for (size_t i = 0; cli_commands[i]; i++)
        fprintf(out, "  %-12s%s\n", cli_commands[i]->name, cli_commands[i]->summary);
    fputs(
        "\nFor example:\n"
        "  wideberth inspect house.ifc\n"
        "  wideberth route house.ifc --load 2200x850x1900mm --from door:Entrance --to "
        "room:Kitchen\n"
        "  wideberth clash structure.ifc --against services.ifc --report clashes.html\n\n"
        "Exit codes: 0 fits, no clashes or done; 1 blocked or clashes; 2 bad input; 3 undecided.\n"
        "See wideberth COMMAND --help, and wideberth --version.\n",
        out);
}
