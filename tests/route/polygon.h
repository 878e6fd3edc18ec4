// Convex polygons for the replay and for drawing plans. None of it is the planner's.
#ifndef TESTS_ROUTE_POLYGON_H
#define TESTS_ROUTE_POLYGON_H

#include "geom/vec.h"

enum { DISC_SIDES = 48, MOST_CORNERS = DISC_SIDES + 8 };

typedef struct polygon {
    vec3 corners[MOST_CORNERS];
    int count;
} polygon;

// Keeps the part where normal . p <= offset.
void clip(polygon *shape, vec3 normal, double offset);

// Keeps the part over a box that is grown by this on each side.
void clip_to_plan(polygon *shape, const wbr_bounds *box, double grown);

// In plan, and 0 from within. `nearest` gets the polygon's point, and may be NULL.
double distance_to_point(const polygon *shape, vec2 point, vec2 *nearest);

// In plan, from a box or the disc within it. Below 0 where they overlap by more than `slack`.
double distance_in_plan(const polygon *shape, const wbr_bounds *box, bool round, double slack);

// A direction as it is seen by something that faces along a unit vector, and back.
static inline vec2 seen_facing(vec2 facing, vec2 direction)
{
    return (vec2){v2_dot(facing, direction), v2_cross(facing, direction)};
}

static inline vec2 turned_to(vec2 facing, vec2 direction)
{
    return seen_facing((vec2){facing.x, -facing.y}, direction);
}

static inline vec2 unit_at(double angle)
{
    return (vec2){cos(angle), sin(angle)};
}

static inline vec2 box_corner(const wbr_bounds *box, int corner)
{
    return (vec2){corner & 1 ? box->max.x : box->min.x, corner & 2 ? box->max.y : box->min.y};
}

#endif
