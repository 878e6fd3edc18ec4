// How a load stands on any floor: parallel to the face under its centre, and resting on the highest
// point under its footprint.
#ifndef WBR_ROUTE_STANCE_H
#define WBR_ROUTE_STANCE_H

#include "route/space/judge.h"

enum { MOST_LEANS = 12 };

// The plane of the load's underside. Its heights are at the centre of the box.
typedef struct lean {
    vec2 gradient;
    double low, high;
} lean;

// Every way that the load may stand within a box of poses.
typedef struct stance {
    lean leans[MOST_LEANS];
    uint32_t lean_count;
    double lowest, highest; // the highest floor under the footprint
    bool complete;          // `leans` holds them all
    bool supported;         // every pose touches a floor, and no floor was left out of account
} stance;

// False when no pose of the box stands in the patch's band. `floor` is as in an inquiry.
bool wbr_find_stance(space *space, const patch *patch, const pose_box *box, const double *floor,
                     stance *stance);

#endif
