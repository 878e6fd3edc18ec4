// Signs of determinants: -1, 0 or 1, exact for any doubles whose differences are finite.
#ifndef WBR_GEOM_PREDICATES_H
#define WBR_GEOM_PREDICATES_H

#include "geom/vec.h"

// The point as seen from far along an axis.
static inline vec2 v3_seen_along(vec3 p, int axis)
{
    return axis == 0 ? (vec2){p.y, p.z} : axis == 1 ? (vec2){p.z, p.x} : (vec2){p.x, p.y};
}

// Positive when a, b and c run anticlockwise.
int wbr_orient2d(vec2 a, vec2 b, vec2 c);

// Positive when d lies on the side that (b - a) x (c - a) points to.
int wbr_orient3d(vec3 a, vec3 b, vec3 c, vec3 d);

// Positive when `direction` points to the same side as (b - a) x (c - a).
int wbr_orient_along(vec3 a, vec3 b, vec3 c, vec3 direction);

#endif
