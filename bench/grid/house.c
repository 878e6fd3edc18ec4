#include "house.h"

#include "geom/vec.h"
#include "harness.h"

#include <stdlib.h>

#define STOREY 2.8
#define CLEAR 2.6

enum { MOST_VERTICES = 4096, MOST_TRIANGLES = 8192, ROUND = 16 };

// The item in hand is one shape, placed by `frame` as its solids are added.
typedef struct joinery {
    wbr_builder *builder;
    wbr_transform frame;
    vec3 vertices[MOST_VERTICES];
    uint32_t indices[3 * MOST_TRIANGLES];
    uint32_t vertex_count, index_count;
} joinery;

static void stand_at(joinery *shop, double x, double y, double z, double degrees)
{
    double c = cos(degrees * PI / 180), s = sin(degrees * PI / 180);
    shop->frame =
        transform_from_axes((vec3){c, s, 0}, (vec3){-s, c, 0}, (vec3){0, 0, 1}, (vec3){x, y, z});
}

static void add_triangle(joinery *shop, uint32_t a, uint32_t b, uint32_t c)
{
    uint32_t corners[3] = {a, b, c};
    for (int i = 0; i < 3; i++)
        shop->indices[shop->index_count++] = shop->vertex_count + corners[i];
}

// A closed solid through rings of `sides` points each, which run anticlockwise seen from the last.
static void loft(joinery *shop, const vec3 *points, uint32_t rings, uint32_t sides)
{
    for (uint32_t ring = 0; ring + 1 < rings; ring++) {
        for (uint32_t i = 0; i < sides; i++) {
            uint32_t a = ring * sides + i, b = ring * sides + (i + 1) % sides;
            add_triangle(shop, a, b, b + sides);
            add_triangle(shop, a, b + sides, a + sides);
        }
    }
    uint32_t last = (rings - 1) * sides;
    for (uint32_t i = 1; i + 1 < sides; i++) {
        add_triangle(shop, 0, i + 1, i);
        add_triangle(shop, last, last + i, last + i + 1);
    }
    for (uint32_t i = 0; i < rings * sides; i++)
        shop->vertices[shop->vertex_count++] = transform_point(&shop->frame, points[i]);
}

// A box whose far side, along Y, is lifted by `rise`.
static void pitched_box(joinery *shop, vec3 low, vec3 high, double rise)
{
    vec3 points[8];
    for (int i = 0; i < 8; i++) {
        bool right = i % 4 == 1 || i % 4 == 2, far = i % 4 >= 2;
        points[i] = (vec3){right ? high.x : low.x, far ? high.y : low.y,
                           (i < 4 ? low.z : high.z) + (far ? rise : 0)};
    }
    loft(shop, points, 2, 4);
}

static void box(joinery *shop, double x0, double x1, double y0, double y1, double z0, double z1)
{
    pitched_box(shop, (vec3){x0, y0, z0}, (vec3){x1, y1, z1}, 0);
}

// A turned piece on an upright axis, which swells towards its middle.
static void spindle(joinery *shop, vec3 foot, double height, double radius, uint32_t rings)
{
    vec3 points[16 * ROUND];
    for (uint32_t i = 0; i < rings * ROUND; i++) {
        uint32_t ring = i / ROUND;
        double up = ring / (rings - 1.0), angle = 2 * PI * (i % ROUND) / ROUND;
        double out = radius * (0.6 + 0.4 * sin(PI * up));
        points[i] = v3_add(foot, (vec3){out * cos(angle), out * sin(angle), up * height});
    }
    loft(shop, points, rings, ROUND);
}

static void finish(joinery *shop, const char *class_name)
{
    wbr_triangles triangles = {.vertices = &shop->vertices[0].x,
                               .vertex_count = shop->vertex_count,
                               .indices = shop->indices,
                               .triangle_count = shop->index_count / 3};
    wbr_part part = {.transform = transform_identity()};
    BENCH_OK(wbr_builder_add_shape(shop->builder, &triangles, &part.shape, &error));
    wbr_item item = wbr_item_default();
    item.class_name = class_name;
    item.parts = &part;
    item.part_count = 1;
    BENCH_OK(wbr_builder_add_item(shop->builder, &item, NULL, &error));
    shop->vertex_count = shop->index_count = 0;
}

// Along X from the frame's origin, with a window or a doorway in each bay of about four metres.
static void wall(joinery *shop, double length, double thickness, bool windows)
{
    int bays = (int)(length / 4 + 0.5);
    double bay = length / bays, sill = windows ? 0.9 : 0;
    for (int i = 0; i < bays; i++) {
        double left = (i + 0.5) * bay - 0.6, right = left + 1.2;
        box(shop, i * bay, left, 0, thickness, 0, CLEAR);
        box(shop, right, (i + 1) * bay, 0, thickness, 0, CLEAR);
        box(shop, left, right, 0, thickness, 2.1, CLEAR);
        if (windows) box(shop, left, right, 0, thickness, 0, sill);
        finish(shop, "IfcWall");

        box(shop, left, left + 0.05, 0.02, 0.09, sill, 2.1);
        box(shop, right - 0.05, right, 0.02, 0.09, sill, 2.1);
        box(shop, left + 0.05, right - 0.05, 0.02, 0.09, 2.05, 2.1);
        if (windows) {
            box(shop, left + 0.05, right - 0.05, 0.05, 0.06, sill, 2.05);
            spindle(shop, (vec3){left + 0.03, 0.12, 1.4}, 0.12, 0.012, 4);
        }
        finish(shop, windows ? "IfcWindow" : "IfcMember");
    }
}

static void legs_and_top(joinery *shop, double half_x, double half_y, double height)
{
    for (int i = 0; i < 4; i++) {
        vec3 foot = {(i & 1 ? 1 : -1) * (half_x - 0.04), (i & 2 ? 1 : -1) * (half_y - 0.04), 0};
        spindle(shop, foot, height - 0.04, 0.03, 3);
    }
    box(shop, -half_x, half_x, -half_y, half_y, height - 0.04, height);
}

static void furnish(joinery *shop, double x, double y, double z, uint64_t *seed)
{
    double turn = random_between(seed, 0, 180);
    stand_at(shop, x, y, z, turn);
    legs_and_top(shop, 0.7, 0.4, 0.75);
    finish(shop, "IfcFurniture");
    spindle(shop, (vec3){0, 0, 2.1}, 0.5, 0.2, 8);
    finish(shop, "IfcLightFixture");
    for (int side = 0; side < 2; side++) {
        double angle = (turn + 90 + 180 * side) * PI / 180;
        stand_at(shop, x + 0.7 * cos(angle), y + 0.7 * sin(angle), z, turn + 180 * side);
        legs_and_top(shop, 0.22, 0.22, 0.45);
        box(shop, -0.22, 0.22, 0.19, 0.22, 0.45, 0.9);
        finish(shop, "IfcFurniture");
    }
    stand_at(shop, x - 1.8, y + 1, z, 0);
    box(shop, 0, 0.55, 0, 1, 0, 2);
    spindle(shop, (vec3){0.57, 0.5, 1}, 0.1, 0.015, 4);
    finish(shop, "IfcFurniture");
}

static void storey(joinery *shop, double z, uint64_t *seed)
{
    const double walls[][5] = {{0, 0, 0, 12, 0.3},          {12, 0.3, 90, 9.4, 0.3},
                               {12, 10, 180, 12, 0.3},      {0, 9.7, 270, 9.4, 0.3},
                               {0.3, 4.95, 0, 11.4, 0.12},  {4.1, 0.3, 90, 4.65, 0.12},
                               {8.05, 0.3, 90, 4.65, 0.12}, {4.1, 5.07, 90, 4.63, 0.12}};
    for (size_t i = 0; i < sizeof walls / sizeof *walls; i++) {
        stand_at(shop, walls[i][0], walls[i][1], z, walls[i][2]);
        wall(shop, walls[i][3], walls[i][4], i < 4);
    }
    const vec2 rooms[] = {{2.2, 2.4}, {6.1, 2.4}, {10, 2.4}, {2.2, 7.3}, {6.1, 7}};
    for (size_t i = 0; i < sizeof rooms / sizeof *rooms; i++)
        furnish(shop, rooms[i].x, rooms[i].y, z, seed);
}

static void slabs_and_stair(joinery *shop)
{
    stand_at(shop, 0, 0, 0, 0);
    const double slabs[][5] = {{0, 12, 0, 10, 0},
                               {0, 12, 0, 8.5, STOREY},
                               {0, 6.3, 8.5, 10, STOREY},
                               {10.5, 12, 8.5, 10, STOREY}};
    for (size_t i = 0; i < sizeof slabs / sizeof *slabs; i++) {
        box(shop, slabs[i][0], slabs[i][1], slabs[i][2], slabs[i][3], slabs[i][4] - 0.2,
            slabs[i][4]);
        finish(shop, "IfcSlab");
    }
    enum { STEPS = 15 };
    const double rise = STOREY / (STEPS + 1), going = 0.28;
    for (int i = 0; i < STEPS; i++)
        box(shop, 6.3 + i * going, 6.3 + (i + 1) * going, 8.5, 9.7, i * rise, (i + 1) * rise);
    finish(shop, "IfcStairFlight");
    for (int i = 0; i < STEPS; i++)
        spindle(shop, (vec3){6.44 + i * going, 8.53, (i + 1) * rise}, 0.9, 0.02, 4);
    finish(shop, "IfcRailing");
}

static void roof(joinery *shop)
{
    for (int side = 0; side < 2; side++) {
        stand_at(shop, 12 * side, 10 * side, STOREY + CLEAR, 180 * side);
        pitched_box(shop, (vec3){-0.4, -0.4, 0}, (vec3){12.4, 5, 0.2}, 3);
        finish(shop, "IfcRoof");
        for (int i = 0; i < 20; i++) {
            pitched_box(shop, (vec3){0.2 + 0.6 * i, -0.4, -0.16}, (vec3){0.28 + 0.6 * i, 5, 0}, 3);
            finish(shop, "IfcMember");
        }
    }
}

wbr_model *generate_house(void)
{
    joinery *shop = bench_allocate(1, sizeof *shop);
    BENCH_OK(wbr_builder_create(NULL, &shop->builder, &error));
    uint64_t seed = 1;
    slabs_and_stair(shop);
    storey(shop, 0, &seed);
    storey(shop, STOREY, &seed);
    roof(shop);

    wbr_model *model;
    BENCH_OK(wbr_builder_finish(shop->builder, &model, &error));
    wbr_builder_destroy(shop->builder);
    free(shop);
    return model;
}
