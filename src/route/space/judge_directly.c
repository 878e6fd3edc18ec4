// Judging from the model's own triangles, in the frame of the load as it leans. It uses none of the
// slices, clusters and handed-down lists that make the search quick, so it also serves as the
// proof.
#include "route/space/stance.h"

#include "geom/convex.h"

enum { TRIANGLES_WORTH_A_TREE = 48 };

// The load at the centre of the box, on the lowest plane that it may have.
typedef struct leaning {
    space *space;
    const inquiry *inquiry;
    vec3 origin, along, across, up;
    pose_box box; // within that plane
    double rise;  // how much higher the plane may be, along `up`
    range slack;
} leaning;

static void lean_load(leaning *load, const pose_box *box, const lean *lean)
{
    vec2 gradient = lean->gradient;
    load->origin = (vec3){box->centre.x, box->centre.y, lean->low};
    load->up = v3_unit((vec3){-gradient.x, -gradient.y, 1});
    load->along = v3_unit((vec3){box->facing.x, box->facing.y, v2_dot(gradient, box->facing)});
    load->across = v3_cross(load->up, load->along);

    // Motion in plan is longer on the slope, and a higher plane shifts the load along it.
    double stretch = 1 / load->up.z, unknown = lean->high - lean->low;
    load->rise = unknown * load->up.z;
    load->box =
        (pose_box){.facing = {1, 0},
                   .half_diagonal = box->half_diagonal * stretch + load->rise * v2_length(gradient),
                   .half_angle = box->half_angle * stretch};
    load->slack = (range){load->inquiry->horizon + LEAST_CLEARANCE,
                          load->inquiry->horizon + box->half_diagonal, INFINITY};
}

static vec3 in_leaning_frame(const leaning *load, vec3 point)
{
    vec3 off = v3_sub(point, load->origin);
    return (vec3){v3_dot(off, load->along), v3_dot(off, load->across), v3_dot(off, load->up)};
}

// The gap by GJK, which shares no code with the separating axes that the search believes.
static double certified_gap(const outline *outline, const vec2 *polygon, uint32_t count)
{
    vec3 ours[OUTLINE_POINTS] = {{0, 0, 0}}, theirs[POLYGON_POINTS];
    for (uint32_t i = 0; i < outline->count; i++)
        ours[i] = (vec3){outline->points[i].x, outline->points[i].y, 0};
    for (uint32_t i = 0; i < count; i++) theirs[i] = (vec3){polygon[i].x, polygon[i].y, 0};
    double gap =
        wbr_points_distance(ours, outline->count ? outline->count : 1, theirs, count, INFINITY)
            .lower;
    return outline->count ? gap : gap - outline->outer;
}

static uint32_t cut_out(const vec3 *shape, uint32_t count, double low, double high, vec2 *flat,
                        sighting *seen)
{
    vec3 polygon[PIECE_POINTS];
    memcpy(polygon, shape, count * sizeof *shape);
    count = wbr_clip_heights(polygon, count, low, high);
    seen->bottom = INFINITY;
    seen->top = -INFINITY;
    for (uint32_t i = 0; i < count; i++) {
        seen->bottom = min2(seen->bottom, polygon[i].z);
        seen->top = max2(seen->top, polygon[i].z);
    }
    return wbr_flatten_polygon(polygon, count, flat);
}

// Measures a triangle or a brink, which matters between two heights above the load's underside.
static void measure(leaning *load, const pose_box *box, const guard *guard, const vec3 *shape,
                    uint32_t corners, double bottom, sighting seen)
{
    const inquiry *inquiry = load->inquiry;
    double enough =
        guard->margin +
        (inquiry->sighted ? inquiry->horizon : clamp(load->slack.middle, 0, inquiry->horizon));
    double motion = box->half_diagonal + guard->outline->swing * box->half_angle;
    if (outline_rough_gap(guard->outline, shape, corners) - motion > enough) return;
    vec2 flat[PIECE_POINTS];
    uint32_t count = cut_out(shape, corners, bottom, guard->top + load->rise, flat, &seen);
    if (count == 0) return;
    range distance = wbr_measure_polygon(guard->outline, box, flat, count, enough);
    if (distance.low > enough) return;

    if (guard->roles & PRISM_OUTER) {
        if (inquiry->certify && distance.middle > 0)
            distance.low -= max2(distance.middle - certified_gap(guard->outline, flat, count), 0);
        load->slack.low = min2(load->slack.low, distance.low - guard->margin);
        load->slack.middle = min2(load->slack.middle, distance.middle - guard->margin);
        seen.outline = guard->outline;
        seen.margin = guard->margin;
        seen.polygon = flat;
        seen.count = count;
        if (inquiry->sighted) inquiry->sighted(inquiry->data, &seen);
    }
    if (!(guard->roles & PRISM_INNER) || distance.high - guard->margin >= load->slack.high) return;
    if (load->rise > 0) { // only what is in the way on every plane can block
        count = cut_out(shape, corners, bottom + load->rise, guard->top, flat, &seen);
        if (count == 0) return;
        distance = wbr_measure_polygon(guard->outline, box, flat, count, INFINITY);
    }
    load->slack.high = min2(load->slack.high, distance.high - guard->margin);
}

// The footprint is the load's outline in plan, so brinks are sheared to the plane, not turned.
static void measure_brinks(leaning *load, const patch *patch, const pose_box *box, const lean *lean)
{
    const space *space = load->space;
    const guard support = {.outline = &space->body->footprint,
                           .top = space->rolled_over,
                           .roles = PRISM_OUTER | PRISM_INNER};
    for (uint32_t i = 0; i < patch->brink_count; i++) {
        const brink *brink = &patch->brinks[i];
        vec3 ends[2] = {brink->from, brink->to};
        for (int j = 0; j < 2; j++) {
            vec2 off = v2_sub(v3_plan(ends[j]), box->centre), flat = turned_back(box->facing, off);
            ends[j] = (vec3){flat.x, flat.y, ends[j].z - lean->low - v2_dot(lean->gradient, off)};
        }
        double bottom = max2(-space->drop, space->base_height - brink->cover);
        measure(load, box, &support, ends, 2, bottom,
                (sighting){.kind = FEATURE_BRINK, .part = brink->part});
    }
}

// A box in the model's coordinates round all that could still change the slack.
static wbr_bounds reach_of(const leaning *load)
{
    const space *space = load->space;
    const outline *plan = &space->body->plan;
    double around = space->rules.margin + load->inquiry->horizon + load->box.half_diagonal;
    double turn = plan->swing * load->box.half_angle;
    double half_length = min2(space->body->length / 2 + turn, plan->outer) + around;
    double half_width = min2(space->body->width / 2 + turn, plan->outer) + around;
    if (is_wide(plan, &load->box) && load->slack.low <= 0 && !load->inquiry->sighted) {
        double telling = max2(load->slack.low + plan->outer + load->box.half_diagonal,
                              max2(load->slack.middle, 0) + plan->inner);
        half_length = half_width = min2(telling + space->rules.margin, plan->outer + around);
    }
    double top = (load->inquiry->top > 0 ? load->inquiry->top : space->top) + load->rise;
    wbr_bounds reach = bounds_empty();
    for (int i = 0; i < 8; i++) {
        vec3 corner =
            v3_add(load->origin, v3_scale(load->along, i & 1 ? half_length : -half_length));
        corner = v3_add(corner, v3_scale(load->across, i & 2 ? half_width : -half_width));
        reach = bounds_with(reach,
                            v3_add(corner, v3_scale(load->up, i & 4 ? top : space->rolled_over)));
    }
    return reach;
}

// Whether something within a box in the leaning frame is too far off to change the slack. What is
// no nearer than the nearest so far, and cannot block, is.
static bool is_beside_the_point(const leaning *load, wbr_bounds box)
{
    const space *space = load->space;
    const outline *plan = &space->body->plan;
    vec2 nearest = {max2(max2(box.min.x, -box.max.x), 0), max2(max2(box.min.y, -box.max.y), 0)};
    double from_centre = v2_length(nearest), half_diagonal = load->box.half_diagonal;
    double gap = from_centre - plan->outer;
    if (plan->half.x > 0) gap = sqrt(squared_gap_to_rectangle(plan->half, nearest));
    double low = max2(gap - plan->swing * load->box.half_angle, from_centre - plan->outer) -
                 half_diagonal - space->rules.margin;
    if (load->inquiry->sighted) return low > load->inquiry->horizon;
    if (low > clamp(load->slack.middle, 0, load->inquiry->horizon)) return true;
    bool wide = is_wide(plan, &load->box);
    if ((wide ? from_centre : gap) <= 0) return false; // it may be in to any depth
    if (wide) gap = from_centre - plan->inner;
    return load->slack.low <= 0 && low >= load->slack.low &&
           gap - space->rules.margin > max2(load->slack.middle, -half_diagonal);
}

static bool is_intricate(const site_part *part)
{
    return part->shape->triangle_count >= TRIANGLES_WORTH_A_TREE;
}

static double spread_along(vec3 axis, vec3 half)
{
    return fabs(axis.x) * half.x + fabs(axis.y) * half.y + fabs(axis.z) * half.z;
}

static wbr_bounds bounds_in_leaning_frame(const leaning *load, wbr_bounds bounds)
{
    vec3 centre = in_leaning_frame(load, bounds_centre(bounds)),
         half = v3_scale(bounds_size(bounds), 0.5);
    vec3 spread = {spread_along(load->along, half), spread_along(load->across, half),
                   spread_along(load->up, half)};
    return (wbr_bounds){v3_sub(centre, spread), v3_add(centre, spread)};
}

static void measure_part(leaning *load, uint32_t index)
{
    space *space = load->space;
    const site_part *part = &space->scenery->parts[index];
    if (is_beside_the_point(load, bounds_in_leaning_frame(load, part->bounds))) return;
    size_t count = part->shape->triangle_count;
    bool by_tree = is_intricate(part);
    if (by_tree) {
        wbr_bounds reach = reach_of(load);
        const wbr_mesh *mesh = wbr_scenery_mesh(space->scenery, index);
        if (!mesh || !work_ok(space->work, wbr_mesh_query_box(mesh, &reach, &space->triangles,
                                                              space->work->error)))
            return;
        count = space->triangles.count;
    }
    for (size_t i = 0; i < count; i++) {
        vec3 triangle[3];
        site_part_triangle(part, by_tree ? space->triangles.triangles[i] : i, triangle);
        for (int j = 0; j < 3; j++) triangle[j] = in_leaning_frame(load, triangle[j]);
        wbr_bounds box = {triangle[0], triangle[0]};
        if (is_beside_the_point(load, bounds_with(bounds_with(box, triangle[1]), triangle[2])))
            continue;
        for (uint32_t g = 0; g < space->guard_count; g++) {
            guard guard = space->guards[g];
            double top = load->inquiry->top;
            if (top > 0 && (guard.top > top || guard.top == space->top)) guard.top = top;
            measure(load, &load->box, &guard, triangle, 3, guard_bottom(&guard, part),
                    (sighting){.kind = FEATURE_OBSTACLE, .part = index});
        }
        if (load->slack.high <= 0 && load->inquiry->handed_down) return;
    }
}

static range slack_when_leaning(space *space, const patch *patch, const pose_box *box,
                                const lean *lean, const inquiry *inquiry)
{
    leaning load = {.space = space, .inquiry = inquiry};
    lean_load(&load, box, lean);
    measure_brinks(&load, patch, box, lean);
    wbr_bounds reach = reach_of(&load);
    // Plain parts go first: they are quick, and spare the intricate ones most of their triangles.
    for (int by_tree = 0; by_tree < 2; by_tree++) {
        for (uint32_t i = 0;
             i < patch->obstacle_count && !(load.slack.high <= 0 && inquiry->handed_down); i++) {
            const site_part *part = &space->scenery->parts[patch->obstacles[i]];
            if (bounds_overlap(part->bounds, reach) && is_intricate(part) == by_tree)
                measure_part(&load, patch->obstacles[i]);
        }
    }
    return load.slack;
}

judgement wbr_judge_directly(space *space, const patch *patch, const pose_box *box,
                             const inquiry *inquiry)
{
    stance stance;
    judgement found = {.state = BOX_EMPTY, .slack = {INFINITY, -INFINITY, -INFINITY}};
    if (!wbr_find_stance(space, patch, box, inquiry->floor, &stance)) return found;
    found.lowest = stance.lowest;
    found.highest = stance.highest;
    found.underside = stance.leans[0].high;
    if (!stance.complete) { // too many ways to lean: a smaller box will have fewer
        found.state = BOX_MIXED;
        found.slack = (range){-INFINITY, 0, INFINITY};
        return found;
    }
    for (uint32_t i = 0; i < stance.lean_count; i++) {
        range slack = slack_when_leaning(space, patch, box, &stance.leans[i], inquiry);
        found.slack =
            (range){min2(found.slack.low, slack.low), max2(found.slack.middle, slack.middle),
                    max2(found.slack.high, slack.high)};
    }
    if (!stance.supported) found.slack.low = -INFINITY;
    found.state = found.slack.high <= 0               ? BOX_BLOCKED
                  : found.slack.low > LEAST_CLEARANCE ? BOX_FREE
                                                      : BOX_MIXED;
    return found;
}
