// Scaling by powers of two, which rounds nothing and keeps products in range.
#ifndef WBR_GEOM_SCALE_H
#define WBR_GEOM_SCALE_H

#include "geom/vec.h"

// The least power of two above `value`, but at least 2^-1000, so that its inverse is finite.
static inline double power_of_two_above(double value)
{
    double power = max2(2 * value, 0x1p-1000);
    uint64_t bits;
    memcpy(&bits, &power, sizeof bits);
    bits &= 0x7FF0000000000000u;
    memcpy(&power, &bits, sizeof power);
    return power;
}

static inline double v3_greatest_part(vec3 a)
{
    return max2(max2(fabs(a.x), fabs(a.y)), fabs(a.z));
}

// Like v3_length, where the squares might overflow or vanish.
static inline double v3_length_any_scale(vec3 a)
{
    double unit = power_of_two_above(v3_greatest_part(a));
    return v3_length(v3_scale(a, 1 / unit)) * unit;
}

static inline vec3 v3_unit_any_scale(vec3 a)
{
    return v3_unit(v3_scale(a, 1 / power_of_two_above(v3_greatest_part(a))));
}

#endif
