// Whether triangles meet, from exact signs alone. Triangles in different planes follow Guigue and
// Devillers, "Fast and robust triangle-triangle overlap test using orientation predicates", 2003.
#include "geom/predicates.h"
#include "geom/triangle.h"

// Three corners' sides of a plane.
typedef struct sides {
    int of[3];
} sides;

static sides sides_of(const vec3 corners[3], const vec3 plane[3])
{
    sides result;
    for (int i = 0; i < 3; i++)
        result.of[i] = wbr_orient3d(plane[0], plane[1], plane[2], corners[i]);
    return result;
}

static bool all_alike(sides s)
{
    return s.of[0] == s.of[1] && s.of[1] == s.of[2];
}

static int turn_seen_along(vec3 a, vec3 b, vec3 c, int axis)
{
    return wbr_orient2d(v3_seen_along(a, axis), v3_seen_along(b, axis), v3_seen_along(c, axis));
}

// An axis along which the triangle is seen with some area, or -1 if it has none.
static int facing_axis(const vec3 t[3])
{
    for (int axis = 0; axis < 3; axis++)
        if (turn_seen_along(t[0], t[1], t[2], axis) != 0) return axis;
    return -1;
}

// Whether all of b is seen strictly beyond one of a's edges.
static bool edge_separates(const vec3 a[3], const vec3 b[3], int axis)
{
    int inward = turn_seen_along(a[0], a[1], a[2], axis);
    for (int i = 0; i < 3; i++) {
        vec3 from = a[i], to = a[(i + 1) % 3];
        int side = turn_seen_along(from, to, b[0], axis);
        if (side != 0 && side != inward && turn_seen_along(from, to, b[1], axis) == side &&
            turn_seen_along(from, to, b[2], axis) == side)
            return true;
    }
    return false;
}

static bool seen_apart(const vec3 a[3], const vec3 b[3], int axis)
{
    return edge_separates(a, b, axis) || edge_separates(b, a, axis);
}

// For triangles of which each lies in the other's plane, if that has one.
static bool flat_triangles_meet(const vec3 a[3], const vec3 b[3])
{
    // No edge parts things that lie on one line, but their boxes do.
    if (!bounds_overlap(triangle_bounds(a), triangle_bounds(b))) return false;
    int axis = facing_axis(a);
    if (axis < 0) axis = facing_axis(b);
    if (axis >= 0) return !seen_apart(a, b, axis);

    // Two segments or points. If they share a plane, one of the three views is faithful.
    vec3 a_end = v3_equal(a[0], a[1]) ? a[2] : a[1], b_end = v3_equal(b[0], b[1]) ? b[2] : b[1];
    return wbr_orient3d(a[0], a_end, b[0], b_end) == 0 && !seen_apart(a, b, 0) &&
           !seen_apart(a, b, 1) && !seen_apart(a, b, 2);
}

// For a line that crosses the triangle's plane.
static bool line_pierces(vec3 from, vec3 to, const vec3 t[3])
{
    int first = wbr_orient3d(from, to, t[0], t[1]), second = wbr_orient3d(from, to, t[1], t[2]);
    if (first * second < 0) return false;
    int third = wbr_orient3d(from, to, t[2], t[0]);
    return first * third >= 0 && second * third >= 0;
}

// For a triangle that is a segment, and reaches the other's plane without lying in it.
static bool sliver_pierces(const vec3 sliver[3], sides s, const vec3 t[3])
{
    return line_pierces(sliver[0], sliver[s.of[0] != s.of[1] ? 1 : 2], t);
}

// The corner that is strictly above both others, or strictly below: both its edges reach the plane.
static int apex_of(sides s, bool *below)
{
    int apex = s.of[1] == s.of[2] ? 0 : s.of[0] == s.of[2] ? 1 : 2;
    if (s.of[apex] == 0 && s.of[0] + s.of[1] + s.of[2] == 0) apex = 0;
    *below = s.of[apex] < s.of[(apex + 1) % 3];
    return apex;
}

// Each triangle covers an interval of the line where the planes meet. Two signs compare their ends.
static bool intervals_overlap(const vec3 a[3], sides of_a, const vec3 b[3], sides of_b)
{
    bool a_below, b_below;
    int i = apex_of(of_a, &a_below), j = apex_of(of_b, &b_below);

    // Reversing one triangle brings the other's apex above its plane.
    vec3 a_next = a[(i + 1 + b_below) % 3], a_last = a[(i + 2 - b_below) % 3];
    vec3 b_next = b[(j + 1 + a_below) % 3], b_last = b[(j + 2 - a_below) % 3];
    return wbr_orient3d(a[i], a_next, b[j], b_next) <= 0 &&
           wbr_orient3d(a[i], a_last, b[j], b_last) >= 0;
}

bool wbr_triangles_meet(const vec3 a[3], const vec3 b[3])
{
    sides of_a = sides_of(a, b);
    if (all_alike(of_a) && of_a.of[0] != 0) return false;
    sides of_b = sides_of(b, a);
    if (all_alike(of_b) && of_b.of[0] != 0) return false;

    // All zeros mean a shared plane, or that the other triangle has no plane.
    if (all_alike(of_a) && all_alike(of_b)) return flat_triangles_meet(a, b);
    if (all_alike(of_a)) return sliver_pierces(b, of_b, a);
    if (all_alike(of_b)) return sliver_pierces(a, of_a, b);
    return intervals_overlap(a, of_a, b, of_b);
}

bool wbr_segment_meets_triangle(vec3 from, vec3 to, const vec3 corners[3])
{
    int start = wbr_orient3d(corners[0], corners[1], corners[2], from);
    int end = wbr_orient3d(corners[0], corners[1], corners[2], to);
    if (start != end) return line_pierces(from, to, corners);
    return start == 0 && flat_triangles_meet((vec3[]){from, to, to}, corners);
}

static vec3 box_corner(const wbr_bounds *box, unsigned bits)
{
    return (vec3){bits & 1 ? box->max.x : box->min.x, bits & 2 ? box->max.y : box->min.y,
                  bits & 4 ? box->max.z : box->min.z};
}

bool wbr_box_meets_triangle(const wbr_bounds *box, const vec3 corners[3])
{
    if (!bounds_overlap(*box, triangle_bounds(corners))) return false;
    if (bounds_overlap(*box, (wbr_bounds){corners[0], corners[0]})) return true;

    // With a corner outside, it can only meet the box through a face.
    for (unsigned face = 0; face < 6; face++) {
        unsigned base = (face / 3) << face % 3, u = 1u << (face + 1) % 3, v = 1u << (face + 2) % 3;
        vec3 strip[4] = {box_corner(box, base), box_corner(box, base | u),
                         box_corner(box, base | v), box_corner(box, base | u | v)};
        if (wbr_triangles_meet(strip, corners) || wbr_triangles_meet(strip + 1, corners))
            return true;
    }
    return false;
}
