#include "polygon.h"

#include <string.h>

void clip(polygon *shape, vec3 normal, double offset)
{
    vec3 kept[MOST_CORNERS];
    int count = 0;
    for (int i = 0; i < shape->count; i++) {
        vec3 a = shape->corners[i], b = shape->corners[i + 1 < shape->count ? i + 1 : 0];
        double over_a = v3_dot(normal, a) - offset, over_b = v3_dot(normal, b) - offset;
        if (over_a <= 0) kept[count++] = a;
        if (over_a * over_b < 0) kept[count++] = v3_lerp(a, b, over_a / (over_a - over_b));
    }
    memcpy(shape->corners, kept, (size_t)count * sizeof *kept);
    shape->count = count;
}

void clip_to_plan(polygon *shape, const wbr_bounds *box, double grown)
{
    clip(shape, (vec3){1, 0, 0}, box->max.x + grown);
    clip(shape, (vec3){-1, 0, 0}, grown - box->min.x);
    clip(shape, (vec3){0, 1, 0}, box->max.y + grown);
    clip(shape, (vec3){0, -1, 0}, grown - box->min.y);
}

double distance_to_point(const polygon *shape, vec2 point, vec2 *nearest)
{
    double least = INFINITY;
    vec2 way = {0, 0};
    int left = 0, right = 0;
    for (int i = 0; i < shape->count; i++) {
        vec2 a = v2_sub(v3_plan(shape->corners[i]), point);
        vec2 b = v2_sub(v3_plan(shape->corners[i + 1 < shape->count ? i + 1 : 0]), point);
        vec2 edge = v2_sub(b, a);
        vec2 on_edge = v2_lerp(a, b, clamp(-v2_dot(a, edge) / (v2_dot(edge, edge) + 1e-30), 0, 1));
        if (v2_dot(on_edge, on_edge) < least) least = v2_dot(on_edge, on_edge), way = on_edge;
        left += v2_cross(a, edge) > 1e-9;
        right += v2_cross(a, edge) < -1e-9;
    }
    bool within = (left >= 3 && !right) || (right >= 3 && !left);
    if (nearest) *nearest = within ? point : v2_add(point, way);
    return within ? 0 : sqrt(least);
}

double distance_in_plan(const polygon *shape, const wbr_bounds *box, bool round, double slack)
{
    if (round) return distance_to_point(shape, (vec2){0, 0}, NULL) - box->max.x;
    polygon inside;
    inside.count = shape->count;
    memcpy(inside.corners, shape->corners, (size_t)shape->count * sizeof *shape->corners);
    clip_to_plan(&inside, box, -slack);
    if (inside.count > 0) return -2 * slack;
    double least = INFINITY;
    for (int i = 0; i < shape->count; i++) {
        vec3 p = shape->corners[i];
        double x = p.x - clamp(p.x, box->min.x, box->max.x);
        double y = p.y - clamp(p.y, box->min.y, box->max.y);
        least = min2(least, sqrt(x * x + y * y));
    }
    for (int i = 0; i < 4; i++)
        least = min2(least, distance_to_point(shape, box_corner(box, i), NULL));
    return least;
}
