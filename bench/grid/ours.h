// Our side of grid-1m. Its time covers the site, every tile, the links and the erosion.
#ifndef BENCH_GRID_OURS_H
#define BENCH_GRID_OURS_H

#include "recast_peer.h"

#include <wideberth/grid.h>

enum { TRIANGLES = 1000000 };

// A person on foot, so that the stair counts. The radius is the nearest that Recast can take.
walker walker_at(double cell);

typedef struct our_side {
    wbr_site *site;
    wbr_grid *grid;
    double area, seconds;
} our_side;

our_side run_ours(const wbr_model *estate, const walker *walker, wbr_obstacles obstacles);
void free_ours(const our_side *ours);

// Only the area and the seconds.
our_side best_of_ours(const wbr_model *estate, const walker *walker, wbr_obstacles obstacles,
                      int repeats);

#endif
