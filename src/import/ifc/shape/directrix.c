#include "import/ifc/shape/directrix.h"

#include "import/ifc/shape/alignment.h"
#include "import/ifc/shape/placement.h"
#include "import/ifc/shape/surface.h"
#include "import/ifc/shape/sweep.h"

// Exporters end a curve's parameters at 1 or at its length, and mean all of it. They agree on no
// way to count along a curve of several segments, or along one that is trimmed already.
static bool means_whole(const mesher *m, const entity *curve, const path *whole, double start,
                        double end)
{
    bool spline =
        curve->kind >= IFC_BSPLINECURVEWITHKNOTS && curve->kind <= IFC_RATIONALBEZIERCURVE;
    if (curve->kind != IFC_POLYLINE && !spline) return true;
    if (isfinite(end) && end > whole->data[whole->count - 1].parameter + 1e-6) return true;
    if (start > 0) return false;
    if (end == 1) return true;
    double length = 0;
    for (size_t i = 1; i < whole->count; i++)
        length += v3_distance(whole->data[i - 1].at, whole->data[i].at);
    return fabs(end * m->units.length - length) <= 1e-3 * length;
}

static path directrix_of(mesher *m, const entity *e, size_t curve_at, size_t start_at)
{
    const entity *curve = need_child(m, e, curve_at);
    const step_value *first = step_at(e, start_at), *last = step_at(e, start_at + 1);
    curve_trim from = {.parameter = step_as_number(first, -INFINITY)};
    curve_trim to = {.parameter = step_as_number(last, INFINITY)};
    bool trimmed = fabs(from.parameter) < 1e18 && fabs(to.parameter) < 1e18;
    path p;
    if (wbr_is_length(m, first) || wbr_is_length(m, last) || wbr_is_alignment(m, curve)) {
        p = wbr_trace_by_distance(m, curve);
        from.parameter *= m->units.length;
        to.parameter *= m->units.length;
        p = wbr_path_part(m, &p, from, to, true);
    } else if (trimmed && curve->kind >= IFC_LINE && curve->kind <= IFC_ELLIPSE) {
        p = wbr_trace_part(m, curve, from, to, true);
    } else {
        p = wbr_trace(m, curve);
        if (from.parameter < to.parameter &&
            !means_whole(m, curve, &p, from.parameter, to.parameter))
            p = wbr_path_part(m, &p, from, to, true);
    }
    return wbr_distinct_points(m, &p);
}

// Turns a vector by the least rotation that takes one unit direction to another.
static vec3 carried(vec3 vector, vec3 from, vec3 to)
{
    vec3 sum = v3_add(from, to);
    double square = v3_dot(sum, sum);
    return square < 1e-12 ? vector : v3_sub(vector, v3_scale(sum, 2 * v3_dot(vector, to) / square));
}

// At a corner the section is mitred: it is projected along the way in on to the plane between the
// two directions. A turn too sharp for that, whose mitre would be a long spike, is cut square.
static void add_corner(mesher *m, point_array *points, const solid *section, vec3 at, vec3 x,
                       vec3 in, vec3 out)
{
    wbr_transform frame = wbr_frame(at, in, x);
    vec3 normal = v3_unit(v3_add(in, out));
    if (v3_dot(normal, in) < 0.1) {
        wbr_add_station(m, points, section, &frame);
        frame = wbr_frame(at, out, carried(transform_column(&frame, 0), in, out));
    } else {
        vec3 axes[2];
        for (int k = 0; k < 2; k++) {
            axes[k] = transform_column(&frame, k);
            axes[k] = v3_sub(axes[k], v3_scale(in, v3_dot(axes[k], normal) / v3_dot(in, normal)));
        }
        frame = transform_from_axes(axes[0], axes[1], normal, at);
    }
    wbr_add_station(m, points, section, &frame);
}

// `uprights` gives the section's X at each point; without it the section twists as little as it
// can.
static void sweep_along(mesher *m, const solid *section, const path *p, const vec3 *uprights,
                        solid_array *solids)
{
    if (p->count < 2) return;
    bool loop = wbr_path_is_closed(p);
    point_array points = {0};
    vec3 x = {0, 0, 1}, heading = {0, 0, 0};
    for (size_t i = 0; i + loop < p->count; i++) {
        vec3 in, out, tangent = p->data[i].tangent;
        wbr_path_directions(p, i, &in, &out);
        if (v3_dot(tangent, in) > 0.9 && v3_dot(tangent, out) > 0.9) in = out = tangent;
        if (i) x = carried(x, heading, in);
        if (uprights && v3_length(v3_cross(uprights[i], in)) > 1e-6) x = uprights[i];
        wbr_transform frame = wbr_frame(p->data[i].at, in, x);
        add_corner(m, &points, section, p->data[i].at, x, in, out);
        x = carried(transform_column(&frame, 0), in, out);
        heading = out;
    }
    wbr_loft(m, section, &points, loop, solids);
}

static path rounded(mesher *m, const path *p, double radius)
{
    bool loop = wbr_path_is_closed(p);
    size_t last = p->count - 1;
    path round = {0};
    if (!loop) APPEND(m, round, p->data[0]);
    for (size_t i = 1; i < last + loop; i++) {
        vec3 corners[] = {p->data[i - 1].at, p->data[i].at, p->data[i < last ? i + 1 : 1].at};
        double room[] = {v3_distance(corners[0], corners[1]) / (i == 1 && !loop ? 1 : 2),
                         v3_distance(corners[1], corners[2]) / (i + 1 == last && !loop ? 1 : 2)};
        wbr_add_fillet(m, &round, corners, radius, room);
    }
    path_point end = loop ? round.data[0] : p->data[last];
    APPEND(m, round, end);
    return wbr_distinct_points(m, &round);
}

void wbr_swept_disk(mesher *m, const entity *e, solid_array *solids)
{
    if (need_length(m, e, 1) == 0) return;
    double radius = wbr_need_size(m, e, 1), bore = optional_length(m, e, 2, 0);
    size_t segments = wbr_arc_segments(m, radius, 2 * PI);
    solid section = {0};
    wbr_add_ellipse_ring(m, &section, (vec2){radius, radius}, segments, false);
    if (bore > SAME_POINT && bore < radius)
        wbr_add_ellipse_ring(m, &section, (vec2){bore, bore}, segments, true);
    wbr_end_face(m, &section);
    m->reach = radius;
    path p = directrix_of(m, e, 0, 3);
    if (step_has(e, 5) && p.count > 2) p = rounded(m, &p, need_length(m, e, 5));
    m->reach = 0;
    sweep_along(m, &section, &p, NULL, solids);
}

static double reach_of(const solid *section)
{
    double reach = 0;
    for (size_t i = 0; i < section->points.count; i++)
        reach = max2(reach, v3_length(section->points.data[i]));
    return reach;
}

static const vec3 *uprights_of(mesher *m, const entity *e, const path *p)
{
    vec3 *uprights = TAKE(m, vec3, p->count), fixed;
    const entity *guide = need_child(m, e, 5);
    if (guide->kind == IFC_DIRECTION || guide->kind == IFC_PLANE) {
        wbr_transform plane =
            guide->kind == IFC_PLANE ? wbr_axes_at(m, guide, 0) : transform_identity();
        fixed = transform_column(&plane, 2);
        if (guide->kind == IFC_DIRECTION) fixed = wbr_direction_at(m, e, 5, fixed);
        for (size_t i = 0; i < p->count; i++) uprights[i] = fixed;
        return uprights;
    }
    point_array reach = {0};
    for (size_t i = 0; i < p->count; i++) APPEND(m, reach, p->data[i].at);
    surface s = wbr_read_surface(m, guide, &reach);
    for (size_t i = 0; i < p->count; i++) {
        // At a corner it is the surface on the way in that counts.
        vec3 at = v3_lerp(p->data[i].at,
                          p->data[i                       ? i - 1
                                  : wbr_path_is_closed(p) ? p->count - 2
                                                          : 1]
                              .at,
                          0.01);
        uprights[i] = wbr_surface_normal(&s, wbr_surface_find(&s, at, NULL));
    }
    return uprights;
}

void wbr_swept_area(mesher *m, const entity *e, solid_array *solids)
{
    solid section = wbr_profile(m, need_child(m, e, 0));
    m->reach = reach_of(&section);
    path p = directrix_of(m, e, 2, 3);
    m->reach = 0;
    size_t first = solids->count;
    if (p.count > 1) sweep_along(m, &section, &p, uprights_of(m, e, &p), solids);
    wbr_place_solids(m, e, 1, solids, first);
}

static solid blended(mesher *m, const solid *a, const solid *b, double t)
{
    solid section = *a;
    section.points = (point_array){0};
    for (size_t i = 0; i < a->points.count; i++)
        APPEND(m, section.points, v3_lerp(a->points.data[i], b->points.data[i], t));
    return section;
}

typedef struct station {
    solid section;
    wbr_transform frame; // of the section, in the curve's own axes there
    double distance;
} station;

static station read_station(mesher *m, const entity *e, const path *spine, size_t index)
{
    station s = {.section = wbr_profile(m, wbr_need(m, e, step_item(step_list_at(e, 1), index)))};
    const entity *position = wbr_need(m, e, step_item(step_list_at(e, 2), index));
    wbr_transform placed;
    if (position->kind == IFC_AXIS2PLACEMENTLINEAR) {
        s.distance = wbr_distance_along(m, need_child(m, position, 0));
        placed = wbr_linear_axes(m, position, spine);
        // Some exporters give directions in the curve's own axes, which shows where it turns away.
        wbr_transform own = wbr_curve_axes(spine, s.distance);
        if (v3_dot(transform_column(&own, 0), transform_column(&placed, 0)) < 0.5)
            placed = wbr_frame(transform_column(&placed, 3), transform_column(&own, 2),
                               transform_column(&own, 0));
        // The section looks along the curve, with its Y up.
        placed = transform_from_axes(transform_column(&placed, 1), transform_column(&placed, 2),
                                     transform_column(&placed, 0), transform_column(&placed, 3));
    } else {
        placed = wbr_axes(m, position);
        s.distance = wbr_path_nearest(spine, transform_column(&placed, 3), index > 0);
    }
    wbr_transform curve = wbr_curve_axes(spine, s.distance);
    curve = transform_inverse(&curve);
    s.frame = transform_compose(&curve, &placed);
    return s;
}

// Between two stations the section changes evenly, in the axes of the curve.
static void add_span(mesher *m, const path *spine, const station *ends, point_array *points)
{
    solid local[2] = {ends[0].section, ends[1].section};
    for (int k = 0; k < 2; k++) {
        local[k].points = (point_array){0};
        wbr_add_station(m, &local[k].points, &ends[k].section, &ends[k].frame);
    }
    double from = ends[0].distance, to = ends[1].distance;
    for (size_t i = points->count ? 1 : 0; i < spine->count + 2; i++) {
        bool inner = i > 0 && i <= spine->count;
        double distance = inner ? spine->data[to < from ? spine->count - i : i - 1].parameter
                          : i   ? to
                                : from;
        if (inner && !(distance > min2(from, to) + 1e-4 && distance < max2(from, to) - 1e-4))
            continue;
        solid section =
            blended(m, &local[0], &local[1], inner ? (distance - from) / (to - from) : i > 0);
        wbr_transform frame = wbr_curve_axes(spine, distance);
        wbr_add_station(m, points, &section, &frame);
    }
}

void wbr_sectioned_solid(mesher *m, const entity *e, solid_array *solids)
{
    path spine = wbr_trace_by_distance(m, need_child(m, e, 0));
    size_t count = step_list_at(e, 1).count;
    if (count < 2) wbr_give_up(m, e, "has fewer than two sections");
    station *stations = TAKE(m, station, count);
    for (size_t i = 0; i < count; i++) stations[i] = read_station(m, e, &spine, i);
    point_array points = {0};
    solid section = {0};
    for (size_t i = 0; i + 1 < count; i++) {
        station ends[] = {stations[i], stations[i + 1]};
        wbr_match_sections(m, e, &ends[0].section, &ends[1].section);
        // Where the sections' corners change, a new solid starts.
        size_t corners = ends[0].section.points.count;
        if (corners != section.points.count || corners != stations[i].section.points.count ||
            ends[0].section.ring_ends.count != section.ring_ends.count) {
            wbr_loft(m, &section, &points, false, solids);
            points.count = 0;
        }
        section = ends[0].section;
        add_span(m, &spine, ends, &points);
    }
    wbr_loft(m, &section, &points, false, solids);
}
