// Brinks are the stretches of a floor's edges that no other floor carries on from. A footprint that
// touches a floor and crosses no brink has one surface under all of it, so no union of polygons is
// ever needed.
#ifndef WBR_ROUTE_BRINK_H
#define WBR_ROUTE_BRINK_H

#include "route/space/scenery.h"

typedef struct brink {
    vec3 from, to; // with the floor on its left
    double cover;  // how far above it the next floor beyond lies; infinite with none
    uint32_t part;
} brink;

typedef ARRAY(brink) brink_array;

typedef struct brink_rules {
    double step, gap;
    double steepest; // the gradient beyond which a face is no floor
    double buried;   // under a floor this near, no load that could fall off an edge has room
} brink_rules;

// Appends the brinks of the faces that lie in the box. `faces` must hold every floor within the gap
// of the box.
void wbr_find_brinks(work *work, const face_list *faces, wbr_bounds box, const brink_rules *rules,
                     brink_array *brinks);

#endif
