// The first time of contact, by conservative advancement (Mirtich, "Impulse-based dynamic
// simulation of rigid body systems", 1996). Two convex parts with a gap along some axis cannot
// touch before their speeds along it have closed the gap. Each pair of boxes advances by itself and
// hands its time down, so that sliding along a wall costs no more than leaving it.
#include "base/context.h"
#include "geom/scale.h"
#include "geom/triangle.h"
#include "mesh/batch.h"
#include "mesh/motion.h"
#include "mesh/tree.h"

enum {
    BOX_STEPS = 3,    // after these, smaller boxes do better
    USUAL_STEPS = 64, // for two triangles; more are taken from those that the search has spare
    SPARE_STEPS = 1 << 22,
    CANCEL_PERIOD = 1024
};

// A subtree or one triangle, with its box in the mesh's own coordinates.
typedef struct part {
    uint32_t item;
    bool is_triangle;
    vec3 centre, half;
    double swing; // the greatest speed that turning gives any of its points
} part;

typedef struct sweep {
    const wbr_mesh *mesh[2];
    steady_motion motion[2];
    vec3 approach; // the first body's velocity, less the second's
    double tolerance;
    double first; // the earliest contact so far
    uint32_t spare_steps, steps;
    wbr_error *error;
} sweep;

static bool in_time(const sweep *s, double time)
{
    return time <= 1 && time < s->first;
}

static void place_at(const sweep *s, double time, wbr_transform place[2])
{
    for (int i = 0; i < 2; i++) {
        wbr_pose pose = wbr_motion_pose(&s->motion[i], time);
        place[i] = wbr_pose_matrix(&pose);
    }
}

// How long a gap is sure to stay open at a speed. Half the tolerance is left for rounding.
static double time_to_close(const sweep *s, double gap, double speed)
{
    double room = gap - s->tolerance / 2;
    if (!(room > 0)) return 0;
    return speed > 0 ? room / speed : INFINITY;
}

// The most that the parts ever close along a fixed unit axis, from the first to the second.
static double closing_speed(const sweep *s, const part parts[2], vec3 axis)
{
    double speed = v3_dot(s->approach, axis);
    for (int i = 0; i < 2; i++)
        if (parts[i].swing > 0)
            speed += parts[i].swing * v3_length(v3_cross(s->motion[i].axis, axis));
    return speed;
}

static double box_shadow(const part *box, const wbr_transform *place, vec3 axis)
{
    return box->half.x * fabs(v3_dot(transform_column(place, 0), axis)) +
           box->half.y * fabs(v3_dot(transform_column(place, 1), axis)) +
           box->half.z * fabs(v3_dot(transform_column(place, 2), axis));
}

// The longest step that the boxes' faces or the line of their centres allow.
static double box_step(const sweep *s, const part parts[2], const wbr_transform place[2])
{
    vec3 offset = v3_sub(transform_point(&place[1], parts[1].centre),
                         transform_point(&place[0], parts[0].centre));
    double step = 0;
    for (int i = 0; i < 7; i++) {
        vec3 axis = i < 6 ? transform_column(&place[i / 3], i % 3) : v3_unit_any_scale(offset);
        if (v3_dot(axis, offset) < 0) axis = v3_scale(axis, -1);
        double gap = v3_dot(axis, offset) - box_shadow(&parts[0], &place[0], axis) -
                     box_shadow(&parts[1], &place[1], axis);
        if (gap > 0) step = max2(step, time_to_close(s, gap, closing_speed(s, parts, axis)));
    }
    return step;
}

// `start` places the bodies at `time`.
static double advance_boxes(const sweep *s, const part parts[2], double time,
                            const wbr_transform start[2])
{
    double step = box_step(s, parts, start);
    for (int i = 1; i < BOX_STEPS && step > 0 && in_time(s, time + step); i++) {
        time += step;
        wbr_transform place[2];
        place_at(s, time, place);
        step = box_step(s, parts, place);
    }
    return time + step;
}

// 0 once the triangles are within the tolerance.
static double triangle_step(const sweep *s, const part parts[2], double time)
{
    wbr_transform place[2];
    place_at(s, time, place);
    vec3 t[2][3];
    for (int i = 0; i < 2; i++) {
        mesh_corners(s->mesh[i], parts[i].item, t[i]);
        for (int k = 0; k < 3; k++) t[i][k] = transform_point(&place[i], t[i][k]);
    }
    nearest_points near = wbr_triangle_distance(t[0], t[1]);
    if (near.distance <= s->tolerance) return 0;

    vec3 axis = v3_unit_any_scale(v3_sub(near.on_b, near.on_a));
    double front = -INFINITY, back = INFINITY;
    for (int k = 0; k < 3; k++) {
        front = max2(front, v3_dot(v3_sub(t[0][k], near.on_a), axis));
        back = min2(back, v3_dot(v3_sub(t[1][k], near.on_a), axis));
    }
    // Between very near points the axis is mostly rounding, and the full speed does better.
    double full_speed = v3_length_any_scale(s->approach) + parts[0].swing + parts[1].swing;
    return max2(time_to_close(s, back - front, closing_speed(s, parts, axis)),
                time_to_close(s, near.distance, full_speed));
}

static wbr_status count_step(sweep *s)
{
    return ++s->steps % CANCEL_PERIOD ? WBR_OK : wbr_check_cancelled(s->mesh[0]->context, s->error);
}

static wbr_status advance_triangles(sweep *s, const part parts[2], double time)
{
    for (int steps = 0; in_time(s, time); steps++) {
        TRY(count_step(s));
        if (steps >= USUAL_STEPS && s->spare_steps-- == 0)
            return FAIL(s->error, WBR_ERROR_LIMIT,
                        "the meshes graze for too long to tell whether they touch; "
                        "give a larger tolerance or a shorter motion");
        double step = triangle_step(s, parts, time);
        if (step == 0) s->first = time;
        time += step;
    }
    return WBR_OK;
}

static double swing_of(const steady_motion *motion, vec3 point)
{
    return motion->angle * v3_length_any_scale(v3_cross(motion->own_axis, point));
}

static part box_part(const sweep *s, int side, const tree_node *node, uint32_t lane)
{
    const wbr_mesh *mesh = s->mesh[side];
    vec3 centre = {node->centre[0][lane], node->centre[1][lane], node->centre[2][lane]};
    vec3 half = {node->half[0][lane], node->half[1][lane], node->half[2][lane]};
    part box = {node->child[lane], false, v3_add(mesh->origin, v3_scale(centre, mesh->unit)),
                v3_scale(half, mesh->unit), 0};
    box.swing = swing_of(&s->motion[side], box.centre) +
                s->motion[side].angle * v3_length(half) * mesh->unit;
    return box;
}

static part triangle_part(const sweep *s, int side, uint32_t triangle)
{
    vec3 corners[3];
    mesh_corners(s->mesh[side], triangle, corners);
    wbr_bounds bounds = triangle_bounds(corners);
    part result = {triangle, true, bounds_centre(bounds), v3_scale(bounds_size(bounds), 0.5), 0};
    for (int k = 0; k < 3; k++)
        result.swing = max2(result.swing, swing_of(&s->motion[side], corners[k]));
    return result;
}

// False when there are no more.
static bool child_of(const sweep *s, int side, tree_ref ref, uint32_t lane, part *child)
{
    const wbr_mesh *mesh = s->mesh[side];
    if (!tree_is_leaf(ref)) {
        if (lane >= mesh->nodes[ref].count) return false;
        *child = box_part(s, side, &mesh->nodes[ref], lane);
        return true;
    }
    if (lane >= 8 || tree_leaf_at(mesh, ref)->triangle[lane] == WBR_NONE) return false;
    *child = triangle_part(s, side, tree_leaf_at(mesh, ref)->triangle[lane]);
    return true;
}

static double split_priority(const part *p)
{
    return p->is_triangle ? -1 : p->half.x + p->half.y + p->half.z;
}

// The parts do not touch before `time`. It recurses no deeper than the two trees together.
static wbr_status descend(sweep *s, const part parts[2], double time)
{
    if (parts[0].is_triangle && parts[1].is_triangle) return advance_triangles(s, parts, time);
    TRY(count_step(s));
    int down = split_priority(&parts[1]) > split_priority(&parts[0]), count = 0;
    wbr_transform place[2];
    place_at(s, time, place);
    part pair[2] = {parts[0], parts[1]};
    struct {
        part child;
        double time;
    } queue[8];
    for (uint32_t lane = 0; child_of(s, down, parts[down].item, lane, &pair[down]); lane++) {
        double reached = advance_boxes(s, pair, time, place);
        int at = count++;
        for (; at > 0 && queue[at - 1].time > reached; at--) queue[at] = queue[at - 1];
        queue[at].child = pair[down];
        queue[at].time = reached;
    }
    for (int i = 0; i < count && in_time(s, queue[i].time); i++) {
        pair[down] = queue[i].child;
        TRY(descend(s, pair, queue[i].time));
    }
    return WBR_OK;
}

static wbr_status check_tolerance(const sweep *s, wbr_error *error)
{
    if (!(s->tolerance > 0 && s->tolerance <= WBR_MAX_COORDINATE))
        return FAIL(error, WBR_ERROR_ARGUMENT, "the tolerance must be finite and above 0");
    double size = 0;
    for (int i = 0; i < 2; i++) {
        const wbr_motion *ends = &s->motion[i].ends;
        size += s->mesh[i]->radius +
                max2(v3_greatest_part(ends->from.position), v3_greatest_part(ends->to.position));
    }
    if (s->tolerance >= 0x1p-46 * size) return WBR_OK;
    return FAIL(error, WBR_ERROR_ARGUMENT,
                "the tolerance is finer than doubles can tell at these coordinates");
}

wbr_status wbr_mesh_sweep(const wbr_mesh *a, const wbr_motion *motion_a, const wbr_mesh *b,
                          const wbr_motion *motion_b, double tolerance, wbr_mesh_impact *impact,
                          wbr_error *error)
{
    TRY(require_arguments(a && b && impact, error));
    sweep s = {{a, b},
               .tolerance = tolerance,
               .first = INFINITY,
               .spare_steps = SPARE_STEPS,
               .error = error};
    TRY(wbr_motion_start(motion_a, &s.motion[0], error));
    TRY(wbr_motion_start(motion_b, &s.motion[1], error));
    TRY(check_tolerance(&s, error));
    s.approach = v3_sub(s.motion[0].velocity, s.motion[1].velocity);

    part roots[2] = {box_part(&s, 0, &a->nodes[a->node_count], 0),
                     box_part(&s, 1, &b->nodes[b->node_count], 0)};
    TRY(descend(&s, roots, 0));
    *impact =
        (wbr_mesh_impact){s.first, {INFINITY, .triangle_a = WBR_NONE, .triangle_b = WBR_NONE}};
    if (isinf(s.first)) return WBR_OK;
    wbr_pose pose_a = wbr_motion_pose(&s.motion[0], s.first);
    wbr_pose pose_b = wbr_motion_pose(&s.motion[1], s.first);
    return wbr_mesh_distance(a, &pose_a, b, &pose_b, tolerance, &impact->gap, error);
}

static wbr_status answer_sweep(const mesh_batch *batch, size_t i, wbr_error *error)
{
    const wbr_motion *motions_a = batch->inputs, *motions_b = batch->inputs_b;
    wbr_mesh_impact *impacts = batch->outputs;
    return wbr_mesh_sweep(batch->a, motions_a ? &motions_a[i] : NULL, batch->b,
                          motions_b ? &motions_b[i] : NULL, batch->length, &impacts[i], error);
}

wbr_status wbr_mesh_sweep_batch(const wbr_mesh *a, const wbr_motion *motions_a, const wbr_mesh *b,
                                const wbr_motion *motions_b, size_t count, double tolerance,
                                wbr_mesh_impact *impacts, wbr_error *error)
{
    mesh_batch batch = {
        answer_sweep,       count, 1, a, b, motions_a, motions_b, .outputs = impacts,
        .length = tolerance};
    return wbr_mesh_batch_run(&batch, true, error);
}
