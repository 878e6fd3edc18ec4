// Recast, from triangles to eroded walkable spans.
#ifndef BENCH_GRID_RECAST_PEER_H
#define BENCH_GRID_RECAST_PEER_H

#include "estate.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct walker {
    double cell, height, step, slope_degrees;
    int radius; // in cells
} walker;

typedef struct recast_field recast_field;

// Columns begin at `bounds.min`, which is in the model's own axes. NULL on failure.
recast_field *recast_build(const soup *soup, wbr_bounds bounds, const walker *walker);
void recast_destroy(recast_field *field);

// Calls `visit` with the centre and the height of each walkable span.
void recast_each_span(const recast_field *field, void (*visit)(void *data, wbr_vec3 at),
                      void *data);

// Has Recast allocate through this, which works like realloc; NULL gives it its own again.
void recast_allocate_with(void *(*reallocate)(void *user, void *memory, size_t size), void *user);

#ifdef __cplusplus
}
#endif

#endif
