// Convex cells, cut smaller plane by plane. Each corner remembers the planes that it lies on, and
// two corners that share two planes are the ends of an edge, so no faces need be kept.
#ifndef WBR_CLASH_CELL_H
#define WBR_CLASH_CELL_H

#include "geom/vec.h"

// Surfaces closer than this count as the same surface. Exporters that pass through single
// precision leave errors of this size, and it is a hundredth of the accuracy promised.
#define FLUSH 1e-5

// The points p with normal . p = offset. The normal has unit length, and points to the front.
typedef struct plane {
    vec3 normal;
    double offset;
} plane;

typedef struct span {
    double low, high;
} span;

// A box along three perpendicular unit axes.
typedef struct turned_box {
    vec3 axis[3];
    span along[3];
} turned_box;

enum { CELL_PLANES = 64, CELL_CORNERS = 96 };

typedef struct cell {
    uint32_t corner_count;
    uint64_t used; // a bit for each of `planes` that bounds the cell
    vec3 corners[CELL_CORNERS];
    uint64_t on[CELL_CORNERS];
    plane planes[CELL_PLANES]; // the cell is in front of each
} cell;

static inline plane plane_through(vec3 point, vec3 normal)
{
    return (plane){normal, v3_dot(normal, point)};
}

static inline double plane_height(plane p, vec3 point)
{
    return v3_dot(p.normal, point) - p.offset;
}

static inline plane plane_raised(plane p, double by)
{
    return (plane){p.normal, p.offset + by};
}

static inline plane plane_reversed(plane p)
{
    return (plane){v3_scale(p.normal, -1), -p.offset};
}

// The least and the greatest height of the points.
static inline span plane_span(plane p, const vec3 *points, size_t count)
{
    span heights = {INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++) {
        double height = plane_height(p, points[i]);
        heights = (span){min2(heights.low, height), max2(heights.high, height)};
    }
    return heights;
}

static inline span cell_span(const cell *whole, plane p)
{
    return plane_span(p, whole->corners, whole->corner_count);
}

void wbr_cell_from_box(const turned_box *box, cell *made);

// A prism about the triangle, a few times FLUSH thick. `normal` is the triangle's own.
void wbr_cell_from_triangle(const vec3 corners[3], vec3 normal, cell *made);

// The part in front of the plane, which may have no corners. False if it does not fit a cell.
bool wbr_cell_cut(const cell *whole, plane blade, cell *part);

// The mean of the corners.
vec3 wbr_cell_centre(const cell *whole);

// A plane through the centre that leaves few corners on either side.
plane wbr_cell_simplifying_plane(const cell *whole);

// Whether some of the triangle lies more than FLUSH inside the cell.
bool wbr_cell_is_crossed(const cell *whole, const vec3 corners[3]);

#endif
