// Float filters on eight triangles at once. Every coordinate may be off by `slack`, and a lane is
// dropped only if the true shapes are apart.
#ifndef WBR_MESH_TRIANGLE_LANES_H
#define WBR_MESH_TRIANGLE_LANES_H

#include "mesh/lanes.h"

// The gap between a shadow from `low` to `high` and one from -radius to radius.
ALWAYS_INLINE f8 shadow_gap(f8 low, f8 high, f8 radius)
{
    return f8_sub(f8_max(low, f8_neg(high)), radius);
}

// The gap along the perpendiculars of an edge, as seen in the XY, XZ and YZ planes.
ALWAYS_INLINE f8 edge_gap(v8 from, v8 to, v8 opposite, v8 half)
{
    v8 edge = v8_sub(to, from), size = v8_abs(edge);
    v8 near = v8_cross(edge, from), far = v8_cross(edge, opposite);
    v8 low = v8_min(near, far), high = v8_max(near, far);
    return f8_max3(
        shadow_gap(low.x, high.x, f8_add(f8_mul(size.y, half.z), f8_mul(size.z, half.y))),
        shadow_gap(low.y, high.y, f8_add(f8_mul(size.z, half.x), f8_mul(size.x, half.z))),
        shadow_gap(low.z, high.z, f8_add(f8_mul(size.x, half.y), f8_mul(size.y, half.x))));
}

// Products of tiny numbers may underflow, so a gap must be more than that could lose.
#define LEAST_GAP 0x1p-100F

// The projection test: triangles against a box about zero, on all thirteen separating axes
// (Akenine-Möller, "Fast 3D triangle-box overlap testing", 2001). `half` includes the slack.
ALWAYS_INLINE unsigned triangles_near_box(triangle8 t, v8 half)
{
    v8 low = triangle8_min(t), high = triangle8_max(t), normal = triangle8_normal(t);
    f8 faces = f8_max3(shadow_gap(low.x, high.x, half.x), shadow_gap(low.y, high.y, half.y),
                       shadow_gap(low.z, high.z, half.z));
    f8 plane = shadow_gap(triangle8_low(t, normal), triangle8_high(t, normal),
                          v8_dot(v8_abs(normal), half));
    f8 edges = f8_max3(edge_gap(t.a, t.b, t.c, half), edge_gap(t.b, t.c, t.a, half),
                       edge_gap(t.c, t.a, t.b, half));
    return lanes_at_most(f8_max3(faces, plane, edges), f8_splat(LEAST_GAP));
}

// The gap between two triangles' shadows on an axis, in lengths of the axis.
ALWAYS_INLINE f8 gap_along(triangle8 s, triangle8 t, v8 axis)
{
    return f8_max(f8_sub(triangle8_low(s, axis), triangle8_high(t, axis)),
                  f8_sub(triangle8_low(t, axis), triangle8_high(s, axis)));
}

#endif
