// Pieces are what the load meets in plan: convex polygons, gathered into a tree of discs.
#ifndef WBR_ROUTE_PIECE_H
#define WBR_ROUTE_PIECE_H

#include "route/space/outline.h"
#include "route/work.h"

enum { PIECE_POINTS = 8 };

typedef struct piece {
    vec2 centre;                  // a true point of it, so that a cluster can prove a collision
    double radius;                // of the disc about `centre` that holds it
    const vec2 *points;           // of a polygon, or NULL
    const struct piece *children; // of a cluster
    uint32_t count;               // of either
    uint32_t part;                // of the site; a cluster's is that of its centre
} piece;

typedef ARRAY(piece) piece_array;

// Appends a polygon, whose points it copies to the arena.
void wbr_piece_add(work *work, arena *arena, piece_array *pieces, const vec2 *points,
                   uint32_t count, uint32_t part);

// Gathers the pieces into one, in the arena, and empties the array. NULL when there are none.
const piece *wbr_piece_gather(work *work, arena *arena, piece_array *pieces);

#endif
