// The units of length that people write.
#include "base/memory.h"
#include "import/text/scan.h"

#include <wideberth/read.h>

#include <math.h>

double wbr_to_metres(double length, const char *unit)
{
    // A unit is `metres / per` metres. Dividing makes 850mm the very same number as 0.85.
    static const struct {
        double metres, per;
        const char *names[5];
    } UNITS[] = {{1, 1000, {"mm", "millimetre", "millimetres", "millimeter", "millimeters"}},
                 {1, 100, {"cm", "centimetre", "centimetres", "centimeter", "centimeters"}},
                 {1, 10, {"dm"}},
                 {1, 1, {"m", "metre", "metres", "meter", "meters"}},
                 {1000, 1, {"km"}},
                 {254, 10000, {"in", "inch", "inches", "\""}},
                 {3048, 10000, {"ft", "foot", "feet", "'"}},
                 {9144, 10000, {"yd", "yard", "yards"}}};
    if (!unit) return NAN;
    text_span word = {unit, strlen(unit)};
    for (size_t i = 0; i < COUNT_OF(UNITS); i++)
        for (size_t k = 0; k < COUNT_OF(UNITS[i].names) && UNITS[i].names[k]; k++)
            if (span_is(word, UNITS[i].names[k])) return length * UNITS[i].metres / UNITS[i].per;
    return NAN;
}
