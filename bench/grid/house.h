// The building that the grid is timed on.
#ifndef BENCH_GRID_HOUSE_H
#define BENCH_GRID_HOUSE_H

#include <wideberth/model.h>

// A furnished house of two storeys under a pitched roof, 12 by 10 m.
wbr_model *generate_house(void);

#endif
