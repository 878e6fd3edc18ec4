// Our side of the index workloads.
#ifndef BENCH_INDEX_OURS_H
#define BENCH_INDEX_OURS_H

#include "peers.h"

const char *kind_name(wbr_index_kind kind);
wbr_index *build_index(wbr_context *context, wbr_index_kind kind, uint32_t dimensions,
                       const float *boxes, size_t count);

// Its variant is a kind of index, perhaps plus TWO_THREADS.
extern const broad_phase our_broad_phase;

enum { TWO_THREADS = 16 };

#endif
