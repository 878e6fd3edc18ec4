#include "import/ifc/shape/carry.h"

#include "import/ifc/shape/placement.h"
#include "import/ifc/shape/revolve.h"
#include "import/ifc/shape/sweep.h"

// The section's axes as it comes to a point of its path, and as it leaves.
typedef struct corner {
    wbr_transform in, out;
} corner;

static vec3 heading(const wbr_transform *axes)
{
    return transform_column(axes, 2);
}

// Turns a vector by the least rotation that takes one unit direction to another.
static vec3 carried(vec3 vector, vec3 from, vec3 to)
{
    vec3 sum = v3_add(from, to);
    double square = v3_dot(sum, sum);
    return square < 1e-12 ? vector : v3_sub(vector, v3_scale(sum, 2 * v3_dot(vector, to) / square));
}

static vec3 upright_or(const vec3 *uprights, size_t index, vec3 ahead, vec3 otherwise)
{
    return uprights && v3_length(v3_cross(uprights[index], ahead)) > 1e-6 ? uprights[index]
                                                                          : otherwise;
}

static corner *find_corners(mesher *m, const path *p, const vec3 *uprights)
{
    corner *corners = TAKE(m, corner, p->count);
    for (size_t i = 0; i < p->count; i++) {
        vec3 in, out, x = {0, 0, 1}, at = p->data[i].at, tangent = p->data[i].tangent;
        wbr_path_directions(p, i, &in, &out);
        if (v3_dot(tangent, in) > 0.9 && v3_dot(tangent, out) > 0.9) in = out = tangent;
        if (i)
            x = carried(transform_column(&corners[i - 1].out, 0), heading(&corners[i - 1].out), in);
        corners[i].in = corners[i].out = wbr_frame(at, in, upright_or(uprights, i, in, x));
        if (v3_equal(in, out)) continue;
        x = carried(transform_column(&corners[i].in, 0), in, out);
        size_t next = i + 1 < p->count ? i + 1 : 1;
        corners[i].out = wbr_frame(at, out, upright_or(uprights, next, out, x));
    }
    return corners;
}

// Whether any of the section goes backwards from one frame to the other.
static bool folds(const mesher *m, const solid *section, const wbr_transform *from,
                  const wbr_transform *to, vec3 ahead)
{
    double change[4];
    for (int k = 0; k < 4; k++)
        change[k] = v3_dot(v3_sub(transform_column(to, k), transform_column(from, k)), ahead);
    for (const vec3 *p = section->points.data; p < section->points.data + section->points.count;
         p++)
        if (change[0] * p->x + change[1] * p->y + change[3] < -m->deflection / m->scale)
            return true;
    return false;
}

// Whether the section lies in one place in both frames, whose origins are one point.
static bool coincide(const mesher *m, double reach, const wbr_transform *a, const wbr_transform *b)
{
    double apart = max2(v3_distance(transform_column(a, 0), transform_column(b, 0)),
                        v3_distance(transform_column(a, 1), transform_column(b, 1)));
    return apart * reach * m->scale <= m->deflection;
}

// False, with nothing added, if a mitre would be a long spike, would reach past the next, or would
// join two legs that are turned differently.
static bool sweep_mitred(mesher *m, const solid *section, const path *p, const corner *corners,
                         solid_array *solids)
{
    double reach = wbr_reach_of(section);
    point_array points = {0};
    wbr_transform first = {0}, last = {0};
    for (size_t i = 0; i < p->count; i++) {
        vec3 in = heading(&corners[i].in), out = heading(&corners[i].out);
        if (turns_back(in, out)) return false;
        wbr_transform frame = wbr_mitred(&corners[i].in, in, out);
        wbr_transform onward = wbr_mitred(&corners[i].out, out, in);
        if (!coincide(m, reach, &frame, &onward)) return false;
        if (i &&
            folds(m, section, &last, &frame, v3_unit(v3_sub(p->data[i].at, p->data[i - 1].at))))
            return false;
        wbr_add_station(m, &points, section, &frame);
        last = frame;
        if (!i) first = frame;
    }
    // A closed path that is not flat can bring the section back turned.
    bool loop = wbr_path_is_closed(p) && coincide(m, reach, &first, &last);
    if (loop) points.count -= section->points.count;
    wbr_loft(m, section, &points, loop, solids);
    return true;
}

// Turns the section from one frame to the other, about the axis that the two share.
static void add_bend(mesher *m, const solid *section, const wbr_transform *from,
                     const wbr_transform *to, solid_array *solids)
{
    vec3 in = transform_column(from, 2), out = transform_column(to, 2), normal = v3_cross(in, out);
    double angle = atan2(v3_length(normal), v3_dot(in, out));
    normal = v3_length(normal) > 1e-9 ? v3_unit(normal) : transform_column(from, 0);
    vec3 start = transform_column(from, 3);
    double radius = v3_distance(start, transform_column(to, 3)) / max2(2 * sin(angle / 2), 1e-9);
    wbr_transform axis =
        wbr_frame(v3_add(start, v3_scale(v3_cross(normal, in), radius)), normal, in);
    solid placed = wbr_placed_section(m, section, from);
    wbr_revolve(m, &placed, &axis, angle, solids);
}

// Fills the outside of a corner, from the square end of one leg to the mitre.
static void add_wedge(mesher *m, const solid *section, const wbr_transform *end, vec3 other,
                      vec3 outward, solid_array *solids)
{
    vec3 side = {v3_dot(outward, transform_column(end, 0)),
                 v3_dot(outward, transform_column(end, 1)), 0};
    solid outer = wbr_clipped_section(m, section, (vec3){0, 0, 0}, v3_unit(side));
    wbr_transform mitre = wbr_mitred(end, heading(end), other);
    point_array points = {0};
    wbr_add_station(m, &points, &outer, end);
    wbr_add_station(m, &points, &outer, &mitre);
    wbr_loft(m, &outer, &points, false, solids);
}

static void add_corner(mesher *m, const solid *section, const corner *c, solid_array *solids)
{
    vec3 in = heading(&c->in), out = heading(&c->out);
    if (turns_back(in, out)) {
        add_bend(m, section, &c->in, &c->out, solids);
    } else if (v3_distance(in, out) > IN_PLANE) {
        add_wedge(m, section, &c->in, out, v3_sub(in, out), solids);
        add_wedge(m, section, &c->out, in, v3_sub(in, out), solids);
    }
}

// Each corner and each tight bend makes solids of its own, and so does each stretch between two.
static void sweep_in_pieces(mesher *m, const solid *section, const path *p, const corner *corners,
                            solid_array *solids)
{
    double reach = wbr_reach_of(section);
    point_array points = {0};
    for (size_t i = 1; i < p->count; i++) {
        const wbr_transform *from = &corners[i - 1].out, *to = &corners[i].in;
        bool tight = folds(m, section, from, to, v3_unit(v3_add(heading(from), heading(to))));
        bool sharp = !coincide(m, reach, to, &corners[i].out) ||
                     turns_back(heading(to), heading(&corners[i].out));
        if (tight) {
            add_bend(m, section, from, to, solids);
        } else {
            if (!points.count) wbr_add_station(m, &points, section, from);
            wbr_add_station(m, &points, section, to);
        }
        if (tight || sharp || i + 1 == p->count) {
            wbr_loft(m, section, &points, false, solids);
            points.count = 0;
        }
        if (sharp) add_corner(m, section, &corners[i], solids);
    }
}

void wbr_sweep_along(mesher *m, const solid *section, const path *p, const vec3 *uprights,
                     solid_array *solids)
{
    if (p->count < 2 || !section->points.count) return;
    const corner *corners = find_corners(m, p, uprights);
    if (!sweep_mitred(m, section, p, corners, solids))
        sweep_in_pieces(m, section, p, corners, solids);
}
