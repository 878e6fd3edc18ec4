// What to take out so that a blocked load gets through.
#ifndef WBR_ROUTE_REMOVALS_H
#define WBR_ROUTE_REMOVALS_H

#include "route/answer.h"

// Adds as many suggestions as the options ask for, if the answer is "blocked".
void wbr_suggest_removals(question *question, answer *answer);

#endif
