// The plan of one level of a reach: its rooms by verdict, over the headroom.
#ifndef WBR_REPORT_REACH_PLAN_H
#define WBR_REPORT_REACH_PLAN_H

#include "report/drawing/sheet.h"

typedef struct reach_level {
    uint32_t storey;
    double z;
    wbr_bounds region;
    const wbr_room_verdict **rooms;
    size_t room_count;
} reach_level;

// The plan and its key, as <svg> elements.
wbr_status wbr_reach_plan(writer *out, const drawn *drawn, const wbr_reach *reach, wbr_grid *grid,
                          const reach_level *level, wbr_error *error);

// The patterns that those refer to. Once in a page.
void wbr_reach_patterns(writer *out);

#endif
