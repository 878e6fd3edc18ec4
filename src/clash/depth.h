// How deep one body reaches into another.
#ifndef WBR_CLASH_DEPTH_H
#define WBR_CLASH_DEPTH_H

#include "clash/probe.h"

// A cell that is still to be searched. Its faces, the guest's and then the host's, are those that
// pass through it.
typedef struct pending_cell {
    cell cell;
    size_t first;
    uint32_t face_count[2];
    bool within[2]; // all of it is known to be in that body
} pending_cell;

// Memory that searches reuse. Start from `{.context = context}`.
typedef struct depth_scratch {
    const wbr_context *context;
    ARRAY(pending_cell) stack;
    u32_array faces, parted;
    wbr_triangle_list found, sheets;
} depth_scratch;

typedef struct depth_found {
    double depth; // 0 if no point is deeper than the floor that was asked for
    vec3 at;
    bool cut_short; // the search was given up, so there may be deeper points
} depth_found;

// Finds the greatest distance that a point of either body lies inside the other, if it is over
// `floor`. It is never too great, and is too small by less than 1 mm. With `any`, the first
// point that is over the floor will do.
wbr_status wbr_find_depth(body_probe probes[2], double floor, bool any, depth_scratch *scratch,
                          depth_found *found, wbr_error *error);

// The same for a body and its duplicate: the point that lies deepest in the body itself.
wbr_status wbr_find_core(body_probe *probe, double floor, depth_scratch *scratch,
                         depth_found *found, wbr_error *error);

void wbr_depth_scratch_free(depth_scratch *scratch);

#endif
