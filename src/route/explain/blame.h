// Saying what closes a way: one that a probe found, and a subject could not.
#ifndef WBR_ROUTE_BLAME_H
#define WBR_ROUTE_BLAME_H

#include "route/attempt/attempt.h"
#include "route/explain/view.h"
#include "route/space/samples.h"

typedef struct explanation {
    finding_array blockers;
    waypoint_array approach;
    bool wants_approach;
} explanation;

typedef struct inquest {
    attempt *subject, *probe;
    sample_array way;          // as the probe stands, with the subject's slack
    size_t first, last, worst; // of the stretch that closes it
    explanation *explanation;
} inquest;

// Smooths the probe's path and finds the stretch. False when the subject meets nothing on it.
bool wbr_inquest_open(inquest *inquest, attempt *subject, attempt *probe, explanation *explanation);
void wbr_inquest_close(inquest *inquest);

// For a probe that is lower or narrower, or passes through things.
void wbr_blame_size(inquest *inquest);

// For a probe that takes higher steps, steeper slopes and wider gaps.
void wbr_blame_floor(inquest *inquest);

// For a probe that is shorter. `longest` is the greatest length known to pass.
void wbr_blame_turn(inquest *inquest, double longest);

// For a disc that no lesser probe could show a way for.
void wbr_blame_dead_end(attempt *disc, finding_array *blockers);

// No floor leads to or from a pose. Its own floor is named, or else the item, if there is one.
void wbr_blame_no_floor(space *space, waypoint pose, uint32_t item, finding_array *blockers);

// The floor under a pose's centre, or else one near it; or WBR_NONE.
uint32_t wbr_floor_part(space *space, waypoint pose);

// What the load is between at a pose where it fits or fails narrowly.
void wbr_blame_squeeze(space *space, waypoint pose, finding_array *blockers);

#endif
