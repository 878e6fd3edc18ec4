#include "import/ifc/shape/grid.h"

#include "import/ifc/shape/curve.h"
#include "import/ifc/shape/placement.h"

static const vec3 UP = {0, 0, 1};

static const entity *axis_of(mesher *m, const entity *crossing, size_t index)
{
    return wbr_need(m, crossing, step_item(step_list_at(crossing, 0), index));
}

static const entity *grid_with(mesher *m, const entity *axis)
{
    const entity_array *grids = &m->file->grids;
    for (size_t i = 0; i < grids->count; i++) {
        for (size_t attribute = 7; attribute < 10; attribute++) {
            step_list axes = step_list_at(grids->data[i], attribute);
            for (size_t k = 0; k < axes.count; k++)
                if (step_follow(m->file, &axes.values[k]) == axis) return grids->data[i];
        }
    }
    wbr_give_up(m, axis, "belongs to no grid");
}

static double offset_of(mesher *m, const entity *crossing, size_t index)
{
    step_list offsets = step_list_at(crossing, 1);
    return index < offsets.count
               ? wbr_need_number(m, crossing, &offsets.values[index]) * m->units.length
               : 0;
}

static path offset_axis(mesher *m, const entity *crossing, size_t index)
{
    const entity *axis = axis_of(m, crossing, index), *curve = need_child(m, axis, 1);
    path p = curve->kind == IFC_LINE
                 ? wbr_trace_part(m, curve, (curve_trim){0}, (curve_trim){.parameter = 1}, true)
                 : wbr_trace(m, curve);
    if (is_false(m, axis, 2)) wbr_reverse_path(&p);
    return wbr_offset_path(m, &p, UP, offset_of(m, crossing, index));
}

// The axes are lengthened as little as it takes for them to cross. The tangent is the first one's.
static path_point find_crossing(mesher *m, const entity *crossing)
{
    path a = offset_axis(m, crossing, 0), b = offset_axis(m, crossing, 1);
    path_point found = {.parameter = INFINITY};
    wbr_measure_path(&a);
    for (size_t i = 1; i < a.count; i++) {
        for (size_t j = 1; j < b.count; j++) {
            vec2 u = v3_plan(v3_sub(a.data[i].at, a.data[i - 1].at));
            vec2 v = v3_plan(v3_sub(b.data[j].at, b.data[j - 1].at));
            vec2 between = v3_plan(v3_sub(b.data[j - 1].at, a.data[i - 1].at));
            if (v2_cross(u, v) == 0) continue;
            double s = v2_cross(between, v) / v2_cross(u, v),
                   t = v2_cross(between, u) / v2_cross(u, v);
            double beyond =
                fabs(s - clamp(s, 0, 1)) * v2_length(u) + fabs(t - clamp(t, 0, 1)) * v2_length(v);
            if (!(beyond < found.parameter)) continue;
            found = wbr_path_at(&a, a.data[i - 1].parameter + s * v2_length(u));
            found.parameter = beyond;
        }
    }
    if (!(found.parameter < 1e9)) wbr_give_up(m, crossing, "has axes that do not cross");
    found.at.z = offset_of(m, crossing, 2);
    return found;
}

wbr_transform wbr_grid_axes(mesher *m, const entity *placement, const entity **grid)
{
    size_t first = placement->count > 2; // IFC4X3 puts PlacementRelTo before the rest
    const entity *crossing = need_child(m, placement, first);
    const entity *towards = step_child(m->file, placement, first + 1);
    *grid = grid_with(m, axis_of(m, crossing, 0));
    path_point origin = find_crossing(m, crossing);
    vec3 x = towards->kind == IFC_VIRTUALGRIDINTERSECTION
                 ? v3_sub(find_crossing(m, towards).at, origin.at)
                 : wbr_direction_at(m, placement, first + 1, origin.tangent);
    return wbr_frame(origin.at, UP, x);
}
