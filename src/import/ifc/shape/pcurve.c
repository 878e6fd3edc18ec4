#include "import/ifc/shape/pcurve.h"

#include "import/ifc/shape/placement.h"
#include "import/ifc/shape/spline.h"

// A stretch that is halved too few times can hide whole turns.
enum { FEWEST_HALVINGS = 2, MOST_HALVINGS = 14 };

// What takes a surface's parameters, as the file counts them, to points.
typedef struct chart {
    const entity *surface;
    wbr_transform frame;
    double radius, tube; // from the axis to the tube's middle, and of the tube
    bool angular[2];
    spline spline;
} chart;

static chart read_chart(mesher *m, const entity *e)
{
    if (e->kind == IFC_RECTANGULARTRIMMEDSURFACE) e = need_child(m, e, 0);
    if (e->kind == IFC_BSPLINESURFACEWITHKNOTS || e->kind == IFC_RATIONALBSPLINESURFACEWITHKNOTS)
        return (chart){.surface = e, .spline = wbr_read_spline(m, e)};
    if (e->kind < IFC_PLANE || e->kind > IFC_TOROIDALSURFACE)
        wbr_give_up(m, e, "is trimmed by its parameters, which is not supported");
    chart c = {.surface = e,
               .frame = wbr_axes_at(m, e, 0),
               .angular = {e->kind > IFC_PLANE, e->kind > IFC_CYLINDRICALSURFACE}};
    if (e->kind == IFC_SPHERICALSURFACE)
        c.tube = wbr_need_size(m, e, 1);
    else if (e->kind != IFC_PLANE)
        c.radius = wbr_need_size(m, e, 1);
    if (e->kind == IFC_TOROIDALSURFACE) c.tube = wbr_need_size(m, e, 2);
    return c;
}

static vec2 domain_of(const spline_axis *axis)
{
    return (vec2){axis->knots[axis->degree], axis->knots[axis->count]};
}

static double within_domain(mesher *m, const chart *c, int axis, double parameter)
{
    vec2 domain = domain_of(&c->spline.axes[axis]);
    double within = clamp(parameter, domain.x, domain.y);
    if (!(fabs(within - parameter) <= 1e-4 * (domain.y - domain.x)))
        wbr_give_up(m, c->surface, "is bounded outside its own parameters");
    return within;
}

static vec3 point_at(mesher *m, const chart *c, vec3 at)
{
    if (c->spline.points)
        return wbr_spline_point(&c->spline, within_domain(m, c, 0, at.x),
                                within_domain(m, c, 1, at.y));
    if (c->surface->kind == IFC_PLANE)
        return transform_point(&c->frame, v3_scale(at, m->units.length));
    double u = at.x * m->units.angle, v = at.y * m->units.angle;
    double radius = c->radius + c->tube * cos(v);
    double height = c->angular[1] ? c->tube * sin(v) : at.y * m->units.length;
    return transform_point(&c->frame, (vec3){radius * cos(u), radius * sin(u), height});
}

// Continues the path, which has reached `from`, along a line of parameters.
static void add_stretch(mesher *m, const chart *c, path *p, path_point from, path_point to,
                        int halvings)
{
    path_point middle = {.at = v3_lerp(from.at, to.at, 0.5),
                         .parameter = (from.parameter + to.parameter) / 2};
    vec3 end = point_at(m, c, to.at), chord = v3_lerp(p->data[p->count - 1].at, end, 0.5);
    bool bent = v3_distance(point_at(m, c, middle.at), chord) * m->scale > m->deflection / 2;
    if (c->surface->kind != IFC_PLANE && halvings < (bent ? MOST_HALVINGS : FEWEST_HALVINGS)) {
        add_stretch(m, c, p, from, middle, halvings + 1);
        add_stretch(m, c, p, middle, to, halvings + 1);
    } else {
        APPEND(m, *p, (path_point){.at = end, .parameter = to.parameter});
    }
}

static path on_chart(mesher *m, const chart *c, const path_point *flat, size_t count)
{
    path p = {0};
    APPEND(m, p, (path_point){.at = point_at(m, c, flat->at), .parameter = flat->parameter});
    for (size_t i = 1; i < count; i++) add_stretch(m, c, &p, flat[i - 1], flat[i], 0);
    return p;
}

// The most that a point moves for one of a parameter.
static double stretch_of(const mesher *m, const chart *c)
{
    if (!c->spline.points) return max2((c->radius + c->tube) * m->units.angle, m->units.length);
    const spline_axis *axes = c->spline.axes;
    wbr_bounds box = bounds_empty();
    for (size_t i = 0; i < axes[0].count * axes[1].count; i++)
        box = bounds_with(box, c->spline.points[i]);
    vec2 u = domain_of(&axes[0]), v = domain_of(&axes[1]);
    return 2 * v3_distance(box.min, box.max) / min2(u.y - u.x, v.y - v.x);
}

path wbr_trace_pcurve(mesher *m, const entity *curve)
{
    chart c = read_chart(m, need_child(m, curve, 0));
    double scale = m->scale;
    m->scale *= max2(stretch_of(m, &c) / m->units.length, 1);
    path flat = wbr_trace(m, need_child(m, curve, 1));
    m->scale = scale;
    if (c.surface->kind == IFC_PLANE) {
        wbr_transform_path(&flat, &c.frame);
        return flat;
    }
    for (size_t i = 0; i < flat.count; i++)
        flat.data[i].at = v3_scale(flat.data[i].at, 1 / m->units.length);
    return on_chart(m, &c, flat.data, flat.count);
}

// Round a closed surface, the sense says which of the two ways between the trims is meant.
static vec2 trimmed_range(mesher *m, const entity *e, const chart *c, size_t axis)
{
    double from = wbr_need_number(m, e, step_at(e, 1 + axis));
    double to = wbr_need_number(m, e, step_at(e, 3 + axis));
    bool forward = !is_false(m, e, 5 + axis);
    if (c->angular[axis] && fabs(to - from) * m->units.angle > 2 * PI + 0.1)
        wbr_give_up(m, e, "is trimmed to more than a turn; are its angles in the file's unit?");
    bool closed = c->angular[axis] && (axis == 0 || c->surface->kind == IFC_TOROIDALSURFACE);
    if ((from < to) != forward && c->spline.points)
        wbr_give_up(m, e, "is trimmed across the seam of a spline, which is not supported");
    if ((from < to) != forward && closed) to += (forward ? 2 : -2) * PI / m->units.angle;
    return (vec2){min2(from, to), max2(from, to)};
}

path wbr_trace_rim(mesher *m, const entity *surface)
{
    bool trimmed = surface->kind == IFC_RECTANGULARTRIMMEDSURFACE;
    chart c = read_chart(m, surface);
    if (!trimmed && !c.spline.points) wbr_give_up(m, surface, "has no edge of its own");
    vec2 range[2];
    for (size_t k = 0; k < 2; k++)
        range[k] = trimmed ? trimmed_range(m, surface, &c, k) : domain_of(&c.spline.axes[k]);
    path_point corners[5] = {0};
    for (int i = 0; i < 5; i++)
        corners[i].at = (vec3){i == 1 || i == 2 ? range[0].y : range[0].x,
                               i == 2 || i == 3 ? range[1].y : range[1].x, 0};
    return on_chart(m, &c, corners, COUNT_OF(corners));
}
