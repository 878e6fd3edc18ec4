// Questions about one body, with the memory that answering them takes. For one thread at a time.
//
// Depth is measured to the body's skin: the parts of its faces that are not buried where its solids
// touch or overlap. Few faces are ever asked about, so the skin is worked out as they are.
#ifndef WBR_CLASH_PROBE_H
#define WBR_CLASH_PROBE_H

#include "base/map.h"
#include "clash/body.h"

typedef struct triangle {
    vec3 corners[3];
} triangle;

// What has been worked out about a face.
typedef struct face_note {
    uint32_t first, count; // its skin, in `pieces`
    bool whole;            // none of it is buried
    bool sided;            // `side` is known
    int side;              // 1 or -1 if all of the body is in front of it or behind it, else 0
} face_note;

enum { SHARD_CORNERS = 12 };

// A convex piece of a face, in the face's own plane.
typedef struct shard {
    vec2 corners[SHARD_CORNERS];
    uint32_t count;
} shard;

typedef struct shard_box {
    vec2 min, max;
} shard_box;

typedef struct ray_tally {
    int winding;
    bool asked;
} ray_tally;

// Start from `{.context = context}`.
typedef struct body_probe {
    const wbr_context *context;
    const body *body;
    const wbr_item *item; // the body's, which outlives it
    index_map note_of;    // by face
    ARRAY(face_note) notes;
    ARRAY(triangle) pieces;
    ARRAY(shard) shards;
    ARRAY(shard_box) shard_boxes;
    ARRAY(const lump *) close; // to the face that is being broken
    ARRAY(ray_tally) tallies;  // by solid; all 0 between questions
    ARRAY(double) distances;
    wbr_triangle_list above, blades, near;
} body_probe;

typedef struct skin_point {
    double distance; // INFINITY if none was found
    vec3 point;
    triangle piece;
    uint32_t face;
} skin_point;

// Turns the probe to a body, and forgets the last.
wbr_status wbr_probe_aim(body_probe *p, const body *one, wbr_error *error);
void wbr_probe_free(body_probe *p);

#define ANY_SOLID NULL

// Whether that solid of the body holds the point. On a face, either answer may come.
wbr_status wbr_probe_holds(body_probe *p, const lump *which, vec3 point, bool *holds,
                           wbr_error *error);

// The same for any of several solids.
wbr_status wbr_probe_any_holds(body_probe *p, const lump *const *solids, size_t count, vec3 point,
                               bool *holds, wbr_error *error);

// The note lasts until the next question about the skin.
wbr_status wbr_probe_skin_of(body_probe *p, uint32_t index, face_note **note, wbr_error *error);

// A piece of skin that is near the point, if one is quick to find within `limit`.
wbr_status wbr_probe_near(body_probe *p, vec3 point, double limit, skin_point *near,
                          wbr_error *error);

wbr_status wbr_probe_nearest(body_probe *p, vec3 point, skin_point *nearest, wbr_error *error);

// Sets `side` as in face_note.
wbr_status wbr_probe_side(body_probe *p, uint32_t index, int *side, wbr_error *error);

#endif
