// Numbers, lengths, angles, sizes and points, as people type them.
#include "cli/session.h"

#include <math.h>
#include <stdlib.h>

#define DIGITS "0123456789"
#define UNIT_NAMES "m, cm, mm, ft or in"

enum { MOST_SIZES = 3 };

// A unit is `metres / per` metres. Dividing makes 850mm the very same number as 0.85.
typedef struct unit {
    const char *name;
    double metres, per;
} unit;

// Where one name begins another, the longer comes first.
static const unit UNITS[] = {{"millimetres", 1, 1000},
                             {"millimeters", 1, 1000},
                             {"mm", 1, 1000},
                             {"centimetres", 1, 100},
                             {"centimeters", 1, 100},
                             {"cm", 1, 100},
                             {"metres", 1, 1},
                             {"meters", 1, 1},
                             {"m", 1, 1},
                             {"km", 1000, 1},
                             {"dm", 1, 10},
                             {"yd", 9144, 10000},
                             {"inches", 254, 10000},
                             {"inch", 254, 10000},
                             {"in", 254, 10000},
                             {"\"", 254, 10000},
                             {"feet", 3048, 10000},
                             {"foot", 3048, 10000},
                             {"ft", 3048, 10000},
                             {"'", 3048, 10000}};

static bool take(const char **text, const char *word)
{
    const char *at = *text + strspn(*text, " \t");
    if (!cli_starts_with(at, word)) return false;
    *text = at + strlen(word);
    return true;
}

static bool at_end(const char *text)
{
    return text[strspn(text, " \t")] == 0;
}

// Decimals only: left to itself, strtod would take the "0x1" of "0x1x2" for hexadecimal.
static bool take_number(const char **text, double *value)
{
    const char *start = *text + strspn(*text, " \t");
    size_t length = strspn(start, DIGITS "+-.eE");
    char copy[64], *end;
    if (length >= sizeof copy) return false;
    memcpy(copy, start, length);
    copy[length] = 0;
    *value = strtod(copy, &end);
    if (end == copy || !isfinite(*value)) return false;
    *text = start + (end - copy);
    return true;
}

static const unit *take_unit(const char **text)
{
    for (size_t i = 0; i < COUNT_OF(UNITS); i++)
        if (take(text, UNITS[i].name)) return &UNITS[i];
    return NULL;
}

static double in_metres(double value, const unit *unit)
{
    return unit ? value * unit->metres / unit->per : value;
}

// Leaves the value in its `unit`, which is NULL when none is written. Inches may follow feet.
static bool take_length(const char **text, double *value, const unit **unit)
{
    if (!take_number(text, value)) return false;
    *unit = take_unit(text);
    bool feet = *unit && (*unit)->metres == 3048;
    const char *rest = *text;
    double inches;
    if (feet) take(&rest, "-");
    if (feet && take_number(&rest, &inches)) {
        const struct unit *second = take_unit(&rest);
        if (inches < 0 || (second && second->metres != 254)) return false;
        *value += copysign(inches / 12, *value);
        *text = rest;
    }
    return isfinite(in_metres(*value, *unit));
}

// A unit on the last of several lengths covers them all, if no other has one.
static void convert_all(double *values, const unit *const *units, size_t count)
{
    bool shared = true;
    for (size_t i = 0; i + 1 < count; i++) shared &= !units[i];
    for (size_t i = 0; i < count; i++)
        values[i] = in_metres(values[i], units[shared ? count - 1 : i]);
}

static bool take_angle(const char **text, double *radians)
{
    if (!take_number(text, radians)) return false;
    if (take(text, "rad")) return true;
    if (!take(text, "deg")) take(text, "°");
    *radians = *radians / 180 * 3.14159265358979323846;
    return true;
}

static const char *comma_hint(const char *text)
{
    return strchr(text, ',') ? "; write decimals with a point" : "";
}

wbr_status cli_parse_number(const char *text, double *value, wbr_error *error)
{
    const char *at = text;
    if (take_number(&at, value) && at_end(at)) return WBR_OK;
    return REFUSE(error, "\"%s\" is not a number%s", text, comma_hint(text));
}

wbr_status cli_parse_length(const char *text, double *metres, wbr_error *error)
{
    const char *at = text;
    const unit *unit;
    if (!take_length(&at, metres, &unit) || !at_end(at))
        return REFUSE(error, "\"%s\" is not a length, such as 0.85 or 850mm (" UNIT_NAMES ")%s",
                      text, comma_hint(text));
    *metres = in_metres(*metres, unit);
    return WBR_OK;
}

wbr_status cli_parse_angle(const char *text, double *radians, wbr_error *error)
{
    const char *at = text;
    if (take_angle(&at, radians) && at_end(at)) return WBR_OK;
    return REFUSE(error, "\"%s\" is not an angle in degrees%s", text, comma_hint(text));
}

wbr_status cli_parse_unit(const char *text, double *metres, wbr_error *error)
{
    const char *at = text;
    const unit *unit = take_unit(&at);
    *metres = in_metres(1, unit);
    if (unit && at_end(at)) return WBR_OK;
    if (cli_parse_length(text, metres, error) == WBR_OK && *metres > 0) return WBR_OK;
    return REFUSE(error, "\"%s\" is not a unit: use " UNIT_NAMES ", or its length in metres", text);
}

static bool take_size(const char **text, double *value, const unit **unit)
{
    if (!take(text, "?")) return take_length(text, value, unit);
    *value = NAN;
    *unit = take_unit(text);
    return true;
}

wbr_status cli_parse_sizes(const char *text, double *metres, size_t count, wbr_error *error)
{
    const unit *units[MOST_SIZES] = {0};
    const char *at = text;
    bool good = count <= MOST_SIZES;
    for (size_t i = 0; good && i < count; i++)
        good = (i == 0 || take(&at, "x") || take(&at, "×") || take(&at, "*")) &&
               take_size(&at, &metres[i], &units[i]);
    if (!good || !at_end(at))
        return REFUSE(error, "\"%s\" is not %zu lengths joined by x, such as %s%s", text, count,
                      count == 2 ? "0.8x1.9 or 800x1900mm" : "2.2x0.85x1.9 or 2200x850x1900mm",
                      comma_hint(text));
    // In 2200x850mmx? the last unit written is the one that covers the rest.
    size_t known = count;
    while (known > 1 && isnan(metres[known - 1]) && !units[known - 1]) known--;
    convert_all(metres, units, known);
    for (size_t i = 0; i < count; i++)
        if (metres[i] <= 0) return REFUSE(error, "each size in \"%s\" must be above 0", text);
    return WBR_OK;
}

wbr_status cli_parse_point(const char *text, wbr_vec3 *point, double *heading, wbr_error *error)
{
    double xyz[3];
    const unit *units[3];
    const char *at = text;
    bool good = true;
    for (size_t i = 0; good && i < 3; i++)
        good = (i == 0 || take(&at, ",")) && take_length(&at, &xyz[i], &units[i]);
    if (heading) *heading = NAN;
    if (good && heading && take(&at, ",")) good = take_angle(&at, heading);
    if (!good || !at_end(at))
        return REFUSE(error, "\"%s\" is not a point: write X,Y,Z%s", text,
                      heading ? " or X,Y,Z,HEADING" : "");
    convert_all(xyz, units, 3);
    *point = (wbr_vec3){xyz[0], xyz[1], xyz[2]};
    return WBR_OK;
}
