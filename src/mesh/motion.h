// A rigid body's steady motion from one pose to another.
#ifndef WBR_MESH_MOTION_H
#define WBR_MESH_MOTION_H

#include "geom/pose.h"

typedef struct steady_motion {
    wbr_motion ends;
    vec3 velocity;
    vec3 axis, own_axis; // of the turn, in the world's frame and the body's; zero for none
    double angle;
} steady_motion;

// NULL stays at the identity.
wbr_status wbr_motion_start(const wbr_motion *ends, steady_motion *motion, wbr_error *error);

wbr_pose wbr_motion_pose(const steady_motion *motion, double time);

#endif
