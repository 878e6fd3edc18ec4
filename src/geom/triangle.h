// Tests on single triangles, each given as three corners. They are closed sets, and one with no
// area is the segment or point that it covers. Every scale of coordinates works.
#ifndef WBR_GEOM_TRIANGLE_H
#define WBR_GEOM_TRIANGLE_H

#include "geom/vec.h"

// Whether the two share a point. These are exact.
bool wbr_triangles_meet(const vec3 a[3], const vec3 b[3]);
bool wbr_segment_meets_triangle(vec3 from, vec3 to, const vec3 corners[3]);
bool wbr_box_meets_triangle(const wbr_bounds *box, const vec3 corners[3]);

// The least distance between two things, and a point of each that has it.
typedef struct nearest_points {
    double distance;
    vec3 on_a, on_b;
} nearest_points;

// `on_a` is on the first argument. The second gives 0 exactly when the things meet.
nearest_points wbr_point_triangle_distance(vec3 point, const vec3 corners[3]);
nearest_points wbr_triangle_distance(const vec3 a[3], const vec3 b[3]);

static inline wbr_bounds triangle_bounds(const vec3 corners[3])
{
    return (wbr_bounds){v3_min(v3_min(corners[0], corners[1]), corners[2]),
                        v3_max(v3_max(corners[0], corners[1]), corners[2])};
}

#endif
