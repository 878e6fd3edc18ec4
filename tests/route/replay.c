#include "replay.h"

#include "geom/vec.h"
#include "support/check.h"

#include <stdio.h>

#define STRIDE 0.004
#define SLACK 1e-4
#define LEANING_SLACK 0.003
#define LOOK_BEYOND 0.5
#define SUPPORT_SPACING 0.06

enum { DISC_SIDES = 48, MOST_CORNERS = DISC_SIDES + 8, MOST_LEANS = 16, STRIDES_A_BATCH = 16 };

typedef struct facet {
    vec3 corners[3];
    wbr_bounds bounds;
    vec2 gradient;
    bool floor, forbidden;
    uint32_t item;
} facet;

typedef struct polygon {
    vec3 corners[MOST_CORNERS];
    int count;
} polygon;

typedef struct player {
    const wbr_route *route;
    const wbr_bounds *boxes;
    size_t box_count;
    bool round;
    double radius, top; // of all the boxes
    double depth;       // how far the floor under the footprint may lie below its highest point
    facet *facets;
    const facet **near;
    size_t facet_count, near_count;
    vec2 centre, facing;
    double level; // the highest floor under the footprint
    replayed result;
} player;

static facet make_facet(const wbr_site_part *part, size_t triangle, double steepest)
{
    facet made = {.bounds = bounds_empty(), .item = part->item};
    for (size_t i = 0; i < 3; i++) {
        const double *p =
            part->shape->vertices + (size_t)3 * part->shape->indices[3 * triangle + i];
        made.corners[i] = transform_point(&part->transform, (vec3){p[0], p[1], p[2]});
        made.bounds = bounds_with(made.bounds, made.corners[i]);
    }
    vec3 normal = v3_cross(v3_sub(made.corners[1], made.corners[0]),
                           v3_sub(made.corners[2], made.corners[0]));
    made.forbidden = part->flags & WBR_PART_FORBIDDEN;
    made.floor = (part->flags & WBR_PART_CHANNEL) &&
                 fabs(normal.z) > v3_length(normal) * cos(steepest + 1e-6);
    if (made.floor) made.gradient = (vec2){-normal.x / normal.z, -normal.y / normal.z};
    return made;
}

static void collect_facets(player *player, const wbr_site *site)
{
    wbr_site_part part = {.size = sizeof part};
    size_t count = 1;
    for (size_t i = 0; wbr_site_get_part(site, i, &part); i++) count += part.shape->triangle_count;
    player->facets = calloc(count, sizeof *player->facets);
    player->near = (const facet **)calloc(count, sizeof *player->near);
    if (!player->facets || !player->near) abort();
    for (size_t i = 0; wbr_site_get_part(site, i, &part); i++)
        for (size_t t = 0; t < part.shape->triangle_count; t++)
            player->facets[player->facet_count++] =
                make_facet(&part, t, player->route->options->slope);
}

static void gather_near(player *player)
{
    const wbr_route_options *options = player->route->options;
    double reach = player->radius + options->margin + LOOK_BEYOND + STRIDE * STRIDES_A_BATCH +
                   player->top * sin(options->slope);
    wbr_bounds around = {{player->centre.x - reach, player->centre.y - reach, -INFINITY},
                         {player->centre.x + reach, player->centre.y + reach, INFINITY}};
    player->near_count = 0;
    for (size_t i = 0; i < player->facet_count; i++)
        if (bounds_overlap(player->facets[i].bounds, around))
            player->near[player->near_count++] = &player->facets[i];
}

// Keeps the part where normal . p <= offset.
static void clip(polygon *shape, vec3 normal, double offset)
{
    vec3 kept[MOST_CORNERS];
    int count = 0;
    for (int i = 0; i < shape->count; i++) {
        vec3 a = shape->corners[i], b = shape->corners[(i + 1) % shape->count];
        double over_a = v3_dot(normal, a) - offset, over_b = v3_dot(normal, b) - offset;
        if (over_a <= 0) kept[count++] = a;
        if (over_a * over_b < 0) kept[count++] = v3_lerp(a, b, over_a / (over_a - over_b));
    }
    memcpy(shape->corners, kept, (size_t)count * sizeof *kept);
    shape->count = count;
}

static void clip_to_plan(polygon *shape, const wbr_bounds *box, double grown)
{
    clip(shape, (vec3){1, 0, 0}, box->max.x + grown);
    clip(shape, (vec3){-1, 0, 0}, grown - box->min.x);
    clip(shape, (vec3){0, 1, 0}, box->max.y + grown);
    clip(shape, (vec3){0, -1, 0}, grown - box->min.y);
}

static double distance_to_edges(const polygon *shape, vec2 point)
{
    double least = INFINITY;
    int left = 0, right = 0;
    for (int i = 0; i < shape->count; i++) {
        vec2 a = v2_sub(v3_plan(shape->corners[i]), point);
        vec2 edge = v2_sub(v2_sub(v3_plan(shape->corners[(i + 1) % shape->count]), point), a);
        double t = clamp(-v2_dot(a, edge) / (v2_dot(edge, edge) + 1e-30), 0, 1);
        vec2 nearest = v2_add(a, v2_scale(edge, t));
        least = min2(least, v2_dot(nearest, nearest));
        left += v2_cross(a, edge) > 1e-9;
        right += v2_cross(a, edge) < -1e-9;
    }
    return (left >= 3 && !right) || (right >= 3 && !left) ? 0 : sqrt(least);
}

// In plan, from a box or the disc within it. Below 0 where they overlap by more than `slack`.
static double distance_in_plan(const polygon *shape, const wbr_bounds *box, bool round,
                               double slack)
{
    if (round) return distance_to_edges(shape, (vec2){0, 0}) - box->max.x;
    polygon inside = *shape;
    clip_to_plan(&inside, box, -slack);
    if (inside.count > 0) return -2 * slack;
    double least = INFINITY;
    for (int i = 0; i < shape->count; i++) {
        vec3 p = shape->corners[i];
        double x = p.x - clamp(p.x, box->min.x, box->max.x);
        double y = p.y - clamp(p.y, box->min.y, box->max.y);
        least = min2(least, sqrt(x * x + y * y));
    }
    for (int i = 0; i < 4; i++) {
        vec2 corner = {i & 1 ? box->max.x : box->min.x, i & 2 ? box->max.y : box->min.y};
        least = min2(least, distance_to_edges(shape, corner));
    }
    return least;
}

static vec2 in_load_axes(const player *player, vec2 direction)
{
    return (vec2){v2_dot(player->facing, direction), v2_cross(player->facing, direction)};
}

// Heights stay as they are.
static void place_facet(const player *player, const facet *facet, polygon *shape)
{
    shape->count = 3;
    for (int i = 0; i < 3; i++) {
        vec2 p = in_load_axes(player, v2_sub(v3_plan(facet->corners[i]), player->centre));
        shape->corners[i] = (vec3){p.x, p.y, facet->corners[i].z};
    }
}

// The height at the centre of a plane that rests on the floors under the footprint.
static double rest_height(const player *player, vec2 gradient, double ceiling)
{
    double highest = -INFINITY;
    for (size_t i = 0; i < player->near_count; i++) {
        if (!player->near[i]->floor || player->near[i]->bounds.min.z > ceiling) continue;
        polygon shape;
        place_facet(player, player->near[i], &shape);
        clip_to_plan(&shape, player->boxes, 0);
        for (int side = 0; player->round && shape.count > 0 && side < DISC_SIDES; side++) {
            double angle = 2 * PI * side / DISC_SIDES;
            clip(&shape, (vec3){cos(angle), sin(angle), 0}, player->boxes->max.x);
        }
        clip(&shape, (vec3){0, 0, 1}, ceiling);
        for (int j = 0; j < shape.count; j++)
            highest =
                max2(highest, shape.corners[j].z - v2_dot(gradient, v3_plan(shape.corners[j])));
    }
    return highest;
}

static bool carries(const player *player, const facet *facet, vec2 point)
{
    if (!facet->floor || facet->bounds.min.z > player->level + SLACK ||
        facet->bounds.max.z < player->level - player->depth)
        return false;
    polygon shape;
    place_facet(player, facet, &shape);
    return distance_to_edges(&shape, point) <= player->route->options->gap + SLACK;
}

static bool is_supported(const player *player)
{
    vec3 size = bounds_size(*player->boxes);
    int columns = (int)ceil(size.x / SUPPORT_SPACING), rows = (int)ceil(size.y / SUPPORT_SPACING);
    size_t last = 0; // the facet under one point mostly carries the next too
    for (int row = 0; row <= rows; row++)
        for (int column = 0; column <= columns; column++) {
            vec2 point = {player->boxes->min.x + size.x * column / columns,
                          player->boxes->min.y + size.y * row / rows};
            if (player->round && v2_length(point) > size.x / 2)
                point = v2_scale(point, size.x / 2 / v2_length(point));
            size_t tried = 0;
            for (; tried < player->near_count && !carries(player, player->near[last], point);
                 tried++)
                last = (last + 1) % player->near_count;
            if (tried == player->near_count) return false;
        }
    return true;
}

// Gives the least clearance with the load turned to lie parallel to this gradient.
static double side_clearance(const player *player, vec2 gradient, double slack, uint32_t *item)
{
    const wbr_route_options *options = player->route->options;
    bool level = v2_length(gradient) < 1e-6;
    vec3 foot = {0, 0, level ? player->level : rest_height(player, gradient, player->level)};
    vec3 up = v3_unit((vec3){-gradient.x, -gradient.y, 1});
    vec3 along = v3_unit((vec3){1, 0, gradient.x}), across = v3_cross(up, along);
    double least = options->margin + LOOK_BEYOND;
    for (size_t i = 0; i < player->near_count; i++)
        for (size_t b = 0; b < player->box_count; b++) {
            const wbr_bounds *box = &player->boxes[b];
            polygon shape;
            place_facet(player, player->near[i], &shape);
            for (int j = 0; j < 3; j++) {
                vec3 p = v3_sub(shape.corners[j], foot);
                shape.corners[j] = (vec3){v3_dot(p, along), v3_dot(p, across), v3_dot(p, up)};
            }
            clip(&shape, (vec3){0, 0, -1}, -max2(box->min.z, options->step) - slack);
            clip(&shape, (vec3){0, 0, 1}, box->max.z + options->margin - slack);
            if (shape.count == 0) continue;
            double distance = distance_in_plan(&shape, box, player->round, slack);
            if (player->near[i]->forbidden) distance += options->margin;
            if (distance < least) least = distance, *item = player->near[i]->item;
        }
    return least;
}

// At a change of slope, the load may lie parallel to either side.
static size_t find_leans(const player *player, vec2 leans[MOST_LEANS])
{
    size_t count = 0;
    for (size_t i = 0; i < player->near_count && count < MOST_LEANS; i++)
        if (carries(player, player->near[i], (vec2){0, 0}))
            leans[count++] = in_load_axes(player, player->near[i]->gradient);
    return count;
}

static void note_fault(player *player, const char *what, const char *name)
{
    if (player->result.fault[0]) return;
    (void)snprintf(player->result.fault, sizeof player->result.fault,
                   "the load %s%s at (%.4f, %.4f), heading %.2f", what, name, player->centre.x,
                   player->centre.y, atan2(player->facing.y, player->facing.x) * 180 / PI);
}

static void check_clearance(player *player)
{
    vec2 leans[MOST_LEANS];
    size_t count = find_leans(player, leans);
    uint32_t item = 0;
    for (size_t i = 0; i < count; i++) {
        double slack = v2_length(leans[i]) < 1e-6 ? SLACK : LEANING_SLACK;
        double clearance = side_clearance(player, leans[i], slack, &item);
        if (clearance < player->route->options->margin - slack) continue;
        player->result.clearance = min2(player->result.clearance, clearance);
        return;
    }
    if (count == 0) note_fault(player, "has no floor under its centre", "");
    note_fault(player, "hits ", wbr_model_item(player->route->model, item)->name);
}

static void stand_at(player *player, wbr_route_pose pose)
{
    player->centre = (vec2){pose.x, pose.y};
    player->facing = (vec2){cos(pose.heading), sin(pose.heading)};
}

// At the start, and on leaving a lift.
static void set_down(player *player, wbr_route_pose pose)
{
    stand_at(player, pose);
    gather_near(player);
    player->level = rest_height(player, (vec2){0, 0}, pose.z + player->depth / 2);
    if (!is_supported(player)) note_fault(player, "is set down off the floor", "");
    check_clearance(player);
}

static void travel(player *player, wbr_route_pose from, wbr_route_pose to)
{
    const wbr_route_options *options = player->route->options;
    double turn = remainder(to.heading - from.heading, 2 * PI);
    double sweep = hypot(to.x - from.x, to.y - from.y) + player->radius * fabs(turn);
    double climb = options->step + (STRIDE + options->gap) * tan(options->slope) + SLACK;
    int strides = (int)ceil(sweep / STRIDE);
    for (int i = 1; i <= strides && !player->result.fault[0]; i++) {
        double t = (double)i / strides, before = player->level;
        stand_at(player,
                 (wbr_route_pose){from.x + t * (to.x - from.x), from.y + t * (to.y - from.y), 0,
                                  from.heading + t * turn});
        if (i % STRIDES_A_BATCH == 1) gather_near(player);
        player->level = rest_height(player, (vec2){0, 0}, before + climb);
        if (player->level < before - climb) note_fault(player, "drops off an edge", "");
        if (i % STRIDES_A_BATCH == 1 && !is_supported(player))
            note_fault(player, "leaves the floor", "");
        check_clearance(player);
    }
    if (fabs(to.z - player->level) > player->depth) note_fault(player, "is on another floor", "");
}

static replayed play(const wbr_site *site, player *player)
{
    const wbr_route *route = player->route;
    for (size_t i = 0; i < player->box_count; i++) {
        vec3 far = v3_max(player->boxes[i].max, v3_scale(player->boxes[i].min, -1));
        player->radius = max2(player->radius, player->round ? far.x : hypot(far.x, far.y));
        player->top = max2(player->top, far.z);
    }
    double pitch = route->options->step > 0.1 ? 1 : tan(route->options->slope); // stairs or ramps
    player->depth = 2 * (route->options->step + player->radius * pitch) + SLACK;
    player->result.clearance = INFINITY;
    collect_facets(player, site);

    if (route->pose_count == 0) note_fault(player, "has no route", "");
    for (size_t i = 0; i < route->pose_count; i++) {
        wbr_route_pose from = route->poses[i ? i - 1 : 0], to = route->poses[i];
        if (from.x == to.x && from.y == to.y && from.heading == to.heading)
            set_down(player, to);
        else
            travel(player, from, to);
    }
    free(player->facets);
    free((void *)player->near);
    return player->result;
}

replayed replay(const wbr_site *site, const wbr_route *route)
{
    const wbr_load *load = route->load;
    bool round = load->shape == WBR_LOAD_CYLINDER;
    double x = load->length / 2, y = round ? x : load->width / 2;
    wbr_bounds box = {{-x, -y, 0}, {x, y, load->height + load->skates}};
    return play(site, &(player){.route = route, .boxes = &box, .box_count = 1, .round = round});
}

replayed replay_boxes(const wbr_site *site, const wbr_route *route, const wbr_bounds *boxes,
                      size_t count)
{
    return play(site, &(player){.route = route, .boxes = boxes, .box_count = count});
}
