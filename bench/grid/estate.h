// Copies of one building side by side, in the forms that each side takes.
#ifndef BENCH_GRID_ESTATE_H
#define BENCH_GRID_ESTATE_H

#include <wideberth/model.h>

// The public furnished house where `models` has it, and the generated one otherwise.
wbr_model *choose_house(const char *models);

// At least one copy, and enough for this many triangles. Every solid of every copy is an item with
// a shape of its own, so that nothing is instanced.
wbr_model *tile_house(wbr_context *context, const wbr_model *house, size_t triangles);

// The same triangles for Recast: floats, Y up, those of channels first.
typedef struct soup {
    float *vertices;
    int *indices;
    int vertex_count, triangle_count, channel_triangles;
} soup;

soup pour_soup(const wbr_model *estate);

#endif
