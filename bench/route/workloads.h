#ifndef BENCH_ROUTE_WORKLOADS_H
#define BENCH_ROUTE_WORKLOADS_H

#include "harness.h"

void route_door(const bench_job *job);
void route_office(const bench_job *job);

#endif
