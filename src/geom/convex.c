// Picks the method for a pair of convex solids, and adds their radii to what it finds.
#include "geom/convex_boxes.h"
#include "geom/convex_support.h"

// Where a point lies from a core: the signed distance, and the outward normal of the surface there.
typedef struct offset_from {
    double distance;
    vec3 normal;
} offset_from;

// `beyond` is how far the point lies outside each of three pairs of faces.
static offset_from from_faces(vec3 beyond)
{
    vec3 outside = v3_max(beyond, (vec3){0, 0, 0});
    double distance = v3_length(outside);
    if (distance > 0x1p-400) return (offset_from){distance, v3_scale(outside, 1 / distance)};
    if (beyond.x >= beyond.y && beyond.x >= beyond.z) return (offset_from){beyond.x, {1, 0, 0}};
    if (beyond.y >= beyond.z) return (offset_from){beyond.y, {0, 1, 0}};
    return (offset_from){beyond.z, {0, 0, 1}};
}

// Points and segments are boxes too.
static offset_from from_box(vec3 half, vec3 p)
{
    offset_from found = from_faces(v3_sub((vec3){fabs(p.x), fabs(p.y), fabs(p.z)}, half));
    vec3 n = found.normal;
    found.normal = (vec3){copysign(n.x, p.x), copysign(n.y, p.y), copysign(n.z, p.z)};
    return found;
}

static offset_from from_cylinder(vec3 half, vec3 p)
{
    double sideways = v2_length(v3_plan(p));
    vec2 outward = sideways > 0x1p-400 ? v2_scale(v3_plan(p), 1 / sideways) : (vec2){1, 0};
    offset_from found = from_faces((vec3){sideways - half.x, -INFINITY, fabs(p.z) - half.z});
    vec3 n = found.normal;
    found.normal = (vec3){n.x * outward.x, n.x * outward.y, copysign(n.z, p.z)};
    return found;
}

static offset_from from_core(const convex *c, vec3 p)
{
    return c->core == CORE_CYLINDER ? from_cylinder(c->half, p) : from_box(c->half, p);
}

static bool has_closed_form(const convex_pair *pair)
{
    core_kind a = pair->a->core, b = pair->b->core;
    return (a == CORE_POINT && b != CORE_HULL) || (b == CORE_POINT && a != CORE_HULL);
}

static bool are_boxes(const convex_pair *pair)
{
    return pair->a->core == CORE_BOX && pair->b->core == CORE_BOX &&
           pair->a->radius + pair->b->radius == 0;
}

static convex_gap closed_form(const convex_pair *pair)
{
    vec3 offset = transform_column(&pair->b_in_a, 3);
    convex_gap gap = {0};
    if (pair->b->core == CORE_POINT) {
        offset_from found = from_core(pair->a, offset);
        gap.distance = found.distance;
        gap.normal = found.normal;
        gap.on_a = v3_sub(offset, v3_scale(gap.normal, gap.distance));
        gap.on_b = offset;
    } else {
        offset_from found = from_core(pair->b, unturn(&pair->b_in_a, v3_scale(offset, -1)));
        gap.distance = found.distance;
        gap.normal = transform_direction(&pair->b_in_a, v3_scale(found.normal, -1));
        gap.on_b = v3_scale(gap.normal, gap.distance);
    }
    gap.lower = max2(gap.distance - pair_slack(pair), 0);
    return gap;
}

// Once b has been moved out the cores just touch, and where they do is the deepest point.
static convex_gap overlap_of(const convex_pair *pair, convex_exit way_out)
{
    double depth = max2(way_out.depth, 0);
    vec3 move = v3_scale(way_out.normal, depth);
    convex_pair parted = *pair;
    for (int i = 0; i < 3; i++) parted.b_in_a.m[i][3] += v3_axis(move, i);
    convex_gap touch = wbr_core_distance(&parted, 0, INFINITY);
    return (convex_gap){0, -depth, touch.on_a, v3_sub(touch.on_b, move), way_out.normal};
}

static convex_gap boxes_separation(const convex_pair *pair)
{
    double slack = pair_slack(pair);
    convex_exit least = wbr_boxes_least_overlap(pair->a->half, pair->b->half, &pair->b_in_a, slack);
    if (-least.depth <= slack) return overlap_of(pair, least);
    convex_gap gap = wbr_core_distance(pair, 0, INFINITY);
    if (-least.depth - slack > gap.lower) {
        gap.lower = -least.depth - slack;
        gap.normal = least.normal;
    }
    gap.distance = max2(gap.distance, gap.lower);
    return gap;
}

static convex_gap core_separation(const convex_pair *pair)
{
    if (has_closed_form(pair)) return closed_form(pair);
    if (are_boxes(pair)) return boxes_separation(pair);
    convex_gap gap = wbr_core_distance(pair, 0, INFINITY);
    return gap.lower > 0 ? gap : overlap_of(pair, wbr_core_depth(pair));
}

convex_gap wbr_convex_separation(const convex_pair *pair)
{
    convex_gap gap = core_separation(pair);
    double radii = pair->a->radius + pair->b->radius;
    gap.lower = max2(gap.lower - radii, 0);
    gap.distance =
        gap.lower > 0 ? max2(gap.distance - radii, gap.lower) : min2(gap.distance - radii, 0);
    gap.on_a = v3_add(gap.on_a, v3_scale(gap.normal, pair->a->radius));
    gap.on_b = v3_sub(gap.on_b, v3_scale(gap.normal, pair->b->radius));
    return gap;
}

double wbr_convex_clearance(const convex_pair *pair, double enough)
{
    double radii = pair->a->radius + pair->b->radius, lower;
    if (has_closed_form(pair)) {
        lower = closed_form(pair).lower;
    } else if (are_boxes(pair)) {
        double slack = pair_slack(pair);
        vec3 half_a = pair->a->half, half_b = pair->b->half;
        double quick = wbr_boxes_gap(half_a, half_b, &pair->b_in_a) - 2 * slack;
        if (quick > enough) return quick;
        lower = -wbr_boxes_least_overlap(half_a, half_b, &pair->b_in_a, enough + slack).depth;
        lower -= slack;
    } else {
        lower = wbr_core_distance(pair, radii, enough + radii).lower;
    }
    return max2(lower - radii, 0);
}

// How far the solid reaches along a unit direction of its own frame.
static double reach_along(const convex *solid, vec3 d)
{
    return v3_dot(core_support(solid, d), d) + solid->radius;
}

wbr_bounds wbr_convex_bounds(const convex *solid, const wbr_transform *place)
{
    double low[3], high[3];
    for (int i = 0; i < 3; i++) {
        vec3 row = {place->m[i][0], place->m[i][1], place->m[i][2]};
        double ahead = reach_along(solid, row);
        double behind = solid->core == CORE_HULL ? reach_along(solid, v3_scale(row, -1)) : ahead;
        low[i] = place->m[i][3] - behind;
        high[i] = place->m[i][3] + ahead;
    }
    return (wbr_bounds){{low[0], low[1], low[2]}, {high[0], high[1], high[2]}};
}
