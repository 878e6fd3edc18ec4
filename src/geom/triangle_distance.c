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

static const candidate no_candidate = {.squared = INFINITY};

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

ALWAYS_INLINE void localise(local_triangle *t, frame f, const vec3 corners[3])
{
    for (int i = 0; i < 3; i++) t->corner[i] = into_frame(f, corners[i]);
    for (int i = 0; i < 3; i++) {
        t->edge[i] = v3_sub(t->corner[(i + 1) % 3], t->corner[i]);
        t->edge_inverse[i] = inverse_or_zero(v3_dot(t->edge[i], t->edge[i]));
    }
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
    candidate best = no_candidate;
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

static candidate nearest_features(const local_triangle *a, int edges, const local_triangle *b)
{
    candidate best = no_candidate;
    for (int i = 0; i < edges; i++)
        for (int j = 0; j < 3; j++) edge_to_edge(&best, a, i, b, j);
    for (int i = 0; i < 3; i++) {
        vec3 foot;
        if (foot_on_face(b, a->corner[i], &foot)) consider(&best, a->corner[i], foot);
        if (foot_on_face(a, b->corner[i], &foot)) consider(&best, foot, b->corner[i]);
    }
    return best;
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

// Only the first `edges` edges of a are tried.
static nearest_points distance_between(const vec3 a[3], int edges, const vec3 b[3], bool meet)
{
    frame f = frame_about(triangle_bounds(a), triangle_bounds(b), b[0]);
    local_triangle local_a, local_b;
    localise(&local_a, f, a);
    localise(&local_b, f, b);
    candidate best = nearest_features(&local_a, edges, &local_b);
    if (meet) {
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
    localise(&local, f, corners);
    nearest_points result = out_of_frame(f, point_to_triangle(into_frame(f, point), &local));
    result.on_a = point;
    return result;
}

nearest_points wbr_segment_triangle_distance(vec3 from, vec3 to, const vec3 corners[3])
{
    return distance_between((vec3[]){from, to, to}, 1, corners,
                            wbr_segment_meets_triangle(from, to, corners));
}

nearest_points wbr_triangle_distance(const vec3 a[3], const vec3 b[3])
{
    bool meet = bounds_overlap(triangle_bounds(a), triangle_bounds(b)) && wbr_triangles_meet(a, b);
    return distance_between(a, 3, b, meet);
}
