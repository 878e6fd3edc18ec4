// Each sign is first tried in doubles against a bound on their error (Shewchuk, "Adaptive precision
// floating-point arithmetic and fast robust geometric predicates", 1997). An overflow makes the
// bound infinite or NaN, and so fails the comparison.
#include "geom/predicates.h"

#include "base/bits.h"
#include "geom/exact.h"

// More than any product can lose by underflow.
#define UNDERFLOW_LOSS 0x1p-1000

static int sign_of(double value)
{
    return (value > 0) - (value < 0);
}

int wbr_orient2d(vec2 a, vec2 b, vec2 c)
{
    vec2 u = v2_sub(b, a), v = v2_sub(c, a);
    double left = u.x * v.y, right = u.y * v.x;
    if (fabs(left - right) > 0x1p-51 * (fabs(left) + fabs(right)) + UNDERFLOW_LOSS)
        return sign_of(left - right);

    // Differences have exact signs, which settles lines along an axis and shared points.
    int left_sign = sign_of(u.x) * sign_of(v.y), right_sign = sign_of(u.y) * sign_of(v.x);
    if (left_sign != right_sign || left_sign == 0) return sign_of(left_sign - right_sign);
    if (b.x == c.x && b.y == c.y) return 0;
    return wbr_exact_determinant_sign((vec3[]){{b.x, b.y, 0}, {c.x, c.y, 0}, {0, 0, 1}},
                                      (vec3[]){{a.x, a.y, 0}, {a.x, a.y, 0}, {0, 0, 0}});
}

// The sign of (u x v) . w, or 0 if it cannot be trusted.
ALWAYS_INLINE int rounded_sign(vec3 u, vec3 v, vec3 w)
{
    double value = v3_dot(v3_cross(u, v), w);
    double size = fabs(w.x) * (fabs(u.y * v.z) + fabs(u.z * v.y) + UNDERFLOW_LOSS) +
                  fabs(w.y) * (fabs(u.z * v.x) + fabs(u.x * v.z) + UNDERFLOW_LOSS) +
                  fabs(w.z) * (fabs(u.x * v.y) + fabs(u.y * v.x) + UNDERFLOW_LOSS);
    double bound = 0x1p-50 * size + UNDERFLOW_LOSS;
    return (value > bound) - (value < -bound);
}

// Buildings are full of faces square to an axis.
static bool share_a_coordinate(vec3 a, vec3 b, vec3 c, vec3 d)
{
    return (a.x == b.x && a.x == c.x && a.x == d.x) || (a.y == b.y && a.y == c.y && a.y == d.y) ||
           (a.z == b.z && a.z == c.z && a.z == d.z);
}

int wbr_orient3d(vec3 a, vec3 b, vec3 c, vec3 d)
{
    int sign = rounded_sign(v3_sub(b, a), v3_sub(c, a), v3_sub(d, a));
    if (sign != 0) return sign;
    if (share_a_coordinate(a, b, c, d) || v3_equal(b, c) || v3_equal(b, d) || v3_equal(c, d))
        return 0;
    return wbr_exact_determinant_sign((vec3[]){b, c, d}, (vec3[]){a, a, a});
}

int wbr_orient_along(vec3 a, vec3 b, vec3 c, vec3 direction)
{
    int sign = rounded_sign(v3_sub(b, a), v3_sub(c, a), direction);
    if (sign != 0) return sign;
    return wbr_exact_determinant_sign((vec3[]){b, c, direction}, (vec3[]){a, a, {0, 0, 0}});
}
