#include "import/ifc/shape/composite.h"

enum { FURTHEST_SEARCH = 256 }; // for a segment that is out of order

static const double JOINED = 1e-4;

typedef struct piece {
    path path;
    const entity *segment;
    bool by_angle; // an arc with a trim that depends on the unit of angle
    bool null_arc; // its trims are one, which means the whole conic or nothing
} piece;

typedef ARRAY(piece) piece_array;

typedef struct chain {
    path path;
    double widest_gap;
} chain;

static vec3 end_of(const path *p)
{
    return p->data[p->count - 1].at;
}

static double gap_to_ends(vec3 point, const path *p)
{
    return min2(v3_distance(point, p->data[0].at), v3_distance(point, end_of(p)));
}

static piece trace_arc(mesher *m, const entity *arc, double angle_scale)
{
    curve_trim from = wbr_read_trim(m, arc, 1), to = wbr_read_trim(m, arc, 2);
    from.parameter *= angle_scale;
    to.parameter *= angle_scale;
    piece p = {.path = wbr_trace_trimmed(m, arc, from, to),
               .by_angle = !from.by_point || !to.by_point};
    p.null_arc = wbr_path_is_closed(&p.path) && !(fabs(to.parameter - from.parameter) > 1);
    return p;
}

// Its path is empty for a polyline of one point.
static piece trace_segment(mesher *m, const entity *segment, double angle_scale)
{
    const entity *curve = need_child(m, segment, 2);
    piece p = {0};
    if (curve->kind == IFC_TRIMMEDCURVE && is_conic(need_child(m, curve, 0)))
        p = trace_arc(m, curve, angle_scale);
    else if (curve->kind != IFC_POLYLINE || step_list_at(curve, 0).count > 1)
        p.path = wbr_trace(m, curve);
    p.segment = segment;
    if (is_false(m, segment, 1)) wbr_reverse_path(&p.path);
    return p;
}

static void drop_null_arcs(piece_array *pieces)
{
    bool others = false;
    for (const piece *p = pieces->data; p < pieces->data + pieces->count; p++)
        others |= !p->null_arc &&
                  (p->path.count > 2 || v3_distance(p->path.data[0].at, end_of(&p->path)) > JOINED);
    size_t kept = 0;
    for (size_t i = 0; i < pieces->count; i++)
        if (!others || !pieces->data[i].null_arc) pieces->data[kept++] = pieces->data[i];
    pieces->count = kept;
}

// Whether one gap is so much narrower than the other that it must be the one that was meant.
static bool far_nearer(double gap, double other)
{
    return other > JOINED && gap <= max2(JOINED, other / 100);
}

static void bring_forward(piece *rest, size_t count, vec3 end)
{
    if (gap_to_ends(end, &rest[0].path) <= 100 * JOINED) return;
    for (size_t i = 1; i < count && i < FURTHEST_SEARCH; i++) {
        if (gap_to_ends(end, &rest[i].path) > JOINED) continue;
        piece found = rest[i];
        memmove(rest + 1, rest, i * sizeof *rest);
        rest[0] = found;
        return;
    }
}

static chain chained(mesher *m, piece *pieces, size_t count)
{
    if (count > 1 && far_nearer(gap_to_ends(pieces[0].path.data[0].at, &pieces[1].path),
                                gap_to_ends(end_of(&pieces[0].path), &pieces[1].path)))
        wbr_reverse_path(&pieces[0].path);
    chain c = {0};
    for (size_t i = 0; i < count; i++) {
        path *next = &pieces[i].path;
        if (i) {
            vec3 end = end_of(&c.path);
            bring_forward(pieces + i, count - i, end);
            if (far_nearer(v3_distance(end, end_of(next)), v3_distance(end, next->data[0].at)))
                wbr_reverse_path(next);
            c.widest_gap = max2(c.widest_gap, v3_distance(end, next->data[0].at));
        }
        double span = next->data[next->count - 1].parameter - next->data[0].parameter;
        double wanted = step_as_number(step_at(pieces[i].segment, 3), span);
        wbr_extend_path(m, &c.path, next, span > 0 && wanted > 0 ? wanted / span : 1);
    }
    return c;
}

static double closing_gap(const chain *c)
{
    return max2(c->widest_gap, v3_distance(c->path.data[0].at, end_of(&c->path)));
}

// With degrees taken as radians, or radians as degrees.
static chain in_other_unit(mesher *m, const piece_array *pieces)
{
    double scale = (m->units.angle == 1 ? PI / 180 : 1) / m->units.angle;
    for (piece *p = pieces->data; p < pieces->data + pieces->count; p++)
        if (p->by_angle) *p = trace_segment(m, p->segment, scale);
    return chained(m, pieces->data, pieces->count);
}

path wbr_trace_composite(mesher *m, const entity *curve)
{
    step_list segments = step_list_at(curve, 0);
    piece_array pieces = {0};
    bool by_angle = false;
    for (size_t i = 0; i < segments.count; i++) {
        piece p = trace_segment(m, wbr_need(m, curve, &segments.values[i]), 1);
        if (p.path.count) APPEND(m, pieces, p);
        by_angle |= p.by_angle;
    }
    if (!pieces.count) return (path){0};
    drop_null_arcs(&pieces);
    chain given = chained(m, pieces.data, pieces.count);
    if (!by_angle || pieces.count < 2 || closing_gap(&given) <= 10 * JOINED) return given.path;
    chain other = in_other_unit(m, &pieces);
    bool joins = given.widest_gap > 100 * JOINED && other.widest_gap <= JOINED;
    return joins || closing_gap(&other) <= JOINED / 10 ? other.path : given.path;
}
