#include "import/ifc/shape/sheet.h"

#include "import/ifc/shape/curved_face.h"
#include "import/ifc/shape/pcurve.h"
#include "import/ifc/shape/placement.h"
#include "import/ifc/shape/profile.h"
#include "import/ifc/shape/repair.h"

static void add_ring(mesher *m, solid *s, path boundary)
{
    path ring = wbr_distinct_points(m, &boundary);
    for (size_t i = 0; i + wbr_path_is_closed(&ring) < ring.count; i++)
        add_section_corner(m, s, ring.data[i].at);
    wbr_end_ring(m, s);
}

static void add_surface_within_curves(mesher *m, solid *s, const entity *e)
{
    const entity *basis = need_child(m, e, 0);
    step_list boundaries = step_list_at(e, 1);
    if (wbr_step_is(m->file, step_at(e, 2), "T")) add_ring(m, s, wbr_trace_rim(m, basis));
    for (size_t i = 0; i < boundaries.count; i++)
        add_ring(m, s, wbr_trace(m, wbr_need(m, e, &boundaries.values[i])));
    wbr_end_face_on(m, s, basis, true);
}

// Its curves are in the plane's own coordinates.
static void add_plane_within_curves(mesher *m, solid *s, const entity *e)
{
    step_list holes = step_list_at(e, 2);
    for (size_t i = 0; i <= holes.count; i++) {
        path ring = wbr_trace(m, wbr_need(m, e, i ? &holes.values[i - 1] : step_at(e, 1)));
        wbr_add_profile_ring(m, s, &ring, i > 0);
    }
    wbr_end_face(m, s);
    wbr_transform plane = wbr_axes_at(m, need_child(m, e, 0), 0);
    wbr_transform_solid(s, &plane);
}

void wbr_bounded_surface(mesher *m, const entity *e, solid_array *solids)
{
    solid s = {0};
    if (e->kind == IFC_CURVEBOUNDEDPLANE) {
        add_plane_within_curves(m, &s, e);
    } else if (e->kind == IFC_CURVEBOUNDEDSURFACE) {
        add_surface_within_curves(m, &s, e);
    } else {
        if (e->kind == IFC_RECTANGULARTRIMMEDSURFACE) add_ring(m, &s, wbr_trace_rim(m, e));
        wbr_end_face_on(m, &s, e, true);
    }
    wbr_mend(m, &s);
    APPEND(m, *solids, s);
}
