// Rigid poses as matrices, and the checks on coordinates that queries share.
#ifndef WBR_GEOM_POSE_H
#define WBR_GEOM_POSE_H

#include "geom/vec.h"

#include <wideberth/mesh.h>

// False for NaN too.
static inline bool v3_in_range(vec3 a)
{
    return fabs(a.x) <= WBR_MAX_COORDINATE && fabs(a.y) <= WBR_MAX_COORDINATE &&
           fabs(a.z) <= WBR_MAX_COORDINATE;
}

// WBR_ERROR_ARGUMENT for a position out of range or a rotation that is none. NULL is fine.
wbr_status wbr_pose_check(const wbr_pose *pose, wbr_error *error);

// transform_point with this matrix is wbr_pose_apply. Quarter turns about an axis come out exact.
wbr_transform wbr_pose_matrix(const wbr_pose *pose);

#endif
