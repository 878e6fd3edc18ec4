// A scene with its site and grid, for the grid's tests.
#ifndef TESTS_FLOOR_GRID_SCENE_H
#define TESTS_FLOOR_GRID_SCENE_H

#include "support/scene.h"

#include <wideberth/grid.h>

// The unit cube, wound outward. Its first two triangles are the bottom, and the next two the top.
extern const double cube_corners[24];
extern const uint32_t cube_faces[36];

typedef struct gridded {
    wbr_model *model;
    wbr_site *site;
    wbr_grid *grid;
} gridded;

// Finishes the scene. Either options may be NULL.
gridded grid_scene(scene *scene, const wbr_site_options *site, const wbr_grid_options *grid);
void gridded_free(gridded *gridded);

wbr_bounds span(double x0, double x1, double y0, double y1, double z0, double z1);

// A slab from (-6, -4) to (6, 4) with its top at 0, under a ceiling at 3 that is no channel.
scene *hall(wbr_context *context);

// For tests that refuse allocations: the model and site of two tiles' worth of slab, with a sloping
// sheet over it and a pier, which is moved along X by `shift`. Free it also on failure.
wbr_status small_house(wbr_context *context, double shift, gridded *made, wbr_error *error);

// The one floor of a column that must have just one.
wbr_floor only_floor(wbr_grid *grid, double x, double y);

wbr_grid_counts counts_of(wbr_grid *grid);

// The grids must agree in every column of the region.
void assert_same_grids(wbr_grid *a, wbr_grid *b, wbr_bounds region, double cell);

#endif
