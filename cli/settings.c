// Getting the values of options.
#include "cli/session.h"

#include <math.h>

static const cli_setting *find_setting(const cli_setting *newest, const char *name)
{
    while (newest && strcmp(newest->option->name, name) != 0) newest = newest->older;
    return newest;
}

const char *cli_value(const cli *cli, const char *name)
{
    const cli_setting *setting = find_setting(cli->settings, name);
    return setting ? setting->value : NULL;
}

bool cli_has(const cli *cli, const char *name)
{
    const cli_setting *setting = find_setting(cli->settings, name);
    return setting && (setting->option->value || cli_same_word(setting->value, "true"));
}

wbr_status cli_values(cli *cli, const char *name, cli_list *values, wbr_error *error)
{
    const cli_setting *newest = find_setting(cli->settings, name);
    size_t count = 0;
    for (const cli_setting *at = newest; at; at = find_setting(at->older, name)) count++;
    *values = (cli_list){cli_allocate(cli, count, sizeof(char *), error), count};
    if (!values->words) return WBR_ERROR_MEMORY;
    for (const cli_setting *at = newest; at; at = find_setting(at->older, name))
        values->words[--count] = at->value;
    return WBR_OK;
}

wbr_status cli_blame(const cli *cli, const char *name, wbr_status status, wbr_error *error)
{
    if (status == WBR_OK) return status;
    const cli_setting *setting = find_setting(cli->settings, name);
    if (setting && setting->place)
        cli_set_error(error, "%s: %s", setting->place, error->message);
    else
        cli_set_error(error, "--%s: %s", name, error->message);
    return status;
}

wbr_status cli_blame_value(const cli *cli, const char *name, const char *start, size_t length,
                           wbr_status status, wbr_error *error)
{
    for (const cli_setting *at = cli->settings; at && status != WBR_OK; at = at->older) {
        if (!at->place || strcmp(at->option->name, name) != 0) continue;
        if (strncmp(at->value, start, length) != 0) continue;
        cli_set_error(error, "%s: %s", at->place, error->message);
        return status;
    }
    return cli_blame(cli, name, status, error);
}

typedef wbr_status value_parser(const char *text, double *value, wbr_error *error);

static wbr_status get_real(const cli *cli, const char *name, value_parser *parse, cli_range range,
                           double *value, wbr_error *error)
{
    const char *text = cli_value(cli, name);
    if (!text) return WBR_OK;
    wbr_status status = parse(text, value, error);
    if (status == WBR_OK && range == RANGE_POSITIVE && *value <= 0)
        status = REFUSE(error, "it must be above 0, not %s", text);
    if (status == WBR_OK && range == RANGE_NOT_NEGATIVE && *value < 0)
        status = REFUSE(error, "it must be 0 or more, not %s", text);
    return cli_blame(cli, name, status, error);
}

wbr_status cli_number(const cli *cli, const char *name, cli_range range, double *value,
                      wbr_error *error)
{
    return get_real(cli, name, cli_parse_number, range, value, error);
}

wbr_status cli_length(const cli *cli, const char *name, cli_range range, double *metres,
                      wbr_error *error)
{
    return get_real(cli, name, cli_parse_length, range, metres, error);
}

void cli_doubt_unit(const cli *cli, const char *name, double least)
{
    const char *text = cli_value(cli, name);
    double metres;
    if (text && cli_parse_number(text, &metres, &(wbr_error){0}) == WBR_OK && metres >= least)
        cli_warn("--%s is %g m; for millimetres write %gmm", name, metres, metres);
}

wbr_status cli_angle(const cli *cli, const char *name, cli_range range, double *radians,
                     wbr_error *error)
{
    return get_real(cli, name, cli_parse_angle, range, radians, error);
}

wbr_status cli_count(const cli *cli, const char *name, uint32_t least, uint32_t most,
                     uint32_t *value, wbr_error *error)
{
    const char *text = cli_value(cli, name);
    if (!text) return WBR_OK;
    double number;
    if (cli_parse_number(text, &number, error) == WBR_OK && number == floor(number) &&
        number >= least && number <= most) {
        *value = (uint32_t)number;
        return WBR_OK;
    }
    cli_set_error(error, "\"%s\" is not a whole number from %u to %u", text, least, most);
    return cli_blame(cli, name, WBR_ERROR_ARGUMENT, error);
}

wbr_status cli_choice(const cli *cli, const char *name, const char *const *choices, int *index,
                      wbr_error *error)
{
    const char *text = cli_value(cli, name);
    if (!text) return WBR_OK;
    for (int i = 0; choices[i]; i++) {
        if (!cli_same_word(text, choices[i])) continue;
        *index = i;
        return WBR_OK;
    }
    cli_set_error(error, "\"%s\" is not", text);
    return cli_blame(cli, name, cli_append_choices(choices, error), error);
}

wbr_status cli_selectors(cli *cli, const char *name, const wbr_model *model, cli_list *selectors,
                         wbr_error *error)
{
    TRY(cli_values(cli, name, selectors, error));
    if (selectors->count == 0) return WBR_OK;
    size_t item_count = wbr_model_item_count(model);
    bool *selected = cli_allocate(cli, item_count, sizeof *selected, error);
    if (!selected) return WBR_ERROR_MEMORY;
    for (size_t i = 0; i < selectors->count; i++) {
        wbr_status status = wbr_model_select(model, &selectors->words[i], 1, selected, error);
        TRY(cli_blame(cli, name, status, error));
        size_t first = 0;
        while (first < item_count && !selected[first]) first++;
        if (first == item_count) cli_warn("--%s %s selects nothing", name, selectors->words[i]);
    }
    return WBR_OK;
}
