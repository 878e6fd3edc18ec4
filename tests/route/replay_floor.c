// The floor under a replayed load, from a lattice of points on its footprint.
#include "player.h"

#include "support/check.h"

#define SPACING 0.05
#define FINEST 0.001

typedef struct floor_tile {
    polygon shape; // in the load's frame
    vec2 gradient;
    double top;
} floor_tile;

// The floors about the footprint, up to the load's top.
typedef struct ground {
    const player *player;
    floor_tile *tiles;
    size_t count;
    double across; // of a gap that is bridged, and where two such cross
} ground;

double rest_height(const player *player, vec2 gradient, double ceiling)
{
    double highest = -INFINITY;
    bool level = gradient.x == 0 && gradient.y == 0;
    for (size_t i = 0; i < player->near_count; i++) {
        if (!player->near[i]->floor || player->near[i]->bounds.min.z > ceiling) continue;
        if (level && player->near[i]->bounds.max.z <= highest) continue;
        polygon shape;
        place_facet(player, player->near[i], &shape);
        clip_to_plan(&shape, player->boxes, 0);
        for (int side = 0; player->round && shape.count > 0 && side < DISC_SIDES; side++) {
            vec2 out = unit_at(2 * PI * side / DISC_SIDES);
            clip(&shape, (vec3){out.x, out.y, 0}, player->boxes->max.x);
        }
        clip(&shape, (vec3){0, 0, 1}, ceiling);
        for (int j = 0; j < shape.count; j++)
            highest =
                max2(highest, shape.corners[j].z - v2_dot(gradient, v3_plan(shape.corners[j])));
    }
    return highest;
}

static bool is_floor_up_to(const player *player, const facet *facet, double ceiling)
{
    return facet->floor && facet->bounds.min.z <= ceiling &&
           facet->bounds.max.z >= player->level - player->depth;
}

size_t find_leans(const player *player, vec2 leans[MOST_LEANS])
{
    double foot = max2(player->route->options->gap, 0.03) + SLACK;
    size_t count = 0;
    for (size_t i = 0; i < player->near_count && count < MOST_LEANS; i++) {
        if (!is_floor_up_to(player, player->near[i], player->level + SLACK)) continue;
        polygon shape;
        place_facet(player, player->near[i], &shape);
        if (distance_to_point(&shape, (vec2){0, 0}, NULL) <= foot)
            leans[count++] = seen_facing(player->facing, player->near[i]->gradient);
    }
    return count;
}

static ground survey_ground(const player *player)
{
    ground made = {player, malloc((player->near_count + 1) * sizeof *made.tiles), 0,
                   sqrt(2) * player->route->options->gap + 2 * SLACK};
    if (!made.tiles) abort();
    for (size_t i = 0; i < player->near_count; i++) {
        if (!is_floor_up_to(player, player->near[i], player->level + player->top)) continue;
        floor_tile *tile = &made.tiles[made.count];
        place_facet(player, player->near[i], &tile->shape);
        tile->gradient = seen_facing(player->facing, player->near[i]->gradient);
        tile->top = player->near[i]->bounds.max.z;
        made.count +=
            distance_in_plan(&tile->shape, player->boxes, player->round, 0) <= made.across;
    }
    return made;
}

// The highest floor within reach of a point that is not above the load's level.
static double floor_height(const ground *ground, vec2 point, double reach)
{
    double highest = -INFINITY;
    for (const floor_tile *tile = ground->tiles; tile < ground->tiles + ground->count; tile++) {
        vec2 nearest;
        if (tile->top <= highest || distance_to_point(&tile->shape, point, &nearest) > reach)
            continue;
        vec3 corner = tile->shape.corners[0];
        double height = corner.z + v2_dot(tile->gradient, v2_sub(nearest, v3_plan(corner)));
        if (height <= ground->player->level + SLACK) highest = max2(highest, height);
    }
    return highest;
}

// Whether a point with no floor under it has floors close by on two sides.
static bool is_bridged(const ground *ground, vec2 point)
{
    for (size_t i = 0; i < ground->count; i++) {
        vec2 near, far;
        if (distance_to_point(&ground->tiles[i].shape, point, &near) > ground->across) continue;
        for (size_t j = 0; j < i; j++)
            if (distance_to_point(&ground->tiles[j].shape, point, &far) <= ground->across &&
                v2_dot(v2_sub(near, point), v2_sub(far, point)) <= 0)
                return true;
    }
    return false;
}

// Whether the floor goes from one point to another by no edge higher than the step.
static bool is_joined(const ground *ground, vec2 a, vec2 b, double reach)
{
    const wbr_route_options *options = ground->player->route->options;
    double apart = v2_distance(a, b);
    double rise = fabs(floor_height(ground, a, reach) - floor_height(ground, b, reach));
    if (rise <= options->step + (apart + 2 * reach) * tan(options->slope) + SLACK) return true;
    vec2 middle = v2_lerp(a, b, 0.5);
    return apart > FINEST && is_joined(ground, a, middle, reach) &&
           is_joined(ground, middle, b, reach);
}

static vec2 lattice_point(const player *player, double along, double across)
{
    vec3 size = bounds_size(*player->boxes);
    vec2 point = {player->boxes->min.x + size.x * along, player->boxes->min.y + size.y * across};
    double beyond = player->round ? v2_length(point) / (size.x / 2) : 1;
    return beyond > 1 ? v2_scale(point, 1 / beyond) : point;
}

// A lower floor that shows through a gap is no edge, so a fault is looked at again with gaps shut.
static void check_between(player *player, const ground *ground, vec2 a, vec2 b)
{
    if (!is_joined(ground, a, b, SLACK) && !is_joined(ground, a, b, ground->across))
        note_fault(player, "hangs over an edge", "");
}

void check_support(player *player)
{
    ground ground = survey_ground(player);
    vec3 size = bounds_size(*player->boxes);
    int columns = (int)ceil(size.x / SPACING), rows = (int)ceil(size.y / SPACING);
    for (int row = 0; row <= rows && !player->result.fault[0]; row++)
        for (int column = 0; column <= columns; column++) {
            double along = (double)column / columns, across = (double)row / rows;
            vec2 point = lattice_point(player, along, across);
            double height = floor_height(&ground, point, SLACK);
            if (isinf(height) && !is_bridged(&ground, point))
                note_fault(player, "leaves the floor", "");
            if (height >= player->level - player->route->options->step - SLACK) continue;
            for (int side = -1; side <= 1; side += 2) {
                double next_along = clamp(along + (double)side / columns, 0, 1);
                double next_across = clamp(across + (double)side / rows, 0, 1);
                check_between(player, &ground, point, lattice_point(player, next_along, across));
                check_between(player, &ground, point, lattice_point(player, along, next_across));
            }
        }
    free(ground.tiles);
}
