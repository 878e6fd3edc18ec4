// Probes are lesser loads, or the load under easier rules. The way that one finds is the most
// promising way for the load, and what the probe had to give up says what is wrong with it.
#ifndef WBR_ROUTE_PROBE_H
#define WBR_ROUTE_PROBE_H

#include "route/attempt/attempt.h"

typedef struct probe {
    wbr_load load;
    space_rules rules;
    attempt attempt;
} probe;

// A blocker of the side that an attempt found cut off.
typedef struct blamed {
    const attempt *attempt;
    uint32_t side;
    wbr_finding finding;
} blamed;

// Each is kept, with its cells, for the next goal.
typedef struct probes {
    question *question;
    space *lender;       // the load's own
    const region *start; // for probes that climb more than the load; or NULL
    ARRAY(probe *) made;
    ARRAY(blamed) blamed;
} probes;

// The attempt of a probe from a place to a goal, with its outcome. NULL on failure.
attempt *wbr_probe_run(probes *probes, wbr_load load, space_rules rules, size_t place,
                       const region *goal);
// Frees what a probe has learned.
void wbr_probe_forget(attempt *attempt);
void wbr_probes_free(probes *probes);

#endif
