#include "import/ifc/shape/alignment.h"

#include "import/ifc/shape/placement.h"

enum { SPIRAL_TERMS = 8, SUBSTEPS = 8, CURVATURE_SAMPLES = 16 };

static const vec3 UP = {0, 0, 1};

// The parent of a segment, by the heading at each distance along it. Points come by integration.
typedef struct parent_curve {
    double terms[SPIRAL_TERMS];  // the heading is the sum of terms[n] s^(n + 1) / (n + 1)
    double cosine, sine, length; // curvature that waves over the segment's length
} parent_curve;

bool wbr_is_alignment(const mesher *m, const entity *curve)
{
    if (curve->kind >= IFC_GRADIENTCURVE && curve->kind <= IFC_OFFSETCURVEBYDISTANCES) return true;
    return curve->kind == IFC_COMPOSITECURVE &&
           step_follow(m->file, step_item(step_list_at(curve, 0), 0))->kind == IFC_CURVESEGMENT;
}

static bool has_type(const mesher *m, const step_value *value, const char *type)
{
    return step_tag_of(value) == STEP_TYPED &&
           wbr_step_is(m->file, step_contents(value).values, type);
}

bool wbr_is_length(const mesher *m, const step_value *measure)
{
    return has_type(m, measure, "IFCLENGTHMEASURE") ||
           has_type(m, measure, "IFCNONNEGATIVELENGTHMEASURE");
}

static double heading_at(const parent_curve *c, double s)
{
    double heading = 0;
    for (int n = SPIRAL_TERMS; n-- > 0;) heading = (heading + c->terms[n] / (n + 1)) * s;
    double phase = PI * s / c->length;
    return heading + c->length / PI * (c->cosine * sin(phase) - c->sine * cos(2 * phase) / 2);
}

// A spiral's term of degree n is a length A, and stands for a curvature of s^n / A^(n + 1).
static double spiral_term(mesher *m, const entity *e, size_t index, int degree)
{
    double size = optional_length(m, e, index, 0);
    return fabs(size) > SAME_POINT ? copysign(pow(fabs(size), -(degree + 1)), size) : 0;
}

static parent_curve read_parent(mesher *m, const entity *e, double length)
{
    parent_curve c = {.length = fabs(length)};
    int degree = -1;
    size_t first = 1;
    switch (e->kind) {
    case IFC_LINE: break;
    case IFC_CIRCLE: degree = 0; break;
    case IFC_CLOTHOID: c.terms[1] = spiral_term(m, e, 1, 1); break;
    case IFC_COSINESPIRAL: c.cosine = spiral_term(m, e, first++, 0), degree = 0; break;
    case IFC_SINESPIRAL: c.sine = spiral_term(m, e, first++, 0), degree = 1; break;
    case IFC_SECONDORDERPOLYNOMIALSPIRAL: degree = 2; break;
    case IFC_THIRDORDERPOLYNOMIALSPIRAL: degree = 3; break;
    case IFC_SEVENTHORDERPOLYNOMIALSPIRAL: degree = 7; break;
    default: wbr_unsupported(m, e);
    }
    for (; degree >= 0; degree--) c.terms[degree] = spiral_term(m, e, first++, degree);
    return c;
}

static size_t steps_for(const mesher *m, double length, double curvature)
{
    if (!(curvature > 1e-12)) return 1;
    return wbr_arc_segments(m, 1 / curvature, fabs(length) * curvature);
}

// From the origin along X.
static path trace_spiral(mesher *m, const parent_curve *c, double start, double length)
{
    double curvature = 0, sample = length / CURVATURE_SAMPLES, first = heading_at(c, start);
    for (int i = 0; i < CURVATURE_SAMPLES; i++) {
        double turn = heading_at(c, start + (i + 1) * sample) - heading_at(c, start + i * sample);
        curvature = max2(curvature, fabs(turn / sample));
    }
    size_t steps = steps_for(m, length, curvature);
    double step = length / (double)steps;
    path p = {0};
    vec3 at = {0, 0, 0};
    for (size_t i = 0; i <= steps; i++) {
        double s = start + step * (double)i, heading = heading_at(c, s) - first;
        APPEND(m, p,
               (path_point){.at = at,
                            .tangent = {cos(heading), sin(heading), 0},
                            .parameter = fabs(s - start)});
        for (int k = 0; k <= SUBSTEPS; k++) { // Simpson's rule
            double weight = k == 0 || k == SUBSTEPS ? 1 : k % 2 ? 4 : 2;
            heading = heading_at(c, s + step * k / SUBSTEPS) - first;
            at = v3_add(at, v3_scale((vec3){cos(heading), sin(heading), 0},
                                     weight * fabs(step) / (3 * SUBSTEPS)));
        }
    }
    return p;
}

static path_point polynomial_at(mesher *m, const entity *e, double t)
{
    double value[2] = {0, 0}, slope[2] = {0, 0};
    for (size_t k = 0; k < 2; k++) {
        step_list terms = step_list_at(e, 1 + k);
        for (size_t i = terms.count; i-- > 0;) {
            slope[k] = slope[k] * t + value[k];
            value[k] = value[k] * t + wbr_need_number(m, e, &terms.values[i]);
        }
    }
    double unit = m->units.length;
    return (path_point){.at = {value[0] * unit, value[1] * unit, 0},
                        .tangent = {slope[0] * unit, slope[1] * unit, 0},
                        .parameter = t};
}

// Goes a distance along the curve, by the midpoint rule.
static double advance(mesher *m, const entity *e, double t, double distance, int steps)
{
    for (int i = 0; i < steps; i++) {
        double half =
            t + distance / steps / 2 / max2(v3_length(polynomial_at(m, e, t).tangent), 1e-12);
        t += distance / steps / max2(v3_length(polynomial_at(m, e, half).tangent), 1e-12);
    }
    return t;
}

static path trace_polynomial(mesher *m, const entity *e, double start, double length)
{
    double t = advance(m, e, 0, start, 64), curvature = 0, sign = length < 0 ? -1 : 1;
    for (int i = 0; i < CURVATURE_SAMPLES; i++) {
        double next = advance(m, e, t, length / CURVATURE_SAMPLES, 1);
        vec3 turn = v3_sub(v3_unit(polynomial_at(m, e, t).tangent),
                           v3_unit(polynomial_at(m, e, next).tangent));
        curvature = max2(curvature, v3_length(turn) * CURVATURE_SAMPLES / fabs(length));
        t = next;
    }
    size_t steps = steps_for(m, length, curvature);
    path p = {0};
    t = advance(m, e, 0, start, 64);
    for (size_t i = 0; i <= steps; i++) {
        path_point point = polynomial_at(m, e, t);
        point.tangent = v3_unit(v3_scale(point.tangent, sign));
        point.parameter = fabs(length) * (double)i / (double)steps;
        APPEND(m, p, point);
        t = advance(m, e, t, length / (double)steps, SUBSTEPS);
    }
    wbr_transform frame = wbr_frame(p.data[0].at, UP, p.data[0].tangent);
    frame = transform_inverse(&frame);
    wbr_transform_path(&p, &frame);
    return p;
}

// A segment is a stretch of its parent, moved to start at its placement.
static void add_segment(mesher *m, const entity *segment, path *whole)
{
    if (segment->kind != IFC_CURVESEGMENT) wbr_unsupported(m, segment);
    const entity *parent = need_child(m, segment, 4);
    double unit = m->units.length;
    if (parent->kind == IFC_CIRCLE && has_type(m, step_at(segment, 3), "IFCPARAMETERVALUE"))
        unit = m->units.angle * wbr_need_size(m, parent, 1);
    double start = wbr_need_number(m, segment, step_at(segment, 2)) * unit;
    double length = wbr_need_number(m, segment, step_at(segment, 3)) * unit;
    if (fabs(length) < SAME_POINT) return;
    path p;
    if (parent->kind == IFC_POLYNOMIALCURVE) {
        p = trace_polynomial(m, parent, start, length);
    } else {
        parent_curve c = read_parent(m, parent, length);
        p = trace_spiral(m, &c, start, length);
    }
    wbr_transform placement = wbr_axes_at(m, segment, 1);
    wbr_transform_path(&p, &placement);
    double base = whole->count ? whole->data[whole->count - 1].parameter : 0;
    for (size_t i = 0; i < p.count; i++) {
        p.data[i].parameter += base;
        APPEND(m, *whole, p.data[i]);
    }
}

static path trace_segments(mesher *m, const entity *curve)
{
    step_list segments = step_list_at(curve, 0);
    path p = {0};
    for (size_t i = 0; i < segments.count; i++)
        add_segment(m, wbr_need(m, curve, &segments.values[i]), &p);
    if (p.count < 2) wbr_give_up(m, curve, "has no length");
    return p;
}

// Steps to the next parameter of either path, as far as both reach.
static bool next_shared(const path *paths, size_t *next, double *distance)
{
    double end = min2(paths[0].data[paths[0].count - 1].parameter,
                      paths[1].data[paths[1].count - 1].parameter);
    double least = end;
    for (int k = 0; k < 2; k++) {
        while (next[k] < paths[k].count && paths[k].data[next[k]].parameter < *distance + 1e-4)
            next[k]++;
        if (next[k] < paths[k].count) least = min2(least, paths[k].data[next[k]].parameter);
    }
    if (!(least > *distance)) return false;
    *distance = least;
    return true;
}

// The segments of a gradient lie in a plane of distance and height.
static path trace_gradient(mesher *m, const entity *curve)
{
    path paths[2] = {wbr_trace_by_distance(m, need_child(m, curve, 2)), trace_segments(m, curve)},
         p = {0};
    for (size_t i = 0; i < paths[1].count; i++) paths[1].data[i].parameter = paths[1].data[i].at.x;
    size_t next[2] = {0, 0};
    double distance = max2(paths[0].data[0].parameter, paths[1].data[0].parameter);
    do {
        path_point plan = wbr_path_at(&paths[0], distance), rise = wbr_path_at(&paths[1], distance);
        plan.at.z = rise.at.y;
        plan.tangent = v3_add(v3_scale(plan.tangent, rise.tangent.x), v3_scale(UP, rise.tangent.y));
        APPEND(m, p, plan);
    } while (next_shared(paths, next, &distance));
    return p;
}

static vec3 offsets_of(mesher *m, const entity *point)
{
    return (vec3){optional_length(m, point, 3, 0), optional_length(m, point, 1, 0),
                  optional_length(m, point, 2, 0)};
}

// The offsets change evenly between those given, and hold before and after them.
static path trace_offsets(mesher *m, const entity *curve)
{
    const entity *basis = need_child(m, curve, 0);
    if (basis->kind == IFC_SEGMENTEDREFERENCECURVE) wbr_unsupported(m, basis);
    path paths[2] = {wbr_trace_by_distance(m, basis), {0}}, p = {0};
    step_list values = step_list_at(curve, 1);
    for (size_t i = 0; i < values.count + 2; i++) {
        size_t index = i == 0 ? 0 : i > values.count ? values.count - 1 : i - 1;
        const entity *point = wbr_need(m, curve, step_item(values, index));
        double distance = i == 0 ? -1e12 : i > values.count ? 1e12 : wbr_distance_along(m, point);
        APPEND(m, paths[1], (path_point){.at = offsets_of(m, point), .parameter = distance});
    }
    size_t next[2] = {0, 0};
    double distance = paths[0].data[0].parameter;
    do {
        wbr_transform axes = wbr_curve_axes(&paths[0], distance);
        APPEND(m, p,
               (path_point){.at = transform_point(&axes, wbr_path_at(&paths[1], distance).at)});
    } while (next_shared(paths, next, &distance));
    wbr_measure_path(&p);
    return p;
}

// Cant lifts a section off the base curve by no more than its segments' ends do, and rolls it.
static path trace_under_cant(mesher *m, const entity *curve)
{
    step_list segments = step_list_at(curve, 0);
    double lift = 0;
    for (size_t i = 0; i <= segments.count; i++) {
        wbr_transform end = i < segments.count
                                ? wbr_axes_at(m, wbr_need(m, curve, &segments.values[i]), 1)
                                : wbr_axes_at(m, curve, 3);
        lift = max2(lift, hypot(end.m[1][3], end.m[2][3]));
    }
    wbr_doubt(m, curve, "has cant, which is not supported", lift + 2 * m->reach);
    return wbr_trace_by_distance(m, need_child(m, curve, 2));
}

path wbr_trace_by_distance(mesher *m, const entity *curve)
{
    path p;
    wbr_descend(m, curve);
    if (!wbr_is_alignment(m, curve)) {
        p = wbr_trace(m, curve);
        wbr_measure_path(&p);
    } else if (curve->kind == IFC_GRADIENTCURVE) {
        p = trace_gradient(m, curve);
    } else if (curve->kind == IFC_OFFSETCURVEBYDISTANCES) {
        p = trace_offsets(m, curve);
    } else if (curve->kind == IFC_COMPOSITECURVE) {
        p = trace_segments(m, curve);
    } else {
        p = trace_under_cant(m, curve);
    }
    if (p.count < 2) wbr_give_up(m, curve, "has no length");
    ascend(m);
    return p;
}

wbr_transform wbr_curve_axes(const path *p, double distance)
{
    path_point point = wbr_path_at(p, distance);
    vec3 along = v3_length(point.tangent) > 0 ? v3_unit(point.tangent) : (vec3){1, 0, 0};
    wbr_transform turned = wbr_frame(point.at, along, v3_cross(UP, along));
    return transform_from_axes(along, transform_column(&turned, 0), transform_column(&turned, 1),
                               point.at);
}

double wbr_distance_along(mesher *m, const entity *point)
{
    if (point->kind != IFC_POINTBYDISTANCEEXPRESSION) wbr_unsupported(m, point);
    if (has_type(m, step_at(point, 0), "IFCPARAMETERVALUE") &&
        !wbr_is_alignment(m, need_child(m, point, 4))) {
        path p = wbr_trace(m, need_child(m, point, 4));
        vec3 at = wbr_path_at(&p, wbr_need_number(m, point, step_at(point, 0))).at;
        wbr_measure_path(&p);
        return wbr_path_nearest(&p, at, false);
    }
    return need_length(m, point, 0);
}

wbr_transform wbr_linear_axes(mesher *m, const entity *axes, const path *traced)
{
    const entity *point = need_child(m, axes, 0);
    double distance = wbr_distance_along(m, point);
    path p = traced ? *traced : wbr_trace_by_distance(m, need_child(m, point, 4));
    wbr_transform curve = wbr_curve_axes(&p, distance);
    return wbr_frame(transform_point(&curve, offsets_of(m, point)),
                     wbr_direction_at(m, axes, 1, transform_column(&curve, 2)),
                     wbr_direction_at(m, axes, 2, transform_column(&curve, 0)));
}
