#include "geom/convex_hull.h"

#include "base/context.h"

enum { FEW_POINTS = 24, MOST_CUTS = 32, POINTS_PER_SQUARE = 2, LEADERS = 5 };

// Faces 0 to 2 look along the axes, and 3 to 5 against them. `u` and `v` run from -1 to 1.
static vec3 direction_at(uint32_t face, double u, double v)
{
    double d[3];
    d[face % 3] = face < 3 ? 1 : -1;
    d[(face + 1) % 3] = u;
    d[(face + 2) % 3] = v;
    return (vec3){d[0], d[1], d[2]};
}

static uint32_t furthest(const hull_map *map, size_t square, const vec3 *points, vec3 d)
{
    uint32_t best = 0;
    double most = -INFINITY;
    for (size_t i = map->starts.data[square]; i < map->starts.data[square + 1]; i++) {
        double along = v3_dot(points[map->listed.data[i]], d);
        best = along > most ? map->listed.data[i] : best;
        most = max2(along, most);
    }
    return best;
}

// A point that is no further than another at a square's corners is no further anywhere in it.
static bool is_hidden(const vec3 *points, uint32_t point, const uint32_t leaders[LEADERS],
                      const vec3 corners[4])
{
    for (int i = 0; i < LEADERS; i++)
        if (leaders[i] == point) return false;
    for (int i = 0; i < LEADERS; i++) {
        vec3 lead = v3_sub(points[leaders[i]], points[point]);
        if (v3_dot(lead, corners[0]) >= 0 && v3_dot(lead, corners[1]) >= 0 &&
            v3_dot(lead, corners[2]) >= 0 && v3_dot(lead, corners[3]) >= 0)
            return true;
    }
    return false;
}

// Lists the next square of `fine`, from the square of `coarse` that holds it.
static wbr_status add_square(const wbr_context *context, const vec3 *points, const hull_map *coarse,
                             hull_map *fine, wbr_error *error)
{
    uint32_t square = (uint32_t)fine->starts.count - 1, cuts = fine->cuts;
    uint32_t face = square / (cuts * cuts), row = square / cuts % cuts, column = square % cuts;
    size_t parent = coarse->cuts ? (face * coarse->cuts + row / 2) * coarse->cuts + column / 2 : 0;

    static const double within[LEADERS][2] = {{0.5, 0.5}, {0, 0}, {0, 1}, {1, 0}, {1, 1}};
    vec3 directions[LEADERS];
    uint32_t leaders[LEADERS];
    for (int i = 0; i < LEADERS; i++) {
        directions[i] = direction_at(face, (row + within[i][0]) * 2 / cuts - 1,
                                     (column + within[i][1]) * 2 / cuts - 1);
        leaders[i] = furthest(coarse, parent, points, directions[i]);
    }
    for (size_t i = coarse->starts.data[parent]; i < coarse->starts.data[parent + 1]; i++)
        if (!is_hidden(points, coarse->listed.data[i], leaders, directions + 1))
            TRY(ARRAY_PUSH(context, fine->listed, coarse->listed.data[i], error));
    return ARRAY_PUSH(context, fine->starts, fine->listed.count, error);
}

static wbr_status refine(const wbr_context *context, const vec3 *points, const hull_map *coarse,
                         hull_map *fine, wbr_error *error)
{
    TRY(wbr_check_cancelled(context, error));
    fine->cuts = coarse->cuts ? 2 * coarse->cuts : 2;
    TRY(ARRAY_PUSH(context, fine->starts, 0, error));
    for (uint32_t i = 0; i < 6 * fine->cuts * fine->cuts; i++)
        TRY(add_square(context, points, coarse, fine, error));
    return WBR_OK;
}

// One list of every point, for all directions.
static wbr_status list_all(const wbr_context *context, uint32_t count, hull_map *map,
                           wbr_error *error)
{
    TRY(ARRAY_RESIZE(context, map->listed, count, error));
    for (uint32_t i = 0; i < count; i++) map->listed.data[i] = i;
    TRY(ARRAY_PUSH(context, map->starts, 0, error));
    return ARRAY_PUSH(context, map->starts, count, error);
}

wbr_status wbr_hull_map_build(const wbr_context *context, const vec3 *points, uint32_t count,
                              hull_map *map, wbr_error *error)
{
    *map = (hull_map){0};
    if (count <= FEW_POINTS) return WBR_OK;
    wbr_status status = list_all(context, count, map, error);
    while (status == WBR_OK && map->cuts < MOST_CUTS &&
           6 * map->cuts * map->cuts * POINTS_PER_SQUARE < count) {
        hull_map fine = {0};
        status = refine(context, points, map, &fine, error);
        wbr_hull_map_free(context, map);
        *map = fine;
    }
    if (status != WBR_OK) wbr_hull_map_free(context, map);
    return status;
}

void wbr_hull_map_free(const wbr_context *context, hull_map *map)
{
    ARRAY_FREE(context, map->starts);
    ARRAY_FREE(context, map->listed);
    map->cuts = 0;
}

static uint32_t cut_at(const hull_map *map, double across)
{
    return (uint32_t)clamp((across + 1) * 0.5 * map->cuts, 0, map->cuts - 1);
}

vec3 wbr_hull_map_support(const hull_map *map, const vec3 *points, vec3 direction)
{
    double d[3] = {direction.x, direction.y, direction.z};
    uint32_t axis = fabs(d[1]) > fabs(d[0]);
    if (fabs(d[2]) > fabs(d[axis])) axis = 2;
    uint32_t face = axis + (d[axis] < 0 ? 3 : 0);
    uint32_t row = cut_at(map, d[(axis + 1) % 3] / fabs(d[axis]));
    uint32_t column = cut_at(map, d[(axis + 2) % 3] / fabs(d[axis]));
    return points[furthest(map, (face * map->cuts + row) * map->cuts + column, points, direction)];
}
