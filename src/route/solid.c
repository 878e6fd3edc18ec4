#include "route/solid.h"

// A solid may lack its underside. A fence, a shaft or a canopy lacks more, and has air in it.
static wbr_status is_enclosed(const wbr_mesh *mesh, vec3 point, double depth, bool *enclosed,
                              wbr_error *error)
{
    static const vec3 ways[] = {{0, 0, 1}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}};
    *enclosed = false;
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        wbr_mesh_hit hit;
        TRY(wbr_mesh_raycast(mesh, &(wbr_mesh_ray){point, ways[i], INFINITY}, &hit, error));
        if (hit.triangle == WBR_NONE) return WBR_OK;
    }
    wbr_mesh_point nearest;
    TRY(wbr_mesh_closest(mesh, point, depth, &nearest, error));
    if (nearest.triangle != WBR_NONE) return WBR_OK;
    wbr_side side;
    TRY(wbr_mesh_inside(mesh, point, WBR_INSIDE_TOLERANT, &side, error));
    *enclosed = side == WBR_INSIDE;
    return WBR_OK;
}

// In a level that is one open mesh, what is over the part's own floor is its air.
static bool floor_is_next_below(space *space, const patch *patch, const wbr_mesh *mesh,
                                uint32_t part, vec3 point)
{
    wbr_mesh_hit hit;
    if (!work_ok(space->work, wbr_mesh_raycast(mesh, &(wbr_mesh_ray){point, {0, 0, -1}, INFINITY},
                                               &hit, space->work->error)))
        return false;
    for (uint32_t i = 0; i < patch->face_count; i++) {
        const face *face = patch->faces[i];
        if (face->part == part &&
            fabs(face_height_at(face, v3_plan(point)) - (point.z - hit.t)) <= 2 * HEIGHT_QUANTUM &&
            wbr_polygon_distance(v3_plan(point), face->corners, 3, NULL) <= HEIGHT_QUANTUM)
            return true;
    }
    return false;
}

uint32_t wbr_solid_around(space *space, waypoint pose, double depth)
{
    const patch *patch = space_patch_at(space, pose.at, space_band(space, pose.z));
    vec3 inside = space->body->inside;
    vec2 at =
        v2_add(pose.at, turned((vec2){cos(pose.heading), sin(pose.heading)}, v3_plan(inside)));
    vec3 point = {at.x, at.y, pose.z + max2(inside.z, space->rolled_over)};
    for (uint32_t i = 0; patch && i < patch->obstacle_count; i++) {
        uint32_t part = patch->obstacles[i];
        const site_part *source = &space->scenery->parts[part];
        if (!(source->flags & PART_BLOCKS) ||
            !bounds_overlap(source->bounds, (wbr_bounds){point, point}))
            continue;
        const wbr_mesh *mesh = wbr_scenery_mesh(space->scenery, part);
        bool enclosed;
        if (!mesh ||
            !work_ok(space->work, is_enclosed(mesh, point, depth, &enclosed, space->work->error)))
            break;
        if (enclosed && !floor_is_next_below(space, patch, mesh, part, point)) return part;
    }
    return WBR_NONE;
}

uint32_t wbr_path_solid(space *space, const waypoint_array *path)
{
    uint32_t part = WBR_NONE;
    for (size_t i = 0; i < path->count && part == WBR_NONE; i++)
        if (i == 0 || path->data[i].by_lift) part = wbr_solid_around(space, path->data[i], 0);
    return part;
}
