// Which side of a mesh a point is on, by the crossings of rays along the axes. Each ray is thought
// of as moved aside by less than any distance, so that it meets no edge or corner (Edelsbrunner and
// Mücke, "Simulation of simplicity", 1990).
#include "geom/predicates.h"
#include "geom/triangle.h"
#include "mesh/query.h"

// The two rays from a point along one axis: forward, then back.
typedef struct line_count {
    const wbr_mesh *mesh;
    vec3 point;
    int axis;
    int *winding; // exits less entries, for each ray; it is odd when the crossings are
} line_count;

// The point moves by e along x and e squared along y.
static int side_of_edge(vec2 from, vec2 to, vec2 point)
{
    int side = wbr_orient2d(from, to, point);
    if (side != 0) return side;
    if (from.y != to.y) return from.y > to.y ? 1 : -1;
    return (to.x > from.x) - (to.x < from.x);
}

// Ends the search if the point is on the triangle.
static bool count_crossing(void *data, uint32_t triangle)
{
    line_count *line = data;
    vec3 t[3], p = line->point;
    mesh_corners(line->mesh, triangle, t);
    if (bounds_overlap(triangle_bounds(t), (wbr_bounds){p, p}) &&
        wbr_segment_meets_triangle(p, p, t))
        return false;

    vec2 a = v3_seen_along(t[0], line->axis), b = v3_seen_along(t[1], line->axis);
    vec2 c = v3_seen_along(t[2], line->axis), seen = v3_seen_along(p, line->axis);
    int turn = side_of_edge(a, b, seen);
    if (turn == 0 || side_of_edge(b, c, seen) != turn || side_of_edge(c, a, seen) != turn)
        return true;
    int side = wbr_orient3d(t[0], t[1], t[2], p);
    line->winding[side == turn] -= side;
    return true;
}

// False if the point is on the surface.
static bool count_line(const wbr_mesh *mesh, vec3 point, int axis, bool both_ways, int winding[2])
{
    vec3 far = {axis == 0 ? INFINITY : 0, axis == 1 ? INFINITY : 0, axis == 2 ? INFINITY : 0};
    wbr_bounds box = {both_ways ? v3_sub(point, far) : point, v3_add(point, far)};
    return wbr_tree_box(mesh, &box, count_crossing, &(line_count){mesh, point, axis, winding});
}

static int count_odd(const int *winding, int rays)
{
    int odd = 0;
    for (int i = 0; i < rays; i++) odd += winding[i] % 2 != 0;
    return odd;
}

static int count_equal(const int *winding, int rays, int value)
{
    int equal = 0;
    for (int i = 0; i < rays; i++) equal += winding[i] == value;
    return equal;
}

// Parity does not care how triangles are wound, but takes the overlap of two solids for outside.
// There the winding number is even and not zero. Triangles wound at random can give one ray such a
// number too, but hardly five rays the same one.
static wbr_side vote(const wbr_mesh *mesh, vec3 point)
{
    int winding[6] = {0};
    for (int axis = 0; axis < 3; axis++) {
        if (!count_line(mesh, point, axis, true, winding + 2 * axis)) return WBR_ON_SURFACE;
        int rays = 2 * axis + 2;
        if (count_odd(winding, rays) >= 4) return WBR_INSIDE;
        if (count_equal(winding, rays, 0) >= 3) return WBR_OUTSIDE;
    }
    for (int i = 0; i < 2; i++)
        if (count_equal(winding, 6, winding[i]) >= 5) return WBR_INSIDE;
    return WBR_OUTSIDE;
}

wbr_side wbr_tree_inside(const wbr_mesh *mesh, vec3 point, wbr_inside_rule rule)
{
    if (!bounds_overlap(mesh->bounds, (wbr_bounds){point, point})) return WBR_OUTSIDE;
    if (rule == WBR_INSIDE_TOLERANT) return vote(mesh, point);
    int winding[2] = {0};
    if (!count_line(mesh, point, 2, false, winding)) return WBR_ON_SURFACE;
    return count_odd(winding, 1) ? WBR_INSIDE : WBR_OUTSIDE;
}
