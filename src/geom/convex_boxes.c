#include "geom/convex_boxes.h"

#include "geom/convex_support.h"

static inline void keep_least(convex_exit *best, vec3 axis, double reach, vec3 offset)
{
    double along = v3_dot(axis, offset), depth = reach - fabs(along);
    if (depth < best->depth) *best = (convex_exit){depth, v3_scale(axis, copysign(1, along))};
}

convex_exit wbr_boxes_least_overlap(vec3 half_a, vec3 half_b, const wbr_transform *b_in_a,
                                    double enough)
{
    static const vec3 unit[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    vec3 offset = transform_column(b_in_a, 3);
    convex_exit best = {INFINITY, unit[2]};

    for (int i = 0; i < 3; i++) {
        vec3 in_b = {b_in_a->m[i][0], b_in_a->m[i][1], b_in_a->m[i][2]};
        vec3 axis = transform_column(b_in_a, i);
        keep_least(&best, unit[i], v3_axis(half_a, i) + box_reach(half_b, in_b), offset);
        keep_least(&best, axis, v3_axis(half_b, i) + box_reach(half_a, axis), offset);
    }
    // Both boxes are measured along the axis as it came out, so that nearly parallel edges give a
    // poor axis at worst, and never a wrong depth.
    for (int j = 0; j < 3 && -best.depth <= enough; j++) {
        vec3 e = transform_column(b_in_a, j);
        vec3 axes[3] = {{0, -e.z, e.y}, {e.z, 0, -e.x}, {-e.y, e.x, 0}};
        for (int i = 0; i < 3; i++) {
            if (v3_dot(axes[i], axes[i]) < 0x1p-200) continue;
            vec3 axis = v3_unit(axes[i]);
            double reach = box_reach(half_a, axis) + box_reach(half_b, unturn(b_in_a, axis));
            keep_least(&best, axis, reach, offset);
        }
    }
    return best;
}
