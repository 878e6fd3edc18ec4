// Seeded random floor plans, with a load and two places.
#ifndef TESTS_ROUTE_PLANS_H
#define TESTS_ROUTE_PLANS_H

#include "rooms.h"

typedef struct random_plan {
    trial trial;
    wbr_load load;
    wbr_place from, to;
} random_plan;

// Two rows of three rooms with doors of any width, furniture at any angle, beams, a raised mat and
// sometimes a hole. A seed gives the same plan at every siting.
random_plan draw_plan(uint64_t seed, siting siting);

#endif
