// Finds floors that run on inside a solid, such as a thick wall, where no triangle meets the air
// just above them. Such a floor has an underside of the solid beneath it and a top over it.
#include "floor/canvas.h"

#include "floor/part_notes.h"
#include "floor/sides.h"

// The sums of the sides that a vertical line crosses.
typedef struct crossings {
    int32_t below, above;
} crossings;

typedef struct burial {
    const canvas *canvas;
    cell_range cells;
    size_t width, area;
    crossings *sums; // for each reached layer and each of the cells
} burial;

static crossings *sums_at(const burial *burial, size_t layer, int x, int y)
{
    size_t row = (size_t)(y - burial->cells.y0) * burial->width;
    return burial->sums + layer * burial->area + row + (size_t)(x - burial->cells.x0);
}

// Where the face begins and ends along a line of centres. Two faces get the same value for the
// edge that they share, so exactly one of them has a centre that lies on it.
static bool cross_row(const canvas_face *face, double y, double *left, double *right)
{
    *left = INFINITY;
    *right = -INFINITY;
    for (int i = 0; i < 3; i++) {
        vec2 a = face->corners[i], b = face->corners[(i + 1) % 3];
        vec2 low = a.y < b.y ? a : b, high = a.y < b.y ? b : a;
        if (y < low.y || y >= high.y) continue;
        double x = low.x + (y - low.y) * (high.x - low.x) / (high.y - low.y);
        *left = min2(*left, x);
        *right = max2(*right, x);
    }
    return *left < *right;
}

static void count_face(const burial *burial, const canvas_face *face, int side)
{
    const canvas *canvas = burial->canvas;
    const cell_range *cells = &burial->cells;
    const vec2 *c = face->corners;
    int y0 = first_centre(max2(min2(c[0].y, min2(c[1].y, c[2].y)), cells->y0));
    int y1 = last_centre(min2(max2(c[0].y, max2(c[1].y, c[2].y)), cells->y1 + 1));
    for (int y = y0; y <= y1; y++) {
        double left, right;
        if (!cross_row(face, y + 0.5, &left, &right)) continue;
        int end = first_centre(min2(right, cells->x1 + 1));
        for (int x = first_centre(max2(left, cells->x0)); x < end; x++) {
            double z = face_height(face, x, y);
            for (size_t k = 0; k < canvas->reached.count; k++) {
                crossings *sums = sums_at(burial, k, x, y);
                if (z > canvas->reached.data[k]->from[y * TILE_SIDE + x])
                    sums->above += side;
                else
                    sums->below += side;
            }
        }
    }
}

static void block_inside(const burial *burial, size_t k, uint32_t part)
{
    canvas_layer *layer = burial->canvas->reached.data[k];
    for (int y = burial->cells.y0; y <= burial->cells.y1; y++) {
        for (int x = burial->cells.x0; x <= burial->cells.x1; x++) {
            const crossings *sums = sums_at(burial, k, x, y);
            int cell = y * TILE_SIDE + x;
            if (sums->above <= 0 || sums->below >= 0 || layer->ceiling[cell] == -INFINITY) continue;
            layer->ceiling[cell] = -INFINITY;
            layer->cover[cell] = part;
        }
    }
}

wbr_status wbr_bury_floors(canvas *canvas, uint32_t part, cell_range cells, wbr_error *error)
{
    const wbr_grid *grid = canvas->grid;
    const part_sides *sides;
    triangle_list triangles;
    TRY(wbr_part_sides(&grid->source, part, &canvas->scratch, &sides, error));
    TRY(wbr_part_triangles(grid, part, canvas->place, &canvas->scratch, &triangles, error));

    burial burial = {.canvas = canvas, .cells = cells, .width = (size_t)(cells.x1 - cells.x0) + 1};
    burial.area = burial.width * (size_t)(cells.y1 - cells.y0 + 1);
    burial.sums = ARENA_NEW(&canvas->scratch, crossings, burial.area * canvas->reached.count);
    if (!burial.sums) return OUT_OF_MEMORY(error);
    memset(burial.sums, 0, burial.area * canvas->reached.count * sizeof *burial.sums);

    for (size_t i = 0; i < triangles.count; i++) {
        size_t triangle = listed_triangle(triangles, i);
        if (sides->of[triangle] == SIDE_UPRIGHT) continue;
        vec3 corners[3];
        site_part_triangle(&grid->source.parts[part], triangle, corners);
        canvas_face face;
        if (wbr_canvas_face(canvas, corners, &face))
            count_face(&burial, &face, sides->of[triangle]);
    }
    for (size_t k = 0; k < canvas->reached.count; k++) block_inside(&burial, k, part);
    return WBR_OK;
}
