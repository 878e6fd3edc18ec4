// How the triangles of a mesh join, whatever their winding and their vertices' numbers.
#ifndef WBR_REPORT_SURFACE_H
#define WBR_REPORT_SURFACE_H

#include "base/array.h"
#include "geom/vec.h"

// One use of an edge by a triangle.
typedef struct edge_use {
    uint32_t low, high; // its vertices
    uint32_t triangle;
    bool rising; // the triangle runs from `low` to `high`
} edge_use;

// A point at the rim of a hole, and how far it lies along one fixed direction.
typedef struct loose_point {
    double rank;
    uint32_t point;
} loose_point;

// Keeps its memory from one mesh to the next. Start from `{.context = context}`, and fill `points`
// and `corners`.
typedef struct surface {
    const wbr_context *context;
    ARRAY(vec3) points;
    u32_array corners;     // three points for each triangle
    ARRAY(edge_use) edges; // the uses of one edge follow each other
    u32_array scratch, renumbered;
    ARRAY(edge_use) spare_edges;
    ARRAY(loose_point) loose;
    size_t effort; // how many more points mending may look at
} surface;

// Makes one point of those that coincide, drops triangles that collapse, and lists the edges. Where
// that leaves the mesh open it mends what is only an artefact: points a rounding apart, and points
// in the middle of a neighbour's edge. `closed` says whether each edge then has an even number of
// triangles.
wbr_status wbr_surface_join(surface *surface, bool *closed, wbr_error *error);

// Keeps one of each set of triangles on the same three points. `dropped` says if there were any.
wbr_status wbr_surface_drop_doubles(surface *surface, bool *dropped, wbr_error *error);

// The index after the last use of the edge at `first`.
static inline size_t edge_run_end(const surface *surface, size_t first)
{
    const edge_use *edges = surface->edges.data;
    size_t end = first + 1;
    while (end < surface->edges.count && edges[end].low == edges[first].low &&
           edges[end].high == edges[first].high)
        end++;
    return end;
}

static inline vec3 surface_corner(const surface *surface, size_t triangle, size_t corner)
{
    return surface->points.data[surface->corners.data[3 * triangle + corner]];
}

// Twice as long as the triangle is large.
static inline vec3 surface_normal(const surface *surface, size_t triangle)
{
    vec3 a = surface_corner(surface, triangle, 0);
    return v3_cross(v3_sub(surface_corner(surface, triangle, 1), a),
                    v3_sub(surface_corner(surface, triangle, 2), a));
}

void wbr_surface_free(surface *surface);

#endif
