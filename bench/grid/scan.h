// The grid's answer with no filter and no hash: every triangle is tried against every column.
#ifndef BENCH_GRID_SCAN_H
#define BENCH_GRID_SCAN_H

#include "recast_peer.h"

// The area of the channels' level, upward faces that has the walker's headroom, without erosion.
// Columns begin at `bounds.min`.
double scan_area(const soup *soup, wbr_bounds bounds, const walker *walker);

#endif
