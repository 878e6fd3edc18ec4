#include "mesh/shape_tree.h"

static void set_box(convex_probe *probe, int which, vec3 centre, vec3 half)
{
    double scale = probe->mesh->scale;
    for (int i = 0; i < 3; i++) {
        probe->centre[which][i] = v3_axis(centre, i) * scale;
        probe->half[which][i] = v3_axis(half, i) * scale + probe->slack;
    }
}

void wbr_convex_probe_place(convex_probe *probe, const placed_shape *mesh,
                            const placed_shape *solid)
{
    probe->mesh = mesh->shape->mesh;
    probe->solid = &solid->shape->solid;
    probe->place = relative_place(&mesh->place, &solid->place);
    for (int i = 0; i < 3; i++) probe->axes[i] = transform_column(&probe->place, i);

    // Generous, so that no triangle which the last test would call touching is culled before it.
    double sizes = 0x1p-30 * shape_reach(solid->shape) + 0x1p-40 * probe->mesh->radius;
    probe->slack = 4 * TREE_ROUNDING + sizes * probe->mesh->scale;

    convex core = *probe->solid;
    core.radius = 0;
    wbr_transform still = transform_identity();
    wbr_bounds outer = wbr_convex_bounds(&core, &probe->place);
    wbr_bounds own = wbr_convex_bounds(&core, &still);
    vec3 origin = probe->mesh->origin, offset = v3_sub(transform_column(&probe->place, 3), origin);
    set_box(probe, 0, v3_sub(bounds_centre(outer), origin), v3_scale(bounds_size(outer), 0.5));
    set_box(probe, 1, v3_add(unturn(&probe->place, offset), bounds_centre(own)),
            v3_scale(bounds_size(own), 0.5));
}

// The square of the gap between an interval and one side of one of the probe's boxes.
static inline double gap_squared(const convex_probe *probe, int which, int axis, double centre,
                                 double half)
{
    double gap = fabs(centre - probe->centre[which][axis]) - half - probe->half[which][axis];
    gap = 0.5 * (gap + fabs(gap));
    return gap * gap;
}

// For each lane, a lower bound on its squared distance from the core, in tree space.
static void node_gaps(const convex_probe *probe, const tree_node *node, double gaps[8])
{
    double outer[8] = {0}, own[8] = {0};
    for (int axis = 0; axis < 3; axis++) {
        vec3 d = probe->axes[axis];
        for (int i = 0; i < 8; i++) {
            vec3 centre = {node->centre[0][i], node->centre[1][i], node->centre[2][i]};
            vec3 half = {node->half[0][i], node->half[1][i], node->half[2][i]};
            outer[i] += gap_squared(probe, 0, axis, node->centre[axis][i], node->half[axis][i]);
            own[i] += gap_squared(probe, 1, axis, v3_dot(centre, d), box_reach(half, d));
        }
    }
    for (int i = 0; i < 8; i++) gaps[i] = max2(outer[i], own[i]);
}

static inline double corners_gap_squared(const convex_probe *probe, int which, int axis, double a,
                                         double b, double c)
{
    double low = min2(min2(a, b), c), high = max2(max2(a, b), c);
    return gap_squared(probe, which, axis, 0.5 * (low + high), 0.5 * (high - low));
}

static inline double corner_along(const tree_leaf *leaf, int corner, int lane, vec3 d)
{
    const float(*c)[8] = leaf->corner[corner];
    return v3_dot((vec3){c[0][lane], c[1][lane], c[2][lane]}, d);
}

static void leaf_gaps(const convex_probe *probe, const tree_leaf *leaf, double gaps[8])
{
    const float(*c)[3][8] = leaf->corner;
    double outer[8] = {0}, own[8] = {0};
    for (int axis = 0; axis < 3; axis++) {
        vec3 d = probe->axes[axis];
        for (int i = 0; i < 8; i++) {
            outer[i] +=
                corners_gap_squared(probe, 0, axis, c[0][axis][i], c[1][axis][i], c[2][axis][i]);
            own[i] += corners_gap_squared(probe, 1, axis, corner_along(leaf, 0, i, d),
                                          corner_along(leaf, 1, i, d), corner_along(leaf, 2, i, d));
        }
    }
    for (int i = 0; i < 8; i++) gaps[i] = max2(outer[i], own[i]);
}

// Boxes fit round cores badly. So those get a plane as well, which touches the core and faces the
// subtree in hand. In tree space, the core lies where normal . x <= offset.
typedef struct facing_plane {
    vec3 normal;
    double offset;
} facing_plane;

static bool find_facing_plane(const convex_probe *probe, tree_ref ref, facing_plane *plane)
{
    const convex *solid = probe->solid;
    if (ref == TREE_ROOT || (solid->core != CORE_CYLINDER && solid->core != CORE_HULL))
        return false;
    tree_link link = tree_link_of(probe->mesh, ref);
    const tree_node *above = &probe->mesh->nodes[link.parent];
    vec3 there = {above->centre[0][link.lane], above->centre[1][link.lane],
                  above->centre[2][link.lane]};
    vec3 here = {probe->centre[1][0], probe->centre[1][1], probe->centre[1][2]};

    vec3 d = v3_sub(unturn(&probe->place, there), here);
    if (solid->core == CORE_CYLINDER) d.z = 0;
    if (v3_dot(d, d) < 0x1p-200) return false;
    d = v3_unit(d);
    vec3 touch = tree_point(probe->mesh, transform_point(&probe->place, core_support(solid, d)));
    plane->normal = transform_direction(&probe->place, d);
    plane->offset = v3_dot(plane->normal, touch) + probe->slack;
    return true;
}

static inline double widened(double squared, double gap)
{
    return max2(squared, gap * fabs(gap));
}

static void widen_node_gaps(facing_plane plane, const tree_node *node, double gaps[8])
{
    for (int i = 0; i < 8; i++) {
        vec3 centre = {node->centre[0][i], node->centre[1][i], node->centre[2][i]};
        vec3 half = {node->half[0][i], node->half[1][i], node->half[2][i]};
        double lowest = v3_dot(centre, plane.normal) - box_reach(half, plane.normal);
        gaps[i] = widened(gaps[i], lowest - plane.offset);
    }
}

static void widen_leaf_gaps(facing_plane plane, const tree_leaf *leaf, double gaps[8])
{
    for (int i = 0; i < 8; i++) {
        double lowest = min2(
            min2(corner_along(leaf, 0, i, plane.normal), corner_along(leaf, 1, i, plane.normal)),
            corner_along(leaf, 2, i, plane.normal));
        gaps[i] = widened(gaps[i], lowest - plane.offset);
    }
}

typedef struct search {
    const convex_probe *probe;
    bool measure; // distances are wanted, and not only a yes or no
    double reach; // the squared gap in tree space beyond which nothing can improve `found`
    probe_result found;
} search;

static void narrow_to(search *s, double distance)
{
    double reach = (distance + s->probe->solid->radius) * s->probe->mesh->scale * (1 + 0x1p-40);
    s->found.gap.distance = distance;
    s->reach = reach * reach;
}

// True if the solid meets the triangle.
static bool try_triangle(search *s, uint32_t triangle, tree_ref leaf)
{
    vec3 corners[3];
    mesh_corners(s->probe->mesh, triangle, corners);
    convex hull = convex_hull_of(corners, 3);
    convex_pair pair = {&hull, s->probe->solid, s->probe->place};
    double best = s->found.gap.distance, radius = pair.b->radius;

    convex_gap gap = wbr_core_distance(&pair, radius, best + radius);
    bool meets = gap.lower <= radius;
    gap.distance = meets ? 0 : max2(gap.distance, gap.lower) - radius;
    if (!meets && (!s->measure || gap.distance > best)) return false;

    gap.lower = meets ? 0 : gap.lower - radius;
    gap.on_b = meets ? gap.on_a : v3_sub(gap.on_b, v3_scale(gap.normal, radius));
    s->found = (probe_result){gap, triangle, leaf};
    narrow_to(s, gap.distance);
    return meets;
}

static bool try_leaf(search *s, tree_ref ref)
{
    const tree_leaf *leaf = tree_leaf_at(s->probe->mesh, ref);
    double gaps[8];
    leaf_gaps(s->probe, leaf, gaps);
    facing_plane plane;
    if (find_facing_plane(s->probe, ref, &plane)) widen_leaf_gaps(plane, leaf, gaps);
    for (int i = 0; i < 8 && leaf->triangle[i] != WBR_NONE; i++)
        if (gaps[i] <= s->reach && try_triangle(s, leaf->triangle[i], ref)) return true;
    return false;
}

// Nearest first. True as soon as a triangle meets the solid.
static bool descend(search *s, tree_ref from)
{
    struct {
        double gap;
        tree_ref ref;
    } stack[TREE_STACK];
    stack[0].gap = 0;
    stack[0].ref = from;
    for (int top = 1; top > 0;) {
        tree_ref ref = stack[--top].ref;
        if (stack[top].gap > s->reach) continue;
        if (tree_is_leaf(ref)) {
            if (try_leaf(s, ref)) return true;
            continue;
        }
        const tree_node *node = &s->probe->mesh->nodes[ref];
        double gaps[8];
        node_gaps(s->probe, node, gaps);
        facing_plane plane;
        if (find_facing_plane(s->probe, ref, &plane)) widen_node_gaps(plane, node, gaps);
        int bottom = top;
        for (uint32_t i = 0; i < node->count && i < 8; i++) {
            if (gaps[i] > s->reach) continue;
            int at = top++;
            for (; at > bottom && stack[at - 1].gap < gaps[i]; at--) stack[at] = stack[at - 1];
            stack[at].gap = gaps[i];
            stack[at].ref = node->child[i];
        }
    }
    return false;
}

bool wbr_convex_probe_intersects(const convex_probe *probe, tree_ref from, tree_ref *leaf)
{
    search s = {.probe = probe};
    narrow_to(&s, 0);
    if (!descend(&s, from)) return false;
    *leaf = s.found.leaf;
    return true;
}

probe_result wbr_convex_probe_distance(const convex_probe *probe, double limit)
{
    search s = {.probe = probe, .measure = true, .found = {.triangle = WBR_NONE}};
    narrow_to(&s, limit);
    descend(&s, TREE_ROOT);
    return s.found;
}
