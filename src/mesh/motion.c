#include "mesh/motion.h"

#include "base/error.h"
#include "geom/scale.h"

static vec3 vector_part(wbr_quat q)
{
    return (vec3){q.x, q.y, q.z};
}

// The same rotation, at a length whose products stay in range.
static wbr_quat rescaled(wbr_quat q)
{
    double most = max2(v3_greatest_part(vector_part(q)), fabs(q.w));
    return (wbr_quat){q.x / most, q.y / most, q.z / most, q.w / most};
}

// b first, then a.
static wbr_quat compose(wbr_quat a, wbr_quat b)
{
    vec3 u = vector_part(a), v = vector_part(b);
    vec3 p = v3_add(v3_add(v3_scale(v, a.w), v3_scale(u, b.w)), v3_cross(u, v));
    return (wbr_quat){p.x, p.y, p.z, a.w * b.w - v3_dot(u, v)};
}

wbr_status wbr_motion_start(const wbr_motion *ends, steady_motion *motion, wbr_error *error)
{
    motion->ends = ends ? *ends : (wbr_motion){wbr_pose_identity(), wbr_pose_identity()};
    const wbr_pose *from = &motion->ends.from, *to = &motion->ends.to;
    TRY(wbr_pose_check(from, error));
    TRY(wbr_pose_check(to, error));
    motion->velocity = v3_sub(to->position, from->position);

    wbr_quat first = rescaled(from->rotation);
    wbr_quat back = {-first.x, -first.y, -first.z, first.w};
    wbr_quat turn = compose(rescaled(to->rotation), back);
    motion->angle = 2 * atan2(v3_length(vector_part(turn)), fabs(turn.w));
    motion->axis = v3_scale(v3_unit(vector_part(turn)), turn.w < 0 ? -1 : 1);
    motion->own_axis = wbr_pose_apply(&(wbr_pose){.rotation = back}, motion->axis);
    return WBR_OK;
}

wbr_pose wbr_motion_pose(const steady_motion *motion, double time)
{
    if (time == 1) return motion->ends.to;
    wbr_pose pose = motion->ends.from;
    pose.position = v3_add(pose.position, v3_scale(motion->velocity, time));
    double half = motion->angle * time / 2;
    if (half == 0) return pose;
    vec3 part = v3_scale(motion->axis, sin(half));
    pose.rotation = compose((wbr_quat){part.x, part.y, part.z, cos(half)}, rescaled(pose.rotation));
    return pose;
}
