// What the parts of the replay share.
#ifndef TESTS_ROUTE_PLAYER_H
#define TESTS_ROUTE_PLAYER_H

#include "polygon.h"
#include "replay.h"

#define SLACK 1e-4

typedef struct facet {
    vec3 corners[3];
    wbr_bounds bounds;
    vec2 gradient;
    bool channel, floor, forbidden; // a floor is a channel's facet that is flat enough
    uint32_t item, part;
} facet;

typedef struct player {
    const wbr_site *site;
    const wbr_route *route;
    const wbr_bounds *boxes;
    size_t box_count;
    bool round;
    double radius, top; // of all the boxes
    double depth;       // how far the floor under the footprint may lie below its highest point
    facet *facets;
    const facet **near;
    size_t facet_count, near_count;
    vec2 centre, facing;
    double level; // the highest floor under the footprint
    replayed result;
} player;

static inline void stand_at(player *player, wbr_route_pose pose)
{
    player->centre = (vec2){pose.x, pose.y};
    player->facing = unit_at(pose.heading);
}

// In the load's frame. Heights stay as they are.
static inline void place_facet(const player *player, const facet *facet, polygon *shape)
{
    shape->count = 3;
    for (int i = 0; i < 3; i++) {
        vec2 p = seen_facing(player->facing, v2_sub(v3_plan(facet->corners[i]), player->centre));
        shape->corners[i] = (vec3){p.x, p.y, facet->corners[i].z};
    }
}

static inline bool is_ride(wbr_route_pose from, wbr_route_pose to)
{
    return from.x == to.x && from.y == to.y && from.heading == to.heading;
}

void note_fault(player *player, const char *what, const char *name);

// The height at the centre of a plane that rests on the floors under the footprint.
double rest_height(const player *player, vec2 gradient, double ceiling);

// The gradients, in the load's frame, of the floors that are about its centre.
enum { MOST_LEANS = 32 };
size_t find_leans(const player *player, vec2 leans[MOST_LEANS]);

void check_support(player *player);

// The places, the rides and the steering.
void check_itinerary(player *player);

// The door that a place names, or NULL.
const wbr_door *door_at(const player *player, const wbr_place *place);

#endif
