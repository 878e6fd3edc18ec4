#include "geom/pose.h"

#include "base/error.h"

static double greatest_part(wbr_quat q)
{
    return max2(max2(fabs(q.x), fabs(q.y)), max2(fabs(q.z), fabs(q.w)));
}

wbr_status wbr_pose_check(const wbr_pose *pose, wbr_error *error)
{
    if (!pose) return WBR_OK;
    if (!v3_in_range(pose->position))
        return FAIL(error, WBR_ERROR_ARGUMENT, "a pose's position is not finite, or is too large");
    wbr_quat q = pose->rotation;
    if (!v3_is_finite((vec3){q.x, q.y, q.z}) || !isfinite(q.w) || greatest_part(q) == 0)
        return FAIL(error, WBR_ERROR_ARGUMENT, "a pose's rotation is zero or not finite");
    return WBR_OK;
}

wbr_transform wbr_pose_matrix(const wbr_pose *pose)
{
    if (!pose) return transform_identity();
    wbr_quat q = pose->rotation;
    vec3 p = pose->position;

    // With its greatest part at 1, the squares stay in range, and a quarter turn's are exact.
    double most = greatest_part(q);
    double x = q.x / most, y = q.y / most, z = q.z / most, w = q.w / most;
    double k = 2 / (x * x + y * y + z * z + w * w);
    return (wbr_transform){{
        {1 - k * (y * y + z * z), k * (x * y - z * w), k * (x * z + y * w), p.x},
        {k * (x * y + z * w), 1 - k * (x * x + z * z), k * (y * z - x * w), p.y},
        {k * (x * z - y * w), k * (y * z + x * w), 1 - k * (x * x + y * y), p.z},
    }};
}

wbr_vec3 wbr_pose_apply(const wbr_pose *pose, wbr_vec3 point)
{
    wbr_transform matrix = wbr_pose_matrix(pose);
    return transform_point(&matrix, point);
}
