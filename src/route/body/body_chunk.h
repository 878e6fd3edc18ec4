// Carving a load's mesh into chunks that are each nearly an upright convex prism.
#ifndef WBR_ROUTE_BODY_CHUNK_H
#define WBR_ROUTE_BODY_CHUNK_H

#include "route/body/body.h"
#include "route/body/body_hull.h"

#include <wideberth/mesh.h>

// A triangle of the mesh, or part of one.
typedef struct shard {
    vec3 corners[3];
} shard;

typedef ARRAY(shard) shard_array;

typedef struct column {
    hull plan; // with no corners, there is no column
    double bottom, top;
} column;

// Level or upright: the points where dot(normal, p) is `offset`.
typedef struct cut {
    vec3 normal;
    double offset;
} cut;

// All of the load that lies in some convex part of space.
typedef struct chunk {
    shard_array shards;
    column outer;     // holds it
    column inner;     // within it
    column traces[2]; // within its surface, for where `inner` says little
    bool exact;       // `outer` is within it too
    double error;     // about how far `outer` stands outside it
    bool simple;      // a few more cuts would make it exact
    bool can_cut;
    cut next; // the cut that promises most
} chunk;

typedef struct carver {
    work *work;
    body_detail detail;
    wbr_mesh *mesh; // in the load's frame
    ARRAY(chunk) chunks;
    ARRAY(vec2) points; // scratch
} carver;

// Starts from one chunk with all the shards, which it takes over, and cuts the worst until the
// detail is reached.
void wbr_carve(carver *carver, shard_array *shards);
void wbr_carver_free(carver *carver);

// Fills in a chunk from its shards. `cell`, or NULL for the whole load, is the part of space.
void wbr_chunk_measure(carver *carver, const column *cell, chunk *chunk);

// Whether a point is in the load's solid. A mesh that is open anywhere but below has air in it.
bool wbr_carver_holds(carver *carver, vec3 point);

static inline vec3 shard_normal(const shard *shard) // as long as twice the area
{
    const vec3 *corners = shard->corners;
    return v3_cross(v3_sub(corners[1], corners[0]), v3_sub(corners[2], corners[0]));
}

static inline vec3 shard_middle(const shard *shard)
{
    return v3_lerp(shard->corners[0], v3_lerp(shard->corners[1], shard->corners[2], 0.5), 2.0 / 3);
}

static inline double shard_bottom(const shard *shard)
{
    return min2(min2(shard->corners[0].z, shard->corners[1].z), shard->corners[2].z);
}

static inline double shard_top(const shard *shard)
{
    return max2(max2(shard->corners[0].z, shard->corners[1].z), shard->corners[2].z);
}

#endif
