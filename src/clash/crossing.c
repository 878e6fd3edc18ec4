// Where two faces meet along a line, a section square to that line shows each body as a curve. The
// bodies pass through each other if the curves make an X: each can be followed both ways from the
// meeting until it is clear of the other body. A curve that comes out through a side of the other
// body, or back through the face that it went in by, has only clipped a corner or dipped in.
#include "clash/crossing.h"

#include "base/context.h"
#include "geom/triangle.h"

// The cosine of the greatest angle between the two faces of what counts as a wall.
#define LEAST_AGREEMENT 0.3

// In tolerances. What passes through a wall of over two is deep enough to be found by its depth.
#define THICKEST_WALL 2.5

// Faces that meet at a smaller angle are parallel.
#define LEAST_SLOPE 1e-4

enum { MOST_STRIDES = 256 };

typedef struct meeting {
    const body *bodies[2];
    double tolerance;
    crossing_scratch *scratch;
    wbr_error *error;
    vec3 at;
    plane section;
} meeting;

// The two ends of what the triangle has in the plane. False unless that is a segment.
static bool slice(const vec3 corners[3], plane blade, vec3 ends[2])
{
    double height[3];
    for (int i = 0; i < 3; i++) {
        height[i] = plane_height(blade, corners[i]);
        if (fabs(height[i]) < FLUSH / 10) height[i] = 0;
    }
    vec3 points[6];
    int count = 0;
    for (int i = 0, j = 2; i < 3; j = i++) {
        if (height[i] == 0) points[count++] = corners[i];
        if (height[i] * height[j] < 0)
            points[count++] = v3_lerp(corners[i], corners[j], height[i] / (height[i] - height[j]));
    }
    if (count != 2) return false;
    ends[0] = points[0];
    ends[1] = points[1];
    return true;
}

// Fills `at` and `section`. False if the faces are parallel, or meet at a point alone.
static bool find_section(meeting *m, const uint32_t faces[2])
{
    vec3 line =
        v3_cross(m->bodies[0]->facings[faces[0]].normal, m->bodies[1]->facings[faces[1]].normal);
    if (v3_length(line) < LEAST_SLOPE) return false;
    line = v3_unit(line);
    span shared = {-INFINITY, INFINITY};
    vec3 ends[2];
    for (int i = 0; i < 2; i++) {
        vec3 corners[3];
        face_corners(&m->bodies[i]->soup, faces[i], corners);
        if (!slice(corners, face_plane(m->bodies[!i], faces[!i]), ends)) return false;
        span own = plane_span((plane){line, 0}, ends, 2);
        shared = (span){max2(shared.low, own.low), min2(shared.high, own.high)};
    }
    if (shared.high - shared.low < 4 * FLUSH) return false;
    // Off the middle, where symmetry tends to put edges.
    m->section = (plane){line, shared.low + 0.4629 * (shared.high - shared.low)};
    m->at = v3_sub(ends[0], v3_scale(line, plane_height(m->section, ends[0])));
    return true;
}

static wbr_status faces_near(const meeting *m, int which, wbr_bounds box, double reach)
{
    box = bounds_grown(box, reach);
    return wbr_mesh_query_box(m->bodies[which]->surface, &box, &m->scratch->near[which], m->error);
}

static bool passes_by(const vec3 ends[2], vec3 point)
{
    vec3 along = v3_sub(ends[1], ends[0]);
    double length = v3_dot(along, along);
    double t = length > 0 ? clamp(v3_dot(v3_sub(point, ends[0]), along) / length, 0, 1) : 0;
    return v3_distance(v3_lerp(ends[0], ends[1], t), point) <= 2 * FLUSH;
}

// Sets `to` to the end of the stretch of the body's curve that leaves `from` most nearly along
// `heading`, and better than `least`. It is `from` if there is none.
static wbr_status stride(const meeting *m, int which, vec3 from, vec3 heading, double least,
                         vec3 *to)
{
    TRY(faces_near(m, which, (wbr_bounds){from, from}, 2 * FLUSH));
    const wbr_triangle_list *near = &m->scratch->near[which];
    *to = from;
    for (size_t i = 0; i < near->count; i++) {
        vec3 corners[3], ends[2];
        face_corners(&m->bodies[which]->soup, near->triangles[i], corners);
        if (!slice(corners, m->section, ends) || !passes_by(ends, from)) continue;
        for (int k = 0; k < 2; k++) {
            if (v3_distance(ends[k], from) <= 2 * FLUSH) continue;
            double agreement = v3_dot(v3_unit(v3_sub(ends[k], ends[!k])), heading);
            if (agreement <= least) continue;
            least = agreement;
            *to = ends[k];
        }
    }
    return WBR_OK;
}

// One body's curve, followed from the meeting to one side of the other's face.
typedef struct walk {
    int which;
    plane start; // the face that it sets out from; the front is its goal
    vec3 stretch[2];
    double walls; // how far ahead the last wall that it passed ends
    bool ended, clear;
} walk;

// Passes the other body's faces that are the far side of a thin wall, and ends at any other.
static wbr_status pass_walls(const meeting *m, walk *w)
{
    const body *other = m->bodies[!w->which];
    const vec3 start = w->stretch[0], end = w->stretch[1];
    TRY(faces_near(m, !w->which, bounds_with((wbr_bounds){start, start}, end), FLUSH));
    const wbr_triangle_list *near = &m->scratch->near[!w->which];
    double share = INFINITY;
    for (size_t i = 0; i < near->count; i++) {
        plane own = face_plane(other, near->triangles[i]);
        double from = plane_height(own, start), to = plane_height(own, end);
        if (fabs(from) <= 2 * FLUSH || (from * to > 0 && fabs(to) > 2 * FLUSH)) continue;
        double t = min2(from / (from - to), 1);
        vec3 corners[3], hit = v3_lerp(start, end, t);
        face_corners(&other->soup, near->triangles[i], corners);
        if (wbr_point_triangle_distance(hit, corners).distance > 3 * FLUSH) continue;

        // A curve that is in a thick wall, and yet nowhere deep, is running along its end.
        double agreement = v3_dot(own.normal, w->start.normal) * (from < 0 ? 1 : -1);
        double ahead = plane_height(w->start, hit);
        if (agreement > LEAST_AGREEMENT && ahead <= THICKEST_WALL * m->tolerance)
            w->walls = max2(w->walls, ahead);
        else
            share = min2(share, t);
    }
    w->ended = share <= 1;
    if (w->ended) w->stretch[1] = v3_lerp(start, end, share);
    return WBR_OK;
}

// Looks for a point of the stretch that is beyond the tolerance, out in front of the other body. A
// curve that gets away to the side instead has ended.
static wbr_status look_ahead(const meeting *m, walk *w)
{
    static const double shares[] = {1, 0.5, 0.75, 0.25, 0.125, 0.0625, 0.03, 0.01};
    for (size_t i = 0; i < COUNT_OF(shares) && !w->clear; i++) {
        vec3 point = v3_lerp(w->stretch[0], w->stretch[1], shares[i]);
        // A little less than the tolerance, since the other's surface may curve away.
        bool ahead = plane_height(w->start, point) - w->walls > 0.8 * m->tolerance;
        if (!ahead && i > 0) continue;
        wbr_mesh_point closest;
        TRY(wbr_mesh_closest(m->bodies[!w->which]->surface, point, m->tolerance, &closest,
                             m->error));
        w->ended |= closest.triangle == WBR_NONE;
        w->clear = ahead && closest.triangle == WBR_NONE;
    }
    return WBR_OK;
}

static wbr_status follow(const meeting *m, int which, vec3 forward, bool *clear)
{
    walk w = {.which = which, .start = plane_through(m->at, forward), .stretch = {m->at, m->at}};
    vec3 heading = forward;
    for (int i = 0; i < MOST_STRIDES && !w.ended; i++) {
        w.stretch[0] = w.stretch[1];
        TRY(stride(m, which, w.stretch[0], heading, i ? -0.999 : LEAST_SLOPE, &w.stretch[1]));
        if (v3_equal(w.stretch[0], w.stretch[1])) break;
        heading = v3_unit(v3_sub(w.stretch[1], w.stretch[0]));
        TRY(pass_walls(m, &w));
        TRY(look_ahead(m, &w));
    }
    *clear = w.clear;
    return WBR_OK;
}

// Whether the faces near the meeting still meet when the first body is moved.
static bool still_meet(const meeting *m, vec3 shift)
{
    const wbr_triangle_list *near = m->scratch->near;
    for (size_t i = 0; i < near[0].count; i++) {
        vec3 moved[3], fixed[3];
        face_corners(&m->bodies[0]->soup, near[0].triangles[i], moved);
        for (int k = 0; k < 3; k++) moved[k] = v3_add(moved[k], shift);
        for (size_t j = 0; j < near[1].count; j++) {
            face_corners(&m->bodies[1]->soup, near[1].triangles[j], fixed);
            if (bounds_overlap(triangle_bounds(moved), triangle_bounds(fixed)) &&
                wbr_triangles_meet(moved, fixed))
                return true;
        }
    }
    return false;
}

// The four arms of the X: each body's curve, to the front and the back of the other's face.
static vec3 arm_goal(const meeting *m, const uint32_t faces[2], int arm)
{
    int other = !(arm / 2);
    return v3_scale(m->bodies[other]->facings[faces[other]].normal, arm % 2 ? 1 : -1);
}

// Most meetings are contacts, where a face ends on the other and nothing goes on from it.
static wbr_status has_all_arms(const meeting *m, const uint32_t faces[2], bool *has)
{
    *has = true;
    for (int arm = 0; arm < 4 && *has; arm++) {
        vec3 corners[3], to, goal = arm_goal(m, faces, arm);
        face_corners(&m->bodies[arm / 2]->soup, faces[arm / 2], corners);
        if (plane_span(plane_through(m->at, goal), corners, 3).high > 2 * FLUSH) continue;
        TRY(stride(m, arm / 2, m->at, goal, LEAST_SLOPE, &to));
        *has = !v3_equal(to, m->at);
    }
    return WBR_OK;
}

static wbr_status is_crossing(const meeting *m, const uint32_t faces[2], bool *crossing)
{
    TRY(has_all_arms(m, faces, crossing));
    for (int arm = 0; arm < 4 && *crossing; arm++)
        TRY(follow(m, arm / 2, arm_goal(m, faces, arm), crossing));
    if (!*crossing) return WBR_OK;

    // Rims that overlap by less than the tolerance come apart along the line.
    for (int i = 0; i < 2; i++) TRY(faces_near(m, i, (wbr_bounds){m->at, m->at}, 2 * m->tolerance));
    *crossing = still_meet(m, v3_scale(m->section.normal, m->tolerance)) &&
                still_meet(m, v3_scale(m->section.normal, -m->tolerance));
    return WBR_OK;
}

wbr_status wbr_find_crossing(const body *a, const body *b, double tolerance,
                             crossing_scratch *scratch, bool *found, vec3 *at, wbr_error *error)
{
    meeting m = {.bodies = {a, b}, .tolerance = tolerance, .scratch = scratch, .error = error};
    TRY(wbr_mesh_pairs(a->surface, NULL, b->surface, NULL, &scratch->meetings, error));
    *found = false;
    for (size_t i = 0; i < scratch->meetings.count && !*found; i++) {
        if (i % 1024 == 1023) TRY(wbr_check_cancelled(a->soup.context, error));
        uint32_t faces[2] = {scratch->meetings.data[i].a, scratch->meetings.data[i].b};
        if (find_section(&m, faces)) TRY(is_crossing(&m, faces, found));
    }
    if (*found) *at = m.at;
    return WBR_OK;
}

void wbr_crossing_scratch_free(crossing_scratch *scratch)
{
    wbr_pairs_free(&scratch->meetings);
    for (int i = 0; i < 2; i++) wbr_triangle_list_free(&scratch->near[i]);
}
