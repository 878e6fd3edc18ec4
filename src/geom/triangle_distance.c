// Triangles that are apart are nearest at two edges, or at a corner and a face. Every candidate is
// a true point of each triangle, so a sliver's ill-defined normal cannot make a distance too small.
#include "base/bits.h"
#include "geom/scale.h"
#include "geom/triangle.h"

#include <float.h>

// Work is done about a nearby origin, and at a size near 1.
typedef struct frame {
    vec3 origin;
    double unit;
} frame;

typedef struct local_triangle {
    vec3 corner[3];
    vec3 edge[3];           // from each corner to the next
    double edge_inverse[3]; // of the squared length; 0 for no length
    vec3 normal;
    vec3 to_second, to_third; // dotted with an offset from corner 0, these give those weights
} local_triangle;

typedef struct candidate {
    double squared;
    vec3 on[2];
} candidate;

static frame frame_about(wbr_bounds a, wbr_bounds b, vec3 origin)
{
    return (frame){origin, power_of_two_above(v3_greatest_part(bounds_size(bounds_union(a, b))))};
}

static vec3 into_frame(frame f, vec3 point)
{
    return v3_scale(v3_sub(point, f.origin), 1 / f.unit);
}

static double inverse_or_zero(double value)
{
    return value > DBL_MIN ? 1 / value : 0;
}

ALWAYS_INLINE void set_corners(local_triangle *t, frame f, const vec3 corners[3])
{
    for (int i = 0; i < 3; i++) t->corner[i] = into_frame(f, corners[i]);
}

ALWAYS_INLINE void set_edges(local_triangle *t)
{
    for (int i = 0; i < 3; i++) {
        t->edge[i] = v3_sub(t->corner[(i + 1) % 3], t->corner[i]);
        t->edge_inverse[i] = inverse_or_zero(v3_dot(t->edge[i], t->edge[i]));
    }
}

ALWAYS_INLINE void set_face(local_triangle *t)
{
    t->normal = v3_cross(t->edge[2], t->edge[0]);
    vec3 dual = v3_scale(t->normal, inverse_or_zero(v3_dot(t->normal, t->normal)));
    t->to_second = v3_cross(dual, t->edge[2]);
    t->to_third = v3_cross(dual, t->edge[0]);
}

ALWAYS_INLINE void consider(candidate *best, vec3 on_a, vec3 on_b)
{
    vec3 between = v3_sub(on_b, on_a);
    double squared = v3_dot(between, between);
    if (squared < best->squared) *best = (candidate){squared, {on_a, on_b}};
}

ALWAYS_INLINE vec3 nearest_on_edge(const local_triangle *t, int i, vec3 point)
{
    double along = v3_dot(v3_sub(point, t->corner[i]), t->edge[i]) * t->edge_inverse[i];
    return v3_add(t->corner[i], v3_scale(t->edge[i], clamp(along, 0, 1)));
}

// False if the point is not over the face.
ALWAYS_INLINE bool foot_on_face(const local_triangle *t, vec3 point, vec3 *foot)
{
    vec3 offset = v3_sub(point, t->corner[0]);
    double u = v3_dot(offset, t->to_second), v = v3_dot(offset, t->to_third);
    if (!(min2(min2(u, v), 1 - u - v) > 0)) return false;
    *foot = v3_add(t->corner[0], v3_sub(v3_scale(t->edge[0], u), v3_scale(t->edge[2], v)));
    return true;
}

static candidate point_to_triangle(vec3 point, const local_triangle *t)
{
    candidate best = {.squared = INFINITY};
    vec3 foot;
    if (foot_on_face(t, point, &foot)) consider(&best, point, foot);
    for (int i = 0; i < 3; i++) consider(&best, point, nearest_on_edge(t, i, point));
    return best;
}

// The cross product keeps its precision for nearly parallel edges, where dot products cancel.
ALWAYS_INLINE void edge_to_edge(candidate *best, const local_triangle *a, int i,
                                const local_triangle *b, int j)
{
    vec3 across = v3_cross(a->edge[i], b->edge[j]), offset = v3_sub(b->corner[j], a->corner[i]);
    double along =
        v3_dot(v3_cross(offset, b->edge[j]), across) / max2(v3_dot(across, across), DBL_MIN);
    vec3 guess = v3_add(a->corner[i], v3_scale(a->edge[i], clamp(along, 0, 1)));
    vec3 on_b = nearest_on_edge(b, j, guess);
    consider(best, nearest_on_edge(a, i, on_b), on_b);
}

// Whether the gap along the candidate's own axis shows that the triangles are apart, and no nearer
// than it is but for rounding.
ALWAYS_INLINE bool is_least(const candidate *best, const local_triangle *a, const local_triangle *b)
{
    vec3 axis = v3_sub(best->on[1], best->on[0]);
    double front = 0, back = 0;
    for (int i = 0; i < 3; i++) {
        front = max2(front, v3_dot(v3_sub(a->corner[i], best->on[0]), axis));
        back = max2(back, v3_dot(v3_sub(best->on[1], b->corner[i]), axis));
    }
    return best->squared > 0x1p-80 && (front + back) * (front + back) <= 0x1p-98 * best->squared;
}

// Returns 3 i + j for the nearest corners, i of a and j of b.
ALWAYS_INLINE int nearest_corners(candidate *best, const local_triangle *a, const local_triangle *b)
{
    double least = INFINITY;
    int chosen = 0;
    for (int k = 0; k < 9; k++) {
        vec3 between = v3_sub(b->corner[k % 3], a->corner[k / 3]);
        double squared = v3_dot(between, between);
        chosen += (k - chosen) * (squared < least);
        least = min2(squared, least);
    }
    *best = (candidate){least, {a->corner[chosen / 3], b->corner[chosen % 3]}};
    return chosen;
}

// Tries the likeliest features first. True if the best is shown to be the least, and not 0.
ALWAYS_INLINE bool nearest_features(candidate *best, local_triangle *a, local_triangle *b)
{
    int corners = nearest_corners(best, a, b);
    if (is_least(best, a, b)) return true;

    // The edges that do not end at those corners.
    int far_a = (corners / 3 + 1) % 3, far_b = (corners + 1) % 3;
    set_edges(a);
    set_edges(b);
    for (int i = 1; i < 3; i++)
        for (int j = 1; j < 3; j++) edge_to_edge(best, a, (far_a + i) % 3, b, (far_b + j) % 3);
    if (is_least(best, a, b)) return true;

    set_face(a);
    set_face(b);
    for (int i = 0; i < 3; i++) {
        vec3 foot;
        if (foot_on_face(b, a->corner[i], &foot)) consider(best, a->corner[i], foot);
        if (foot_on_face(a, b->corner[i], &foot)) consider(best, foot, b->corner[i]);
    }
    for (int i = 0; i < 3; i++) {
        edge_to_edge(best, a, far_a, b, i);
        if (i != far_a) edge_to_edge(best, a, i, b, far_b);
    }
    return is_least(best, a, b);
}

// Where a's edges pass through b's plane.
static void consider_crossings(candidate *best, const local_triangle *a, const local_triangle *b)
{
    for (int i = 0; i < 3; i++) {
        double along =
            v3_dot(v3_sub(b->corner[0], a->corner[i]), b->normal) / v3_dot(a->edge[i], b->normal);
        if (!(along >= 0 && along <= 1)) continue;
        candidate found = point_to_triangle(v3_add(a->corner[i], v3_scale(a->edge[i], along)), b);
        if (found.squared < best->squared) *best = found;
    }
}

static nearest_points out_of_frame(frame f, candidate best)
{
    return (nearest_points){sqrt(best.squared) * f.unit,
                            v3_add(f.origin, v3_scale(best.on[0], f.unit)),
                            v3_add(f.origin, v3_scale(best.on[1], f.unit))};
}

nearest_points wbr_triangle_distance(const vec3 a[3], const vec3 b[3])
{
    frame f = frame_about(triangle_bounds(a), triangle_bounds(b), b[0]);
    local_triangle local_a, local_b;
    set_corners(&local_a, f, a);
    set_corners(&local_b, f, b);
    candidate best;
    if (!nearest_features(&best, &local_a, &local_b) && wbr_triangles_meet(a, b)) {
        consider_crossings(&best, &local_a, &local_b);
        consider_crossings(&best, &local_b, &local_a);
        return out_of_frame(f, (candidate){0, {best.on[0], best.on[0]}});
    }
    nearest_points result = out_of_frame(f, best);
    if (result.distance == 0) result.distance = DBL_TRUE_MIN;
    return result;
}

nearest_points wbr_point_triangle_distance(vec3 point, const vec3 corners[3])
{
    frame f = frame_about((wbr_bounds){point, point}, triangle_bounds(corners), corners[0]);
    local_triangle local;
    set_corners(&local, f, corners);
    set_edges(&local);
    set_face(&local);
    nearest_points result = out_of_frame(f, point_to_triangle(into_frame(f, point), &local));
    result.on_a = point;
    return result;
}
