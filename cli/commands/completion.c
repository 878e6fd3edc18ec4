// wideberth completion: scripts that complete commands and options, made from their tables.
#include "cli/session.h"

static void each_option(const cli_command *command,
                        void (*print)(const cli_command *command, const cli_option *option))
{
    const cli_group *group;
    for (size_t i = 0; (group = cli_group_at(command, i)); i++)
        for (const cli_option *option = group->options; option->name; option++)
            print(command, option);
}

// For a place between single quotes, in zsh or fish. The `special` characters get a backslash.
static void print_quoted(const char *text, const char *special)
{
    for (; *text; text++) {
        if (strchr(special, *text)) putchar('\\');
        if (*text == '\'')
            fputs("'\\''", stdout);
        else
            putchar(*text == '\n' ? ' ' : *text);
    }
}

static void print_bash_option(const cli_command *command, const cli_option *option)
{
    (void)command;
    printf(" --%s", option->name);
}

static void print_bash(void)
{
    puts("_wideberth() {\n"
         "    local word=${COMP_WORDS[COMP_CWORD]} choices=\n"
         "    if [[ $COMP_CWORD == 1 ]]; then");
    fputs("        choices='--help --version", stdout);
    for (size_t i = 0; cli_commands[i]; i++) printf(" %s", cli_commands[i]->name);
    puts("'\n"
         "    elif [[ $word == -* ]]; then\n"
         "        case ${COMP_WORDS[1]} in");
    for (size_t i = 0; cli_commands[i]; i++) {
        printf("        %s) choices='", cli_commands[i]->name);
        each_option(cli_commands[i], print_bash_option);
        puts("' ;;");
    }
    puts("        esac\n"
         "    fi\n"
         "    COMPREPLY=($(compgen -W \"$choices\" -- \"$word\"))\n"
         "}\n"
         "complete -o default -F _wideberth wideberth");
}

static void print_zsh_option(const cli_command *command, const cli_option *option)
{
    (void)command;
    printf(" \\\n    '*--%s%s[", option->name, option->value ? "=" : "");
    print_quoted(option->help, "\\[]");
    putchar(']');
    if (option->value) {
        putchar(':');
        print_quoted(option->value, "\\:");
        fputs(":_files", stdout);
    }
    putchar('\'');
}

static void print_zsh(void)
{
    puts("#compdef wideberth\nif (( CURRENT == 2 )); then\n  local -a choices=(");
    for (size_t i = 0; cli_commands[i]; i++) {
        printf("    '%s:", cli_commands[i]->name);
        print_quoted(cli_commands[i]->summary, "\\");
        puts("'");
    }
    puts("  )\n  _describe command choices\n  return\nfi\n"
         "shift words\n(( CURRENT-- ))\ncase $words[1] in");
    for (size_t i = 0; cli_commands[i]; i++) {
        printf("  %s) _arguments '*:file:_files'", cli_commands[i]->name);
        each_option(cli_commands[i], print_zsh_option);
        puts(" ;;");
    }
    puts("esac");
}

static void print_fish_option(const cli_command *command, const cli_option *option)
{
    printf("complete -c wideberth -n '__fish_seen_subcommand_from %s' -l %s%s -d '", command->name,
           option->name, option->value ? " -r" : "");
    print_quoted(option->help, "\\");
    puts("'");
}

static void print_fish(void)
{
    for (size_t i = 0; cli_commands[i]; i++) {
        printf("complete -c wideberth -n __fish_use_subcommand -f -a %s -d '",
               cli_commands[i]->name);
        print_quoted(cli_commands[i]->summary, "\\");
        puts("'");
        each_option(cli_commands[i], print_fish_option);
    }
}

static wbr_status run(cli *cli, wbr_error *error)
{
    static const struct {
        const char *name;
        void (*print)(void);
    } SHELLS[] = {{"bash", print_bash}, {"zsh", print_zsh}, {"fish", print_fish}};
    for (size_t i = 0; cli->arguments.count == 1 && i < COUNT_OF(SHELLS); i++) {
        if (!cli_same_word(cli->arguments.words[0], SHELLS[i].name)) continue;
        SHELLS[i].print();
        return WBR_OK;
    }
    return REFUSE(error, "name one shell: bash, zsh or fish");
}

const cli_command completion_command = {.name = "completion",
                                        .usage = "bash|zsh|fish",
                                        .summary = "Print a script that completes these commands",
                                        .groups = (const cli_group *const[]){NULL},
                                        .run = run};
