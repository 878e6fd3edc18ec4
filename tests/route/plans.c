#include "plans.h"

enum { COLUMNS = 3, ROWS = 2, PIECES = 4 };

typedef struct drawing {
    uint64_t seed;
    trial *trial;
    double lines[2][COLUMNS + 1]; // where the walls stand, along X and along Y
    double door;                  // about the width that the load needs
} drawing;

static double draw(drawing *d, double low, double high)
{
    return random_between(&d->seed, low, high);
}

static bool happens(drawing *d, double chance)
{
    return draw(d, 0, 1) < chance;
}

// It stands at `line` on the axis, and runs along the other.
static void add_wall_piece(drawing *d, int axis, double line, double from, double to, double bottom)
{
    add_wall(d->trial, "wall",
             axis ? BOX(from, to, line - 0.05, line + 0.05, bottom, 3)
                  : BOX(line - 0.05, line + 0.05, from, to, bottom, 3));
}

static void add_partition(drawing *d, int axis, double line, double from, double to)
{
    double width = min2(d->door + draw(d, -0.08, 0.35), to - from - 0.1);
    double jamb = draw(d, from + 0.05, to - 0.05 - width);
    add_wall_piece(d, axis, line, from, jamb, 0);
    add_wall_piece(d, axis, line, jamb + width, to, 0);
    add_wall_piece(d, axis, line, jamb, jamb + width, happens(d, 0.1) ? 0 : draw(d, 1.8, 2.4));
}

static vec2 draw_point(drawing *d, int column, int row, double inset)
{
    double x = draw(d, d->lines[0][column] + inset, d->lines[0][column + 1] - inset);
    return (vec2){x, draw(d, d->lines[1][row] + inset, d->lines[1][row + 1] - inset)};
}

static void add_piece(drawing *d)
{
    trial *t = d->trial;
    int column = (int)draw(d, 0, COLUMNS), row = (int)draw(d, 0, ROWS);
    vec2 p = draw_point(d, column, row, 0);
    scene_place(t->scene, t->siting.angle + draw(d, 0, PI),
                place_in_model(t, at(p.x, p.y, 0)).point);
    double x = draw(d, 0.01, 0.4), y = draw(d, 0.01, 0.3), z = draw(d, 0.05, 2.2);
    if (happens(d, 0.3))
        scene_box(t->scene, "beam", "IfcBeam", BOX(-2, 2, -y, y, 1.5 + z / 2, 3));
    else if (happens(d, 0.2))
        add_slab(t, "mat", BOX(-2 * x, 2 * x, -2 * y, 2 * y, 0, z / 70));
    else
        scene_box(t->scene, "furniture", "IfcFurniture", BOX(-x, x, -y, y, 0, z));
    scene_place(t->scene, t->siting.angle, t->siting.offset);
}

static void add_rooms(drawing *d)
{
    const double *x = d->lines[0], *y = d->lines[1];
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++) {
            double slot = column == 1 && happens(d, 0.2) ? draw(d, 0.01, 0.1) : 0;
            add_slab(d->trial, "floor",
                     BOX(x[column] + slot, x[column + 1], y[row], y[row + 1], -0.2, 0));
            if (column) add_partition(d, 0, x[column], y[row], y[row + 1]);
            if (row) add_partition(d, 1, y[row], x[column], x[column + 1]);
        }
    add_wall_piece(d, 0, x[0], y[0], y[ROWS], 0);
    add_wall_piece(d, 0, x[COLUMNS], y[0], y[ROWS], 0);
    add_wall_piece(d, 1, y[0], x[0], x[COLUMNS], 0);
}

static wbr_place draw_place(drawing *d, int column)
{
    vec2 p = draw_point(d, column, (int)draw(d, 0, ROWS), 0.9);
    return happens(d, 0.2) ? facing(p.x, p.y, 0, draw(d, 0, 360)) : at(p.x, p.y, 0);
}

random_plan draw_plan(uint64_t seed, siting siting)
{
    random_plan plan = {.trial = trial_begin(siting)};
    drawing d = {.seed = seed, .trial = &plan.trial};
    double width = draw(&d, 0.4, 0.9), height = draw(&d, 0.5, 2);
    plan.load = happens(&d, 0.25) ? round_load(width, height)
                                  : box_load(width + draw(&d, 0, 1.6), width, height);
    plan.trial.options.margin = happens(&d, 0.3) ? draw(&d, 0, 0.06) : 0;
    d.door = width + 2 * plan.trial.options.margin;
    for (int axis = 0; axis < 2; axis++)
        for (int i = 1; i <= COLUMNS; i++)
            d.lines[axis][i] = d.lines[axis][i - 1] + draw(&d, axis == 0 && i == 2 ? 1.2 : 2, 3.5);
    add_rooms(&d);
    for (int i = 0; i < PIECES; i++) add_piece(&d);
    plan.from = draw_place(&d, 0);
    plan.to = draw_place(&d, COLUMNS - 1);
    return plan;
}
