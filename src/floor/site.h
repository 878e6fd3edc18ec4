// A site is a model as it will stand on the day of the move: items taken out, doors set, and the
// surfaces chosen that a load may stand on. The grid and the planner see only its parts.
#ifndef WBR_FLOOR_SITE_H
#define WBR_FLOOR_SITE_H

#include "base/array.h"
#include "geom/vec.h"

#include <wideberth/model.h>

typedef struct wbr_site wbr_site;

enum {
    PART_BLOCKS = 1 << 0,       // an obstacle; floors are too
    PART_CHANNEL = 1 << 1,      // its upper faces carry a load
    PART_STAND_IN = 1 << 2,     // a box in place of an element that could not be read
    PART_ASSUMED_SILL = 1 << 3, // floor assumed under a door
    PART_ASSUMED_ROOM = 1 << 4, // floor assumed from a room's underside
    PART_ASSUMED_DOOR = 1 << 5, // a jamb, head or open leaf of assumed size
    PART_LEAF = 1 << 6,         // a door's leaf and hardware, shut or open
    PART_FORBIDDEN = 1 << 7,    // no solid, but the load may not enter it
    PART_ASSUMED_LIFT = 1 << 8, // floor assumed in a lift's car
};

typedef struct site_part {
    const wbr_triangles *shape; // tightly packed; the model's, or the site's own
    wbr_transform transform;
    wbr_bounds bounds; // tight, in the model's coordinates
    uint32_t item;     // whom to name for it
    uint32_t flags;
    float cost; // of a metre on this channel; 1 is ordinary
} site_part;

const wbr_model *wbr_site_model(const wbr_site *site);

// In the order of their items.
const site_part *wbr_site_parts(const wbr_site *site, size_t *count);

// Replaces `found` with the parts whose bounds meet the box, in ascending order. Its time follows
// the parts near the box, not the size of the site.
wbr_status wbr_site_find_parts(const wbr_site *site, wbr_bounds box, u32_array *found,
                               wbr_error *error);

static inline void site_part_triangle(const site_part *part, size_t triangle, vec3 corners[3])
{
    for (size_t i = 0; i < 3; i++) {
        const double *p =
            part->shape->vertices + 3 * (size_t)part->shape->indices[3 * triangle + i];
        corners[i] = transform_point(&part->transform, (vec3){p[0], p[1], p[2]});
    }
}

#endif
