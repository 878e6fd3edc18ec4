// A load as the planner sees it: upright prisms over a footprint.
#ifndef WBR_ROUTE_BODY_H
#define WBR_ROUTE_BODY_H

#include "route/outline.h"
#include "route/work.h"

#include <wideberth/route.h>

// Outer prisms together hold the whole load, and prove a pose free. Inner prisms lie within it, and
// prove a pose blocked. A box or cylinder is one prism that is both.
enum { PRISM_OUTER = 1, PRISM_INNER = 2 };

typedef struct prism {
    outline outline;
    double bottom, top; // above the floor
    uint32_t roles;
} prism;

enum { MOST_PRISMS = 1024 };

typedef struct body {
    const prism *prisms;
    uint32_t prism_count;
    outline footprint; // needs floor under all of it
    outline plan;      // holds all of it, seen from above
    double length, width, height;
    double base_height; // up to here the load is as wide as its footprint
    double core_radius; // of the greatest upright cylinder about the centre, as high as the load
    vec3 inside;        // some point well within the load
    bool symmetric;     // the same after half a turn
} body;

// Checks the load. The body lives in the arena.
wbr_status wbr_body_make(work *work, arena *arena, const wbr_load *load, body *body);

#endif
