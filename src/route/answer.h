// Answers as callers get them. Each owns an arena with all that it points to.
#ifndef WBR_ROUTE_ANSWER_H
#define WBR_ROUTE_ANSWER_H

#include "route/explain/assumptions.h"
#include "route/explain/unread.h"

typedef struct answer {
    wbr_route route; // first, so that a route is its answer
    arena arena;
    ARRAY(wbr_route *) owned; // the routes of its suggestions
} answer;

// An answer that holds the question and no more. NULL on failure.
answer *wbr_answer_create(question *question, const body *body);

// Hands it over, or destroys it and gives the question's failure.
wbr_status wbr_answer_finish(question *question, answer *answer, wbr_route **route);

// Sets the poses, length, clearance and pinch points.
void wbr_answer_set_path(answer *answer, attempt *attempt, const waypoint_array *path);
void wbr_answer_set_approach(answer *answer, attempt *attempt, const waypoint_array *approach);

// These copy to the arena, as arrays of pointers. Findings get their rooms.
const wbr_finding *const *wbr_keep_findings(question *question, arena *arena,
                                            const finding_array *findings);
const wbr_assumption *const *wbr_keep_assumptions(work *work, arena *arena,
                                                  const assumption_array *assumptions);

// The question's load, options and places, pointing to nothing of the caller's.
const wbr_load *wbr_keep_load(question *question, arena *arena, const body *body);
const wbr_route_options *wbr_keep_options(question *question, arena *arena);
const wbr_place *wbr_keep_places(question *question, arena *arena);

// Searches, proves and explains for a load, which need not be the question's own. NULL on failure.
answer *wbr_answer_question(question *question, const body *body);

#endif
