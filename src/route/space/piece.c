#include "route/space/piece.h"

enum { FEW = 4, BALANCE_FROM_DEPTH = 24 };

void wbr_piece_add(work *work, arena *arena, piece_array *pieces, const vec2 *points,
                   uint32_t count, uint32_t part)
{
    piece made = {.count = count, .part = part};
    made.points = wbr_work_keep(work, arena, points, count, sizeof *points);
    if (!made.points) return;
    vec2 sum = {0, 0};
    for (uint32_t i = 1; i < count; i++) sum = v2_add(sum, v2_sub(points[i], points[0]));
    made.centre = v2_add(points[0], v2_scale(sum, 1.0 / count));
    for (uint32_t i = 0; i < count; i++)
        made.radius = max2(made.radius, v2_distance(made.centre, points[i]));
    PUSH(work, *pieces, made);
}

// Puts first the pieces on the lower side of the middle, across the longer way, and counts them.
static size_t partition(piece *pieces, size_t count, vec2 middle, bool across_x)
{
    size_t lower = 0;
    for (size_t i = 0; i < count; i++) {
        if (across_x ? pieces[i].centre.x >= middle.x : pieces[i].centre.y >= middle.y) continue;
        piece moved = pieces[i];
        pieces[i] = pieces[lower];
        pieces[lower++] = moved;
    }
    return lower;
}

static piece cluster(work *work, arena *arena, piece *pieces, size_t count, int depth)
{
    if (count == 1) return pieces[0];
    wbr_bounds box = bounds_empty();
    for (size_t i = 0; i < count; i++)
        box = bounds_with(box, (vec3){pieces[i].centre.x, pieces[i].centre.y, 0});
    vec2 middle = v3_plan(bounds_centre(box));

    piece whole = {0};
    double nearest = INFINITY;
    for (size_t i = 0; i < count; i++) {
        vec2 off = v2_sub(pieces[i].centre, middle);
        if (v2_dot(off, off) >= nearest) continue;
        nearest = v2_dot(off, off);
        whole.centre = pieces[i].centre;
        whole.part = pieces[i].part;
    }
    double squared = 0;
    for (size_t i = 0; i < count; i++) {
        for (uint32_t j = 0; j < pieces[i].count; j++) {
            vec2 off = v2_sub(pieces[i].points[j], whole.centre);
            squared = max2(squared, v2_dot(off, off));
        }
    }
    whole.radius = sqrt(squared);

    piece halves[2];
    if (count > FEW) {
        size_t lower = partition(pieces, count, middle, bounds_size(box).x > bounds_size(box).y);
        if (lower == 0 || lower == count || depth >= BALANCE_FROM_DEPTH) lower = count / 2;
        halves[0] = cluster(work, arena, pieces, lower, depth + 1);
        halves[1] = cluster(work, arena, pieces + lower, count - lower, depth + 1);
        pieces = halves;
        count = 2;
    }
    whole.children = wbr_work_keep(work, arena, pieces, count, sizeof *pieces);
    whole.count = whole.children ? (uint32_t)count : 0;
    return whole;
}

const piece *wbr_piece_gather(work *work, arena *arena, piece_array *pieces)
{
    if (pieces->count == 0) return NULL;
    piece whole = cluster(work, arena, pieces->data, pieces->count, 0);
    pieces->count = 0;
    return wbr_work_keep(work, arena, &whole, 1, sizeof whole);
}
