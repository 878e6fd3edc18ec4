#include "scan.h"

#include "geom/vec.h"
#include "harness.h"

#include <stdlib.h>

typedef struct scanned {
    wbr_bounds bounds;
    vec3 corners[3];
    bool carries;
} scanned;

typedef struct interval {
    double low, high;
} interval;

// Keeps the part of the polygon where `sign` times the coordinate is at most `limit`.
static int cut(const vec3 *in, int count, int axis, double sign, double limit, vec3 *out)
{
    int kept = 0;
    for (int i = 0; i < count; i++) {
        vec3 a = in[i], b = in[(i + 1) % count];
        double da = limit - sign * v3_axis(a, axis), db = limit - sign * v3_axis(b, axis);
        if (da >= 0) out[kept++] = a;
        if ((da >= 0) != (db >= 0)) out[kept++] = v3_lerp(a, b, da / (da - db));
    }
    return kept;
}

// Empty when the triangle misses the column.
static interval heights_in(const vec3 corners[3], wbr_bounds column)
{
    vec3 a[16], b[16];
    int count = cut(corners, 3, 0, 1, column.max.x, a);
    count = cut(a, count, 0, -1, -column.min.x, b);
    count = cut(b, count, 1, 1, column.max.y, a);
    count = cut(a, count, 1, -1, -column.min.y, b);
    interval heights = {INFINITY, -INFINITY};
    for (int i = 0; i < count; i++)
        heights = (interval){min2(heights.low, b[i].z), max2(heights.high, b[i].z)};
    return heights;
}

static int count_floors(const scanned *triangles, size_t count, wbr_bounds column,
                        const walker *walker, interval *solids, double *floors)
{
    size_t solid_count = 0, floor_count = 0;
    wbr_bounds ray = bounds_grown((wbr_bounds){bounds_centre(column), bounds_centre(column)}, 1e-9);
    for (size_t i = 0; i < count; i++) {
        if (!bounds_overlap(triangles[i].bounds, column)) continue;
        solids[solid_count++] = heights_in(triangles[i].corners, column);
        if (!triangles[i].carries) continue;
        double z = heights_in(triangles[i].corners, ray).high;
        if (isfinite(z)) floors[floor_count++] = z;
    }
    int open = 0;
    for (size_t i = 0; i < floor_count; i++) {
        bool clear = true;
        for (size_t k = 0; k < solid_count && clear; k++)
            clear = solids[k].high <= floors[i] + walker->step ||
                    solids[k].low >= floors[i] + walker->height;
        for (size_t k = 0; k < i && clear; k++) clear = fabs(floors[k] - floors[i]) > walker->step;
        open += clear;
    }
    return open;
}

double scan_area(const soup *soup, wbr_bounds bounds, const walker *walker)
{
    size_t count = (size_t)soup->triangle_count;
    scanned *triangles = bench_allocate(count, sizeof *triangles);
    for (size_t i = 0; i < count; i++) {
        vec3 *c = triangles[i].corners;
        triangles[i].bounds = bounds_empty();
        for (size_t k = 0; k < 3; k++) {
            const float *p = soup->vertices + 3 * (size_t)soup->indices[3 * i + k];
            c[k] = (vec3){p[2], p[0], p[1]};
            triangles[i].bounds = bounds_with(triangles[i].bounds, c[k]);
        }
        vec3 normal = v3_unit(v3_cross(v3_sub(c[1], c[0]), v3_sub(c[2], c[0])));
        triangles[i].carries = i < (size_t)soup->channel_triangles &&
                               normal.z >= cos(walker->slope_degrees * PI / 180);
    }

    interval *solids = bench_allocate(count, sizeof *solids);
    double *floors = bench_allocate(count, sizeof *floors), cell = walker->cell, area = 0;
    for (int y = 0; bounds.min.y + y * cell < bounds.max.y; y++) {
        for (int x = 0; bounds.min.x + x * cell < bounds.max.x; x++) {
            vec3 corner = {bounds.min.x + x * cell, bounds.min.y + y * cell, bounds.min.z};
            wbr_bounds column = {corner, {corner.x + cell, corner.y + cell, bounds.max.z}};
            area += count_floors(triangles, count, column, walker, solids, floors) * cell * cell;
        }
    }
    free(triangles);
    free(solids);
    free(floors);
    return area;
}
