// Numbers, lengths, angles, sizes and points, as people type them.
#include "cli/cli.h"

#include <math.h>
#include <stdlib.h>

#define DIGITS "0123456789"
#define LETTERS_BUT_X "abcdefghijklmnopqrstuvwyzABCDEFGHIJKLMNOPQRSTUVWYZ"
#define UNIT_NAMES "m, cm, mm, ft or in"

enum { MOST_SIZES = 3, MOST_COORDINATES = 256 };

// A unit's name; empty when none is written.
typedef struct unit {
    char name[16];
} unit;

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

// No unit has an x in it, so that can join sizes.
static unit take_unit(const char **text)
{
    const char *start = *text + strspn(*text, " \t");
    size_t length = *start == '"' || *start == '\'' ? 1 : strspn(start, LETTERS_BUT_X);
    unit found = {""};
    if (length < sizeof found.name) memcpy(found.name, start, length);
    if (isnan(wbr_to_metres(1, found.name))) return (unit){""};
    *text = start + length;
    return found;
}

static double in_metres(double value, unit unit)
{
    return *unit.name ? wbr_to_metres(value, unit.name) : value;
}

static bool is_unit(unit unit, const char *name)
{
    return in_metres(1, unit) == wbr_to_metres(1, name);
}

// Leaves the value in its `unit`. Inches may follow feet.
static bool take_length(const char **text, double *value, unit *unit)
{
    if (!take_number(text, value)) return false;
    *unit = take_unit(text);
    bool feet = is_unit(*unit, "ft");
    const char *rest = *text;
    double inches;
    if (feet) take(&rest, "-");
    if (feet && take_number(&rest, &inches)) {
        struct unit second = take_unit(&rest);
        if (inches < 0 || (*second.name && !is_unit(second, "in"))) return false;
        *value += copysign(inches / 12, *value);
        *text = rest;
    }
    return isfinite(in_metres(*value, *unit));
}

// A unit on the last of several lengths covers them all, if no other has one.
static bool share_a_unit(const unit *units, size_t count)
{
    for (size_t i = 0; i + 1 < count; i++)
        if (*units[i].name) return false;
    return count > 1;
}

static void convert_all(double *values, const unit *units, size_t count)
{
    bool shared = share_a_unit(units, count);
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
    unit unit;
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
    unit unit = take_unit(&at);
    *metres = in_metres(1, unit);
    if (*unit.name && at_end(at)) return WBR_OK;
    if (cli_parse_length(text, metres, error) == WBR_OK && *metres > 0) return WBR_OK;
    return REFUSE(error, "\"%s\" is not a unit: use " UNIT_NAMES ", or its length in metres", text);
}

static bool take_size(const char **text, double *value, unit *unit)
{
    if (!take(text, "?")) return take_length(text, value, unit);
    *value = NAN;
    *unit = take_unit(text);
    return true;
}

// 2x1x1900mm and 800x600x1.900mm are hardly meant as loads of a millimetre or two, which would fit.
static wbr_status refuse_slips(const char *text, const double *numbers, const unit *units,
                               size_t count, wbr_error *error)
{
    enum { LEAST_LIKELY = 5 };
    const unit *last = &units[count - 1];
    if (!share_a_unit(units, count) || in_metres(1, *last) > 0.01) return WBR_OK;
    for (size_t i = 0; i < count; i++)
        if (numbers[i] > 0 && numbers[i] < LEAST_LIKELY)
            return REFUSE(error,
                          "\"%s\" has a size of only %g %s; give each size its own unit, "
                          "and write no thousands mark",
                          text, numbers[i], last->name);
    return WBR_OK;
}

wbr_status cli_parse_sizes(const char *text, double *metres, size_t count, wbr_error *error)
{
    unit units[MOST_SIZES] = {0};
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
    while (known > 1 && isnan(metres[known - 1]) && !*units[known - 1].name) known--;
    TRY(refuse_slips(text, metres, units, known, error));
    convert_all(metres, units, known);
    for (size_t i = 0; i < count; i++)
        if (metres[i] <= 0) return REFUSE(error, "each size in \"%s\" must be above 0", text);
    return WBR_OK;
}

// Up to `most` lengths with commas between them. Gives their count.
static size_t take_coordinates(const char **text, double *metres, size_t most)
{
    unit units[MOST_COORDINATES];
    size_t count = 0;
    for (const char *at = *text; count < most && count < MOST_COORDINATES; count++, *text = at)
        if ((count && !take(&at, ",")) || !take_length(&at, &metres[count], &units[count])) break;
    convert_all(metres, units, count);
    return count;
}

wbr_status cli_parse_coordinates(const char *text, const char *form, size_t least, size_t most,
                                 double *metres, wbr_error *error)
{
    const char *at = text;
    if (take_coordinates(&at, metres, most) >= least && at_end(at)) return WBR_OK;
    return REFUSE(error, "\"%s\" is not %s", text, form);
}

wbr_status cli_parse_point(const char *text, wbr_vec3 *point, double *heading, wbr_error *error)
{
    double xyz[3];
    const char *at = text;
    bool good = take_coordinates(&at, xyz, 3) == 3;
    *heading = NAN;
    if (good && take(&at, ",")) good = take_angle(&at, heading);
    if (!good || !at_end(at))
        return REFUSE(error, "\"%s\" is not a point: write X,Y,Z or X,Y,Z,HEADING", text);
    *point = (wbr_vec3){xyz[0], xyz[1], xyz[2]};
    return WBR_OK;
}
