// OMPL's RRTConnect in the plane, with FCL to tell whether a pose is free.
#ifndef BENCH_ROUTE_OMPL_PEER_H
#define BENCH_ROUTE_OMPL_PEER_H

#include <wideberth/base.h>

#ifdef __cplusplus
extern "C" {
#endif

// A box that must get from one point to another on a level floor, at any headings.
typedef struct ompl_question {
    const wbr_triangles *obstacles;
    size_t obstacle_count;
    wbr_bounds area; // where its centre may be
    wbr_vec3 load, from, to;
    double stride; // no point of the load moves further between two checks
    double seconds;
} ompl_question;

// Call once, before the first question.
void ompl_seed(uint32_t seed);

// Whether it found a route in time.
bool ompl_plan(const ompl_question *question);

#ifdef __cplusplus
}
#endif

#endif
