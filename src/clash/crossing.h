// Sheets and thin walls that pass through each other, which have too little inside to show a depth.
#ifndef WBR_CLASH_CROSSING_H
#define WBR_CLASH_CROSSING_H

#include "clash/body.h"

// Memory that searches reuse. Start with all zeros.
typedef struct crossing_scratch {
    wbr_pairs meetings;
    wbr_triangle_list near[2];
} crossing_scratch;

// Looks for a place where each body passes through the other to beyond the tolerance on both
// sides, and where they do more than graze at their rims.
wbr_status wbr_find_crossing(const body *a, const body *b, double tolerance,
                             crossing_scratch *scratch, bool *found, vec3 *at, wbr_error *error);

void wbr_crossing_scratch_free(crossing_scratch *scratch);

#endif
