#include "import/ifc/shape/primitive.h"

#include "import/ifc/shape/placement.h"
#include "import/ifc/shape/revolve.h"
#include "import/ifc/shape/sweep.h"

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
    wbr_revolve(m, &section, &flat, 2 * PI, solids);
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
