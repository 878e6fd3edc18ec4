// The part of a face that is not buried. A point of it is buried when the body holds the points
// just in front of it and just behind it. That can change only where another face passes at that
// height, so the face is broken along those lines and each shard is tested once.
#include "clash/probe.h"

#include "geom/triangle.h"

// Solids of one element that are closer than this are joined.
#define JOINT (10 * FLUSH)

typedef struct face_frame {
    vec3 origin, u, v, normal;
} face_frame;

static vec2 to_plane(const face_frame *frame, vec3 point)
{
    vec3 offset = v3_sub(point, frame->origin);
    return (vec2){v3_dot(offset, frame->u), v3_dot(offset, frame->v)};
}

static vec3 from_plane(const face_frame *frame, vec2 point)
{
    return v3_add(frame->origin, v3_add(v3_scale(frame->u, point.x), v3_scale(frame->v, point.y)));
}

// Where the triangle passes through the plane at `height` above the face. False if it does not.
static bool trace_of(const face_frame *frame, double height, const vec3 corners[3],
                     const double heights[3], vec2 ends[2])
{
    double above[3] = {heights[0] - height, heights[1] - height, heights[2] - height};
    int count = 0;
    for (int i = 0, j = 2; i < 3; j = i++)
        if ((above[i] < 0) != (above[j] < 0) && count < 2)
            ends[count++] =
                to_plane(frame, v3_lerp(corners[i], corners[j], above[i] / (above[i] - above[j])));
    return count == 2 && v2_distance(ends[0], ends[1]) > FLUSH / 100;
}

// Breaks the shard along the line if the stretch of it from 0 to `length` runs through it.
static bool break_shard(const shard *whole, vec2 from, vec2 along, double length, shard parts[2])
{
    double left[SHARD_CORNERS];
    span across = {INFINITY, -INFINITY}, cut = across;
    for (uint32_t i = 0; i < whole->count; i++) {
        left[i] = v2_cross(along, v2_sub(whole->corners[i], from));
        across = (span){min2(across.low, left[i]), max2(across.high, left[i])};
    }
    if (across.low > -FLUSH || across.high < FLUSH) return false;

    parts[0].count = parts[1].count = 0;
    int crossings = 0;
    for (uint32_t i = 0, j = whole->count - 1; i < whole->count; j = i++) {
        if ((left[i] < 0) != (left[j] < 0) && crossings++ < 2) {
            vec2 p = v2_lerp(whole->corners[j], whole->corners[i], left[j] / (left[j] - left[i]));
            double t = v2_dot(along, v2_sub(p, from));
            cut = (span){min2(cut.low, t), max2(cut.high, t)};
            for (int k = 0; k < 2; k++) parts[k].corners[parts[k].count++] = p;
        }
        shard *part = &parts[left[i] < 0];
        part->corners[part->count++] = whole->corners[i];
    }
    return cut.high > 0 && cut.low < length;
}

static shard_box box_of(const vec2 *points, uint32_t count)
{
    shard_box box = {points[0], points[0]};
    for (uint32_t i = 1; i < count; i++)
        box = (shard_box){{min2(box.min.x, points[i].x), min2(box.min.y, points[i].y)},
                          {max2(box.max.x, points[i].x), max2(box.max.y, points[i].y)}};
    return box;
}

static bool are_apart(shard_box a, shard_box b)
{
    return max2(max2(a.min.x - b.max.x, b.min.x - a.max.x),
                max2(a.min.y - b.max.y, b.min.y - a.max.y)) > FLUSH;
}

// Replaces a shard, or adds one at the end.
static wbr_status put_shard(body_probe *p, size_t index, const shard *one, wbr_error *error)
{
    if (index == p->shards.count) {
        TRY(ARRAY_RESIZE(p->context, p->shard_boxes, index + 1, error));
        TRY(ARRAY_RESIZE(p->context, p->shards, index + 1, error));
    }
    p->shards.data[index] = *one;
    p->shard_boxes.data[index] = box_of(one->corners, one->count);
    return WBR_OK;
}

// A break adds at most one corner, so a full shard is first halved along a diagonal.
static wbr_status make_room(body_probe *p, size_t index, wbr_error *error)
{
    shard *full = &p->shards.data[index];
    if (full->count < SHARD_CORNERS) return WBR_OK;
    shard half = {.corners = {full->corners[0]}, .count = 1};
    for (uint32_t i = SHARD_CORNERS / 2; i < SHARD_CORNERS; i++)
        half.corners[half.count++] = full->corners[i];
    full->count = SHARD_CORNERS / 2 + 1;
    return put_shard(p, p->shards.count, &half, error);
}

static wbr_status break_shards(body_probe *p, const vec2 ends[2], wbr_error *error)
{
    double length = v2_distance(ends[0], ends[1]);
    vec2 along = v2_scale(v2_sub(ends[1], ends[0]), 1 / length);
    shard_box reach = box_of(ends, 2);
    for (size_t i = 0, count = p->shards.count; i < count; i++) {
        shard parts[2];
        if (are_apart(reach, p->shard_boxes.data[i]) ||
            !break_shard(&p->shards.data[i], ends[0], along, length, parts))
            continue;
        TRY(put_shard(p, i, &parts[0], error));
        TRY(put_shard(p, p->shards.count, &parts[1], error));
        TRY(make_room(p, p->shards.count - 1, error));
        TRY(make_room(p, i, error));
    }
    return WBR_OK;
}

// Whether the blade is wholly over, under or beside the face. Sets its corners' heights above it.
static bool misses(const face_frame *frame, shard_box outline, const vec3 blade[3],
                   double heights[3])
{
    for (int i = 0; i < 3; i++) heights[i] = v3_dot(v3_sub(blade[i], frame->origin), frame->normal);
    if (min2(min2(heights[0], heights[1]), heights[2]) > JOINT ||
        max2(max2(heights[0], heights[1]), heights[2]) < -JOINT)
        return true;
    vec2 flat[3] = {to_plane(frame, blade[0]), to_plane(frame, blade[1]),
                    to_plane(frame, blade[2])};
    return are_apart(outline, box_of(flat, 3));
}

static wbr_status break_face(body_probe *p, uint32_t index, const face_frame *frame,
                             const vec3 corners[3], wbr_error *error)
{
    const soup *all = &p->body->soup;
    shard whole = {.count = 3};
    for (int i = 0; i < 3; i++) whole.corners[i] = to_plane(frame, corners[i]);
    p->shards.count = 0;
    TRY(put_shard(p, 0, &whole, error));

    shard_box outline = p->shard_boxes.data[0];
    wbr_bounds box = bounds_grown(triangle_bounds(corners), JOINT);
    TRY(wbr_mesh_query_box(p->body->mesh, &box, &p->blades, error));
    uint32_t owner = all->faces.data[index].solid;
    for (size_t i = 0; i < p->blades.count; i++) {
        uint32_t other = p->blades.triangles[i];
        if (!face_is_wall(p->body, other)) continue;
        if (all->faces.data[other].solid == owner && !all->solids.data[owner].tangled) continue;
        vec3 blade[3];
        face_corners(all, other, blade);
        double heights[3];
        if (misses(frame, outline, blade, heights)) continue;
        for (int side = -1; side <= 1; side += 2) {
            vec2 ends[2];
            if (trace_of(frame, side * JOINT, blade, heights, ends))
                TRY(break_shards(p, ends, error));
        }
    }
    return WBR_OK;
}

// A ray through a few solids is shorter than one through all. A body of too many lists none.
static wbr_status list_close_solids(body_probe *p, const vec3 corners[3], wbr_error *error)
{
    enum { MOST_SOLIDS = 2048 };
    const body *one = p->body;
    p->close.count = 0;
    wbr_bounds box = bounds_grown(triangle_bounds(corners), 2 * JOINT);
    for (size_t i = 0; i < one->lumps.count && one->lumps.count <= MOST_SOLIDS; i++)
        if (bounds_overlap(one->lumps.data[i].bounds, box))
            TRY(ARRAY_PUSH(p->context, p->close, &one->lumps.data[i], error));
    return WBR_OK;
}

static wbr_status is_held(body_probe *p, vec3 point, bool *held, wbr_error *error)
{
    if (!p->close.count) return wbr_probe_holds(p, ANY_SOLID, point, held, error);
    return wbr_probe_any_holds(p, p->close.data, p->close.count, point, held, error);
}

static wbr_status is_buried(body_probe *p, const face_frame *frame, const shard *one, bool *buried,
                            wbr_error *error)
{
    vec2 sum = {0, 0};
    for (uint32_t i = 0; i < one->count; i++) sum = v2_add(sum, one->corners[i]);
    vec3 middle = from_plane(frame, v2_scale(sum, 1.0 / one->count));
    vec3 step = v3_scale(frame->normal, JOINT);
    TRY(is_held(p, v3_add(middle, step), buried, error));
    return *buried ? is_held(p, v3_sub(middle, step), buried, error) : WBR_OK;
}

// Adds the shards that are in the open to `pieces`, and tells whether all are.
static wbr_status add_open_shards(body_probe *p, uint32_t index, const vec3 corners[3], bool *whole,
                                  wbr_error *error)
{
    face_frame frame = {.origin = corners[0], .normal = p->body->facings[index].normal};
    frame.u = v3_unit(v3_sub(corners[1], corners[0]));
    frame.v = v3_cross(frame.normal, frame.u);
    TRY(break_face(p, index, &frame, corners, error));
    TRY(list_close_solids(p, corners, error));
    for (size_t i = 0; i < p->shards.count; i++) {
        const shard *one = &p->shards.data[i];
        bool buried;
        TRY(is_buried(p, &frame, one, &buried, error));
        *whole &= !buried;
        for (uint32_t k = 2; !buried && k < one->count; k++) {
            triangle piece = {{from_plane(&frame, one->corners[0]),
                               from_plane(&frame, one->corners[k - 1]),
                               from_plane(&frame, one->corners[k])}};
            TRY(ARRAY_PUSH(p->context, p->pieces, piece, error));
        }
    }
    return WBR_OK;
}

static wbr_status add_note(body_probe *p, uint32_t index, wbr_error *error)
{
    face_note note = {.first = (uint32_t)p->pieces.count, .whole = face_is_wall(p->body, index)};
    triangle own;
    face_corners(&p->body->soup, index, own.corners);
    if (note.whole && p->body->may_bury)
        TRY(add_open_shards(p, index, own.corners, &note.whole, error));
    if (note.whole) {
        p->pieces.count = note.first;
        TRY(ARRAY_PUSH(p->context, p->pieces, own, error));
    }
    note.count = (uint32_t)p->pieces.count - note.first;
    TRY(ARRAY_PUSH(p->context, p->notes, note, error));
    return wbr_map_put(p->context, &p->note_of, index, (uint32_t)p->notes.count - 1, error);
}

wbr_status wbr_probe_skin_of(body_probe *p, uint32_t index, face_note **note, wbr_error *error)
{
    uint32_t noted = map_get(&p->note_of, index);
    if (noted == WBR_NONE) {
        noted = (uint32_t)p->notes.count;
        TRY(add_note(p, index, error));
    }
    *note = &p->notes.data[noted];
    return WBR_OK;
}
