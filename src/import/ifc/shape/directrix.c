#include "import/ifc/shape/directrix.h"

#include "import/ifc/shape/alignment.h"
#include "import/ifc/shape/carry.h"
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
    wbr_sweep_along(m, &section, &p, NULL, solids);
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
        size_t before = i ? i - 1 : wbr_path_is_closed(p) ? p->count - 2 : 1;
        vec3 at = v3_lerp(p->data[i].at, p->data[before].at, 0.01);
        uprights[i] = wbr_surface_normal(&s, wbr_surface_find(&s, at, NULL));
    }
    return uprights;
}

void wbr_swept_area(mesher *m, const entity *e, solid_array *solids)
{
    solid section = wbr_profile(m, need_child(m, e, 0));
    m->reach = wbr_reach_of(&section);
    path p = directrix_of(m, e, 2, 3);
    m->reach = 0;
    size_t first = solids->count;
    if (p.count > 1) wbr_sweep_along(m, &section, &p, uprights_of(m, e, &p), solids);
    wbr_place_solids(m, e, 1, solids, first);
}
