// Flat figures made from meshes, and written as SVG paths. Points are in pixels of the page, with z
// towards the reader. A failed allocation is remembered by the writer.
#ifndef WBR_REPORT_FIGURE_H
#define WBR_REPORT_FIGURE_H

#include "base/writer.h"
#include "geom/vec.h"

typedef struct figure_edge {
    vec2 from, to;
    bool used;
} figure_edge;

// Keeps its memory from one figure to the next. Start from `{.out = out}`.
typedef struct figure {
    writer *out;
    ARRAY(figure_edge) edges;
    ARRAY(vec2) chain;
} figure;

// Adds a convex polygon, wound either way, to an area.
void wbr_figure_add_polygon(figure *figure, const vec2 *corners, size_t count);

// Adds to an area the shadow of what lies between two depths. Triangles that miss the rectangle
// from zero to `window` are left out.
void wbr_figure_add_shadow(figure *figure, const wbr_triangles *shape, const wbr_transform *to_page,
                           double back, double front, vec2 window);

// Drops the edges that the area's polygons share, which leaves little more than its outline.
void wbr_figure_simplify(figure *figure);

// How far a point lies inside a simplified area; 0 outside it.
double wbr_figure_depth(const figure *figure, vec2 point);

// Writes the area as a path with these attributes, and empties the figure.
void wbr_figure_write_area(figure *figure, const char *attributes);

// Writes where a plane cuts a shape: closed outlines filled, and the rest as lines.
void wbr_figure_write_cut(figure *figure, const wbr_triangles *shape, const wbr_transform *to_page,
                          double depth);

void wbr_figure_free(figure *figure);

// "12.5 40".
void wbr_write_point(writer *out, vec2 point);

#endif
