// The way through all of a question's places.
#ifndef WBR_ROUTE_ROUTE_H
#define WBR_ROUTE_ROUTE_H

#include "route/attempt/attempt.h"

// With "fits", the attempt's path is proved, and is one that the load can take as it moves.
outcome wbr_find_route(attempt *attempt);

#endif
