#include "route/explain/assumptions.h"

#include "route/space/samples.h"

#include <stdio.h>

#define SPACING 0.1
#define SAME_LEVEL 0.5

static void assume(work *work, assumption_array *assumptions, uint32_t item, const char *text)
{
    for (size_t i = 0; i < assumptions->count; i++)
        if (assumptions->data[i].item == item && strcmp(assumptions->data[i].text, text) == 0)
            return;
    PUSH(work, *assumptions, ((wbr_assumption){item, text}));
}

void wbr_assume_for_site(question *question, assumption_array *assumptions)
{
    if (wbr_site_obstacles(question->scenery.site) == WBR_OBSTACLES_BOXES)
        assume(
            &question->work, assumptions, WBR_NONE,
            "each obstacle was taken as its bounding box, so the way may be wider than was found");
}

void wbr_assume_for_load(const decision *decision, assumption_array *assumptions)
{
    question *question = decision->attempt->question;
    double slack = decision->attempt->body.slack;
    if (slack == 0 || (decision->outcome.verdict != WBR_FITS && !decision->between)) return;
    char text[240];
    int length = snprintf(
        text, sizeof text,
        "the load was taken as upright prisms that stand up to about %d mm outside its mesh%s",
        (int)ceil(1000 * slack),
        decision->between ? "; no way was found for them, but the mesh itself may pass"
                          : ", so it may have that much more clearance");
    const char *kept =
        wbr_work_keep(&question->work, &question->scenery.arena, text, (size_t)length + 1, 1);
    if (kept) assume(&question->work, assumptions, WBR_NONE, kept);
}

static const char *floor_assumption(uint32_t flags)
{
    if (flags & PART_ASSUMED_SILL)
        return "no floor is modelled under this door; its sill is taken as floor";
    if (flags & PART_ASSUMED_ROOM)
        return "no floor is modelled in this room; its underside is taken as floor";
    if (flags & PART_ASSUMED_GROUND)
        return "no ground is modelled outside this door; it is taken to be level with the sill";
    return NULL;
}

// False when one of the floors is a stand-in.
static bool assume_floors(space *space, waypoint pose, assumption_array *assumptions)
{
    const patch *patch = space_patch_at(space, pose.at, space_band(space, pose.z));
    pose_box box = pose_box_at(pose.at, pose.heading, 0, 0);
    bool all_read = true;
    for (uint32_t i = 0; patch && i < patch->face_count; i++) {
        const face *face = patch->faces[i];
        const site_part *part = &space->scenery->parts[face->part];
        const char *text = floor_assumption(part->flags);
        if ((!text && !(part->flags & PART_STAND_IN)) ||
            fabs(face_height_at(face, pose.at) - pose.z) > 2 * space->rolled_over)
            continue;
        vec2 corners[3];
        for (int j = 0; j < 3; j++) corners[j] = in_load_frame(&box, face->corners[j]);
        if (wbr_outline_distance(&space->body->footprint, corners, 3, 0) >= 0) continue;
        if (text) assume(space->work, assumptions, part->item, text);
        all_read &= !(part->flags & PART_STAND_IN);
    }
    return all_read;
}

static void assume_door(work *work, const wbr_door *door, assumption_array *assumptions)
{
    if (door->state == WBR_DOOR_OPEN)
        assume(work, assumptions, door->item, "this door is held fully open");
    if (door->state == WBR_DOOR_LEAF_OFF)
        assume(work, assumptions, door->item, "this door's leaf is taken off");
    if (door->state == WBR_DOOR_REMOVED)
        assume(work, assumptions, door->item, "this door is taken out, with its frame");
    if (door->clear[door->state].assumed)
        assume(work, assumptions, door->item,
               *door->note ? door->note : "its clear size is assumed");
}

static bool passes_door(const wbr_door *door, waypoint from, waypoint to)
{
    vec2 outward = v3_plan(door->outward), before = v2_sub(from.at, v3_plan(door->sill)),
         after = v2_sub(to.at, v3_plan(door->sill));
    return (v2_dot(before, outward) < 0) != (v2_dot(after, outward) < 0) &&
           fabs(to.z - door->sill.z) < SAME_LEVEL &&
           fabs(v2_cross(after, outward)) <= door->clear[WBR_DOOR_REMOVED].width / 2 + SPACING;
}

static void assume_ride(question *question, waypoint pose, assumption_array *assumptions)
{
    for (const car *car = question->cars; car < question->cars + question->car_count; car++) {
        if (!wbr_area_holds(&car->area, pose.at)) continue;
        assume(&question->work, assumptions, car->lift->item,
               "this lift runs, and its rated load is not checked");
        if (car->lift->assumed)
            assume(&question->work, assumptions, car->lift->item,
                   "the size of this lift's car or door is assumed");
    }
}

bool wbr_assume_for_path(attempt *attempt, const waypoint_array *path,
                         assumption_array *assumptions)
{
    work *work = &attempt->question->work;
    const wbr_site *site = attempt->question->scenery.site;
    sample_array samples = {0};
    wbr_sample_path(&attempt->space, path, min2(SPACING, attempt->body.width / 2), 0, &samples);
    u32_array doors = {0};
    bool all_read = true;
    for (size_t i = 0; i < samples.count; i++) {
        waypoint pose = samples.data[i].pose;
        all_read &= assume_floors(&attempt->space, pose, assumptions);
        if (pose.by_lift) assume_ride(attempt->question, pose, assumptions);
        vec3 at = {pose.at.x, pose.at.y, pose.z};
        wbr_bounds near = bounds_grown((wbr_bounds){at, at}, SAME_LEVEL + 2 * SPACING);
        if (i == 0 || !work_ok(work, wbr_site_find_doors(site, near, &doors, work->error)))
            continue;
        for (size_t k = 0; k < doors.count; k++)
            if (passes_door(wbr_site_door(site, doors.data[k]), samples.data[i - 1].pose, pose))
                assume_door(work, wbr_site_door(site, doors.data[k]), assumptions);
    }
    ARRAY_FREE(work->context, doors);
    ARRAY_FREE(work->context, samples);
    return all_read;
}

void wbr_assume_for_blockers(question *question, const finding_array *blockers,
                             assumption_array *assumptions)
{
    for (size_t i = 0; i < blockers->count; i++) {
        uint32_t item = blockers->data[i].item;
        const wbr_door *door = wbr_site_door_of(question->scenery.site, item);
        if (door) assume_door(&question->work, door, assumptions);
        for (const car *car = question->cars; car < question->cars + question->car_count; car++)
            if (car->lift->item == item && car->lift->assumed)
                assume(&question->work, assumptions, item,
                       "the size of this lift's car or door is assumed");
    }
}
