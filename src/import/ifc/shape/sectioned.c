#include "import/ifc/shape/sectioned.h"

#include "import/ifc/shape/alignment.h"
#include "import/ifc/shape/placement.h"
#include "import/ifc/shape/spline.h"
#include "import/ifc/shape/sweep.h"

// How far along the curve each side of a corner is looked at.
static const double BESIDE = 1e-4;

typedef struct station {
    solid section;
    wbr_transform frame; // of the section, in the curve's own axes there
    double distance;
} station;

// A shape while it is being made.
typedef struct course {
    path spine;
    point_array points; // row by row
    double reach;       // of any section from the spine
    bool tangled;
} course;

static vec3 heading_at(const path *spine, double distance)
{
    return v3_unit(wbr_path_at(spine, distance).tangent);
}

// The axes of a section that looks along X, with its Y up.
static wbr_transform looking_along(const wbr_transform *axes)
{
    return transform_from_axes(transform_column(axes, 1), transform_column(axes, 2),
                               transform_column(axes, 0), transform_column(axes, 3));
}

// Those of an upright section, mitred if the curve has a corner there.
static wbr_transform upright_axes(const path *spine, double distance)
{
    wbr_transform axes = wbr_curve_axes(spine, distance);
    axes = looking_along(&axes);
    vec3 own = transform_column(&axes, 2), in = heading_at(spine, distance - BESIDE);
    vec3 out = heading_at(spine, distance + BESIDE);
    vec3 other = v3_dot(own, in) < v3_dot(own, out) ? in : out;
    return v3_dot(own, other) > 0.9999 || turns_back(own, other) ? axes
                                                                 : wbr_mitred(&axes, own, other);
}

// Without its section.
static station read_station(mesher *m, const entity *position, const path *spine, size_t index)
{
    station s = {0};
    wbr_transform placed, curve;
    if (position->kind == IFC_AXIS2PLACEMENTLINEAR) {
        s.distance = wbr_distance_along(m, need_child(m, position, 0));
        placed = wbr_linear_axes(m, position, spine);
        // Some exporters give directions in the curve's own axes, which shows where it turns away.
        curve = wbr_curve_axes(spine, s.distance);
        if (v3_dot(transform_column(&curve, 0), transform_column(&placed, 0)) < 0.5)
            placed = wbr_frame(transform_column(&placed, 3), transform_column(&curve, 2),
                               transform_column(&curve, 0));
        placed = looking_along(&placed);
        curve = looking_along(&curve);
    } else {
        placed = wbr_axes(m, position);
        s.distance = wbr_path_nearest(spine, transform_column(&placed, 3), index > 0);
        curve = upright_axes(spine, s.distance);
    }
    curve = transform_inverse(&curve);
    s.frame = transform_compose(&curve, &placed);
    return s;
}

// The ends of a span, and the curve's points between them.
static number_array stops_between(mesher *m, const path *spine, double from, double to)
{
    number_array stops = {0};
    APPEND(m, stops, from);
    for (size_t i = 0; i < spine->count; i++) {
        double distance = spine->data[to < from ? spine->count - 1 - i : i].parameter;
        if (distance > min2(from, to) + BESIDE && distance < max2(from, to) - BESIDE)
            APPEND(m, stops, distance);
    }
    APPEND(m, stops, to);
    return stops;
}

// Whether any point goes backwards on its way to the last row from the one before.
static bool folds(const mesher *m, const point_array *points, size_t width, vec3 ahead)
{
    for (size_t i = points->count - width; i < points->count; i++)
        if (v3_dot(v3_sub(points->data[i], points->data[i - width]), ahead) * m->scale <
            -m->deflection)
            return true;
    return false;
}

static bool agree(const wbr_transform *a, const wbr_transform *b, int axis, double cosine)
{
    return v3_dot(v3_unit(transform_column(a, axis)), v3_unit(transform_column(b, axis))) > cosine;
}

// Between two stations the section changes evenly, in the axes of the curve.
static void add_span(mesher *m, course *c, const station *ends)
{
    solid start = wbr_placed_section(m, &ends[0].section, &ends[0].frame);
    solid end = wbr_placed_section(m, &ends[1].section, &ends[1].frame);
    c->reach = max2(c->reach, max2(wbr_reach_of(&start), wbr_reach_of(&end)));
    double from = ends[0].distance, to = ends[1].distance;
    number_array stops = stops_between(m, &c->spine, from, to);
    wbr_transform last = upright_axes(&c->spine, from);
    for (size_t k = c->points.count > 0; k < stops.count; k++) {
        wbr_transform axes = upright_axes(&c->spine, stops.data[k]);
        double share = k + 1 == stops.count ? 1 : k ? (stops.data[k] - from) / (to - from) : 0;
        for (size_t i = 0; i < start.points.count; i++) {
            vec3 point = v3_lerp(start.points.data[i], end.points.data[i], share);
            APPEND(m, c->points, transform_point(&axes, point));
        }
        vec3 ahead = v3_unit(v3_sub(transform_column(&axes, 3), transform_column(&last, 3)));
        c->tangled |= k && folds(m, &c->points, start.points.count, ahead);
        // Upright axes turn over where the curve is vertical, and a section that turns in them
        // would shrink on the way round.
        c->tangled |= stops.count > 2 && !(agree(&axes, &last, 1, 0.3) &&
                                           agree(&ends[0].frame, &ends[1].frame, 0, 0.9));
        last = axes;
    }
}

static void check_course(mesher *m, const entity *e, const course *c)
{
    bool spine_in_doubt = m->rough && m->leeway > 0;
    if (c->tangled || spine_in_doubt)
        wbr_doubt(m, e, "has sections that cross or turn over along its curve", 2 * c->reach);
}

static step_list profiles_of(mesher *m, const entity *e, size_t index)
{
    step_list profiles = step_list_at(e, index);
    if (profiles.count < 2) wbr_give_up(m, e, "has fewer than two sections");
    return profiles;
}

static void end_solids(mesher *m, course *c, const solid *section, solid_array *solids)
{
    point_array points =
        wbr_untwisted(m, &c->points, section->points.count, wbr_next_corners(m, section));
    wbr_loft(m, section, &points, false, solids);
    c->points.count = 0;
}

void wbr_sectioned_solid(mesher *m, const entity *e, solid_array *solids)
{
    course c = {.spine = wbr_trace_by_distance(m, need_child(m, e, 0))};
    step_list profiles = profiles_of(m, e, 1), positions = step_list_at(e, 2);
    size_t count = profiles.count;
    station *stations = TAKE(m, station, count);
    for (size_t i = 0; i < count; i++) {
        stations[i] = read_station(m, wbr_need(m, e, step_item(positions, i)), &c.spine, i);
        stations[i].section = wbr_profile(m, wbr_need(m, e, &profiles.values[i]));
    }
    solid section = {0};
    for (size_t i = 0; i + 1 < count; i++) {
        station ends[] = {stations[i], stations[i + 1]};
        wbr_match_sections(m, e, &ends[0].section, &ends[1].section);
        // Where the sections' corners change, a new solid starts.
        size_t corners = ends[0].section.points.count;
        if (corners != section.points.count || corners != stations[i].section.points.count ||
            ends[0].section.ring_ends.count != section.ring_ends.count)
            end_solids(m, &c, &section, solids);
        section = ends[0].section;
        add_span(m, &c, ends);
    }
    end_solids(m, &c, &section, solids);
    check_course(m, e, &c);
}

void wbr_sectioned_surface(mesher *m, const entity *e, solid_array *solids)
{
    course c = {.spine = wbr_trace_by_distance(m, need_child(m, e, 0))};
    step_list profiles = profiles_of(m, e, 2), positions = step_list_at(e, 1);
    solid whole = {0};
    for (size_t i = 0; i + 1 < profiles.count; i++) {
        station ends[2];
        path curves[2];
        solid matched[2] = {0};
        for (size_t k = 0; k < 2; k++) {
            ends[k] = read_station(m, wbr_need(m, e, step_item(positions, i + k)), &c.spine, i + k);
            curves[k] = wbr_profile_curve(m, wbr_need(m, e, &profiles.values[i + k]));
        }
        wbr_match_paths(m, curves, matched);
        for (size_t k = 0; k < 2; k++) {
            add_section_corner(m, &matched[k], curves[k].data[curves[k].count - 1].at);
            ends[k].section = matched[k];
        }
        c.points.count = 0;
        add_span(m, &c, ends);
        size_t width = matched[0].points.count;
        solid span = wbr_sheet(m, wbr_untwisted(m, &c.points, width, NULL), width);
        wbr_append_solid(m, &whole, &span);
    }
    APPEND(m, *solids, whole);
    check_course(m, e, &c);
}
