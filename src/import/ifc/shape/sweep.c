#include "import/ifc/shape/sweep.h"

#include "import/ifc/shape/placement.h"

void wbr_add_station(mesher *m, point_array *points, const solid *section,
                     const wbr_transform *transform)
{
    MAKE_ROOM(m, *points, section->points.count);
    for (size_t i = 0; i < section->points.count; i++)
        points->data[points->count++] = transform_point(transform, section->points.data[i]);
}

// A point that stays where it was, as on an axis or at an apex, is one point.
static uint32_t *add_stations(mesher *m, solid *s, const point_array *points, size_t stride,
                              size_t first, size_t width)
{
    size_t stations = points->count / stride;
    uint32_t *grid = TAKE(m, uint32_t, stations * width);
    MAKE_ROOM(m, s->points, stations * width);
    for (size_t k = 0, at = 0; k < stations; k++) {
        for (size_t i = 0; i < width; i++, at++) {
            vec3 p = points->data[k * stride + first + i];
            if (k && v3_distance(p, s->points.data[grid[at - width]]) < SAME_POINT)
                grid[at] = grid[at - width];
            else if (i && v3_equal(p, s->points.data[grid[at - 1]]))
                grid[at] = grid[at - 1];
            else
                grid[at] = add_point(m, s, p);
        }
    }
    return grid;
}

static void add_cap(mesher *m, solid *s, const solid *section, size_t face, const uint32_t *row,
                    bool backwards)
{
    size_t first = face_start(section, face);
    for (size_t r = first_ring(section, face); r < section->face_ends.data[face]; r++) {
        size_t start = ring_start(section, r) - first, end = section->ring_ends.data[r] - first;
        for (size_t i = start; i < end; i++)
            APPEND(m, s->corners, row[backwards ? start + end - 1 - i : i]);
        wbr_end_ring(m, s);
    }
    wbr_end_face(m, s);
}

void wbr_loft(mesher *m, const solid *section, const point_array *points, bool loop,
              solid_array *solids)
{
    if (!points->count || !section->points.count) return;
    const uint32_t *next = wbr_next_corners(m, section);
    size_t stations = points->count / section->points.count;
    for (size_t f = 0; f < section->face_ends.count; f++) {
        size_t first = face_start(section, f), width = face_start(section, f + 1) - first;
        solid s = {0};
        const uint32_t *grid = add_stations(m, &s, points, section->points.count, first, width);
        MAKE_ROOM(m, s.corners, 4 * stations * width);
        MAKE_ROOM(m, s.ring_ends, stations * width);
        MAKE_ROOM(m, s.face_ends, stations * width);
        for (size_t k = 0; k + !loop < stations; k++) {
            const uint32_t *near = grid + k * width, *far = k + 1 < stations ? near + width : grid;
            for (size_t i = 0; i < width; i++) {
                size_t j = next[first + i] - first;
                wbr_add_face(m, &s, (uint32_t[]){near[i], near[j], far[j], far[i]}, 4);
            }
        }
        if (!loop) {
            add_cap(m, &s, section, f, grid, true);
            add_cap(m, &s, section, f, grid + (stations - 1) * width, false);
        }
        wbr_turn_outward(&s);
        APPEND(m, *solids, s);
    }
}

static void add_shifted(mesher *m, point_array *points, const solid *section, vec3 shift)
{
    MAKE_ROOM(m, *points, 2 * section->points.count);
    for (size_t i = 0; i < section->points.count; i++)
        points->data[points->count++] = v3_add(section->points.data[i], shift);
}

void wbr_prism(mesher *m, const solid *section, vec3 from, vec3 to, solid_array *solids)
{
    point_array points = {0};
    add_shifted(m, &points, section, from);
    add_shifted(m, &points, section, to);
    wbr_loft(m, section, &points, false, solids);
}

// The ring as a closed path whose parameters run from 0 to 1.
static path ring_path(mesher *m, const solid *section, size_t ring)
{
    path p = {0};
    size_t start = ring_start(section, ring), end = section->ring_ends.data[ring];
    for (size_t i = start; i <= end; i++)
        APPEND(m, p, (path_point){.at = section->points.data[i < end ? i : start]});
    double length = wbr_measure_path(&p);
    for (size_t i = 0; i < p.count; i++) p.data[i].parameter /= length;
    return p;
}

static void add_corner(mesher *m, solid *section, vec3 point)
{
    uint32_t index = add_point(m, section, point);
    APPEND(m, section->corners, index);
}

// Rings of different corners each gain the other's, at the same share of the way round.
static void match_rings(mesher *m, const path rings[2], solid matched[2])
{
    bool alike = rings[0].count == rings[1].count;
    for (size_t i = 0, j = 0; i + 1 < rings[0].count || j + 1 < rings[1].count;) {
        double a = rings[0].data[i].parameter, b = rings[1].data[j].parameter;
        bool first = i + 1 < rings[0].count && (alike || !(a > b + 1e-9));
        bool second = j + 1 < rings[1].count && (alike || !(b > a + 1e-9));
        if (!first && !second) break;
        add_corner(m, &matched[0], first ? rings[0].data[i++].at : wbr_path_at(&rings[0], b).at);
        add_corner(m, &matched[1], second ? rings[1].data[j++].at : wbr_path_at(&rings[1], a).at);
    }
}

void wbr_match_sections(mesher *m, const entity *owner, solid *a, solid *b)
{
    if (a->ring_ends.count != b->ring_ends.count || a->face_ends.count != b->face_ends.count)
        wbr_give_up(m, owner, "has sections with different numbers of holes");
    solid matched[2] = {{.face_ends = a->face_ends}, {.face_ends = a->face_ends}};
    for (size_t r = 0; r < a->ring_ends.count; r++) {
        match_rings(m, (path[]){ring_path(m, a, r), ring_path(m, b, r)}, matched);
        wbr_end_ring(m, &matched[0]);
        wbr_end_ring(m, &matched[1]);
    }
    *a = matched[0];
    *b = matched[1];
}

void wbr_place_solids(mesher *m, const entity *e, size_t position, solid_array *solids,
                      size_t first)
{
    wbr_transform transform = wbr_axes_at(m, e, position);
    for (size_t i = first; i < solids->count; i++)
        wbr_transform_solid(&solids->data[i], &transform);
}

static void read_sections(mesher *m, const entity *e, bool tapered, solid *start, solid *end)
{
    *start = *end = wbr_profile(m, need_child(m, e, 0));
    if (!tapered) return;
    *end = wbr_profile(m, need_child(m, e, 4));
    wbr_match_sections(m, e, start, end);
}

// An open profile sweeps a sheet.
static solid extruded_sheet(mesher *m, const entity *profile, vec3 shift)
{
    path p = wbr_profile_curve(m, profile);
    solid s = {0};
    for (uint32_t i = 0; i < p.count; i++) {
        add_point(m, &s, p.data[i].at);
        add_point(m, &s, v3_add(p.data[i].at, shift));
        if (i) wbr_add_face(m, &s, (uint32_t[]){2 * i - 2, 2 * i, 2 * i + 1, 2 * i - 1}, 4);
    }
    return s;
}

void wbr_extruded_solid(mesher *m, const entity *e, solid_array *solids)
{
    vec3 shift = v3_scale(wbr_direction_at(m, e, 2, (vec3){0, 0, 1}), need_length(m, e, 3));
    size_t first = solids->count;
    const entity *profile = need_child(m, e, 0);
    if (e->kind == IFC_SURFACEOFLINEAREXTRUSION || profile->kind == IFC_ARBITRARYOPENPROFILEDEF) {
        APPEND(m, *solids, extruded_sheet(m, profile, shift));
    } else {
        solid start, end;
        read_sections(m, e, e->kind == IFC_EXTRUDEDAREASOLIDTAPERED, &start, &end);
        point_array points = {0};
        add_shifted(m, &points, &start, (vec3){0, 0, 0});
        add_shifted(m, &points, &end, shift);
        wbr_loft(m, &start, &points, false, solids);
    }
    wbr_place_solids(m, e, 1, solids, first);
}

void wbr_revolve(mesher *m, const solid *section, const solid *end, const wbr_transform *axis,
                 double angle, solid_array *solids)
{
    wbr_transform inward = transform_inverse(axis);
    point_array from = {0}, to = {0}, points = {0};
    wbr_add_station(m, &from, section, &inward);
    wbr_add_station(m, &to, end, &inward);
    double radius = 0;
    for (size_t i = 0; i < from.count; i++)
        radius =
            max2(radius, max2(v2_length(v3_plan(from.data[i])), v2_length(v3_plan(to.data[i]))));
    bool whole = fabs(angle) > 2 * PI - 1e-5,
         loop = whole && section->points.data == end->points.data;
    if (whole) angle = copysign(2 * PI, angle);
    size_t steps = wbr_arc_segments(m, radius, angle);
    MAKE_ROOM(m, points, (steps + 1) * from.count);
    for (size_t k = 0; k < steps + !loop; k++) {
        double t = (double)k / (double)steps, c = cos(t * angle), s = sin(t * angle);
        for (size_t i = 0; i < from.count; i++) {
            vec3 p = v3_lerp(from.data[i], to.data[i], t);
            p = (vec3){c * p.x - s * p.y, s * p.x + c * p.y, p.z};
            points.data[points.count++] = transform_point(axis, p);
        }
    }
    wbr_loft(m, section, &points, loop, solids);
}

void wbr_revolved_solid(mesher *m, const entity *e, solid_array *solids)
{
    solid start, end;
    read_sections(m, e, e->kind == IFC_REVOLVEDAREASOLIDTAPERED, &start, &end);
    need_child(m, e, 2);
    wbr_transform axis = wbr_axes_at(m, e, 2);
    double angle = wbr_need_number(m, e, step_at(e, 3)) * m->units.angle;
    // Far more than a turn is degrees in a file that declares radians.
    if (m->units.angle == 1 && fabs(angle) > 2 * PI + 0.1) angle *= PI / 180;
    size_t first = solids->count;
    wbr_revolve(m, &start, &end, &axis, angle, solids);
    wbr_place_solids(m, e, 1, solids, first);
}

// Half of the outline of a sphere, cone or cylinder, whose axis is the section's Y.
static void add_turned(mesher *m, const entity *e, solid_array *solids)
{
    wbr_transform flat = transform_identity();
    path half = {0};
    if (e->kind == IFC_SPHERE) {
        double radius = wbr_need_size(m, e, 1);
        m->reach = radius; // the chords' errors in the two directions add up
        wbr_add_arc(m, &half, &flat, (vec2){radius, radius}, -PI / 2, PI / 2);
    } else {
        double height = wbr_need_size(m, e, 1), radius = wbr_need_size(m, e, 2);
        APPEND(m, half, (path_point){.at = {0, 0, 0}});
        APPEND(m, half, (path_point){.at = {radius, 0, 0}});
        APPEND(m, half, (path_point){.at = {0, height, 0}});
    }
    solid section = {0};
    wbr_add_profile_ring(m, &section, &half, false);
    wbr_end_face(m, &section);
    for (size_t i = 0; i < section.points.count; i++)
        section.points.data[i] = (vec3){section.points.data[i].x, 0, section.points.data[i].y};
    wbr_revolve(m, &section, &section, &flat, 2 * PI, solids);
    m->reach = 0;
}

static solid block_or_pyramid(mesher *m, const entity *e)
{
    vec3 size = {need_length(m, e, 1), need_length(m, e, 2), need_length(m, e, 3)};
    vec3 corner = e->kind == IFC_BOUNDINGBOX ? wbr_point(m, need_child(m, e, 0)) : (vec3){0, 0, 0};
    solid s = wbr_box_solid(m, (wbr_bounds){corner, v3_add(corner, size)});
    if (e->kind == IFC_RECTANGULARPYRAMID) {
        solid box = s;
        s = (solid){.points = box.points};
        s.points.data[4] = (vec3){size.x / 2, size.y / 2, size.z};
        s.points.count = 5;
        for (size_t f = 0; f < box.face_ends.count; f++)
            wbr_copy_face(m, &s, &box, f, (uint32_t[]){0, 1, 2, 3, 4, 4, 4, 4});
    }
    wbr_turn_outward(&s);
    return s;
}

void wbr_primitive_solid(mesher *m, const entity *e, solid_array *solids)
{
    size_t first = solids->count;
    if (e->kind == IFC_RIGHTCIRCULARCYLINDER) {
        double radius = wbr_need_size(m, e, 2);
        solid section = {0};
        wbr_add_ellipse_ring(m, &section, (vec2){radius, radius},
                             wbr_arc_segments(m, radius, 2 * PI), false);
        wbr_end_face(m, &section);
        wbr_prism(m, &section, (vec3){0, 0, 0}, (vec3){0, 0, wbr_need_size(m, e, 1)}, solids);
    } else if (e->kind == IFC_SPHERE || e->kind == IFC_RIGHTCIRCULARCONE) {
        add_turned(m, e, solids);
    } else {
        APPEND(m, *solids, block_or_pyramid(m, e));
    }
    if (e->kind != IFC_BOUNDINGBOX) wbr_place_solids(m, e, 0, solids, first);
}
