// Turning a free route into one that a steered load can drive.
#ifndef WBR_ROUTE_STEER_H
#define WBR_ROUTE_STEER_H

#include "route/attempt/attempt.h"

// Replaces the attempt's free path, from the question's first place through `goals`, with a steered
// one that is proved. It never says "blocked".
outcome wbr_steer(attempt *attempt, const region *goals, size_t goal_count);

#endif
