// Elements made of any triangles, and what two of them are to each other.
#ifndef TESTS_CLASH_SHAPES_H
#define TESTS_CLASH_SHAPES_H

#include "geom/vec.h"
#include "support/scene.h"

#include <wideberth/clash.h>

enum { SHAPE_ROOM = 4096 };

// Start with all zeros.
typedef struct shape {
    vec3 vertices[SHAPE_ROOM];
    uint32_t indices[SHAPE_ROOM][3];
    uint32_t vertex_count, triangle_count;
} shape;

// In the order x0, x1, y0, y1, z0, z1.
wbr_bounds box_of(double x0, double x1, double y0, double y1, double z0, double z1);

void add_quad(shape *to, vec3 a, vec3 b, vec3 c, vec3 d);

// Each face has vertices of its own, unless `indexed`.
void add_box(shape *to, wbr_bounds box, bool indexed);

// A pipe along Y about the given centre, with `sides` sides. An `inner` radius of 0 makes it solid.
void add_pipe(shape *to, vec3 centre, double half_length, double outer, double inner, int sides);

// Turns the triangles from `first` on inside out.
void flip_from(shape *one, uint32_t first);

void move_shape(shape *one, const wbr_transform *by);
wbr_transform turn_about(vec3 axis, double angle, vec3 then_move);

uint32_t add_shape(scene *to, const char *name, const shape *one);

typedef struct outcome {
    int kind; // a wbr_clash_kind, or NO_CLASH
    uint32_t flags;
    double depth, distance;
    vec3 at;
} outcome;

enum { NO_CLASH = -1 };

// With a tolerance of 5 mm and a clearance of 50 mm.
outcome meet(const shape *a, const shape *b, double angle, vec3 offset);

// The same, having checked that it is the same wherever the two stand.
outcome meet_anywhere(const shape *a, const shape *b);

#endif
