#include "cargo.h"

#include "rooms.h"

#define LEG 0.07

void soup_add(soup *soup, vec3 a, vec3 b, vec3 c)
{
    const vec3 corners[] = {a, b, c};
    for (int i = 0; i < 3; i++) {
        assert_ok(ARRAY_PUSH(NULL, soup->indices, (uint32_t)soup->corners.count, &error));
        assert_ok(ARRAY_PUSH(NULL, soup->corners, corners[i], &error));
    }
}

void soup_add_box(soup *soup, wbr_bounds box)
{
    static const int faces[6][4] = {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4},
                                    {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}};
    vec3 at[8];
    for (int i = 0; i < 8; i++)
        at[i] = (vec3){i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                       i & 4 ? box.max.z : box.min.z};
    for (int i = 0; i < 6; i++) {
        soup_add(soup, at[faces[i][0]], at[faces[i][1]], at[faces[i][2]]);
        soup_add(soup, at[faces[i][0]], at[faces[i][2]], at[faces[i][3]]);
    }
}

wbr_triangles soup_triangles(const soup *soup)
{
    return (wbr_triangles){.vertices = (const double *)soup->corners.data,
                           .vertex_count = soup->corners.count,
                           .indices = soup->indices.data,
                           .triangle_count = soup->indices.count / 3};
}

void soup_free(soup *soup)
{
    ARRAY_FREE(NULL, soup->corners);
    ARRAY_FREE(NULL, soup->indices);
}

// The base stops short of one end and one side, and the deck overhangs it there.
static void shape_as_machine(cargo *cargo, uint64_t *seed)
{
    double x = cargo->size.x / 2, y = cargo->size.y / 2, z = cargo->size.z;
    double end = random_between(seed, 0.4, 1) * x, side = random_between(seed, 0.6, 1) * y;
    double deck = random_between(seed, 0.2, 0.4) * z, mast = random_between(seed, -1, 0.3) * x;
    cargo->boxes[0] = BOX(-x, end, -y, side, 0, deck);
    cargo->boxes[1] = BOX(-x, x, -y, y, deck, deck + 0.3 * z);
    cargo->boxes[2] = BOX(mast, mast + 0.7 * x, -y, 0, deck + 0.3 * z, z);
    cargo->count = 3;
}

static void shape_as_table(cargo *cargo, uint64_t *seed)
{
    double inset = random_between(seed, 0, 0.06), under = 0.8 * cargo->size.z;
    cargo->boxes[5] = cargo->boxes[0];
    cargo->boxes[5].min.z = under;
    double x = cargo->size.x / 2 - inset, y = cargo->size.y / 2 - inset;
    cargo->boxes[0] = BOX(-x, x, -y, y, 0, 0);
    for (int i = 0; i < 4; i++) {
        vec2 low = {i & 1 ? x - LEG : -x, i & 2 ? y - LEG : -y};
        cargo->boxes[1 + i] = BOX(low.x, low.x + LEG, low.y, low.y + LEG, 0, under);
    }
    cargo->count = 6;
}

cargo draw_cargo(uint64_t *seed)
{
    double kind = random_between(seed, 0, 1), width = random_between(seed, 0.4, 0.9);
    double height = random_between(seed, 0.5, 2);
    double length = kind < 0.25 ? width : width + random_between(seed, 0, 1.4);
    cargo made = {.shape = kind < 0.25  ? WBR_LOAD_CYLINDER
                           : kind < 0.8 ? WBR_LOAD_BOX
                                        : WBR_LOAD_MESH,
                  .boxes = {BOX(-length / 2, length / 2, -width / 2, width / 2, 0, height)},
                  .count = 1,
                  .size = {length, width, height}};
    if (made.shape != WBR_LOAD_MESH)
        made.skates = random_between(seed, 0, 1) < 0.1 ? 0.1 : 0;
    else if (kind < 0.93)
        shape_as_machine(&made, seed);
    else
        shape_as_table(&made, seed);
    return made;
}

static wbr_bounds grown_box(wbr_bounds box, double grown, bool mirrored)
{
    wbr_bounds made = bounds_grown(box, grown);
    made.min.z = box.min.z == 0 ? 0 : box.min.z - grown;
    if (box.max.z == 0) made.max.z = 0;
    return mirrored ? BOX(made.min.x, made.max.x, -made.max.y, -made.min.y, made.min.z, made.max.z)
                    : made;
}

const wbr_load *pack_cargo(packed_cargo *packed, const cargo *cargo, double grown, bool mirrored)
{
    packed->cargo = *cargo;
    packed->soup.corners.count = packed->soup.indices.count = 0;
    for (size_t i = 0; i < cargo->count; i++) {
        wbr_bounds box = packed->cargo.boxes[i] = grown_box(cargo->boxes[i], grown, mirrored);
        if (box.max.z > 0) soup_add_box(&packed->soup, box);
    }
    packed->mesh = soup_triangles(&packed->soup);
    packed->load = box_load(cargo->size.x + 2 * grown, cargo->size.y + 2 * grown,
                            cargo->size.z + grown - cargo->skates);
    packed->load.shape = cargo->shape;
    packed->load.skates = cargo->skates;
    if (cargo->shape == WBR_LOAD_MESH) packed->load.mesh = &packed->mesh;
    return &packed->load;
}

replayed replay_cargo(const wbr_site *site, const wbr_route *route, const cargo *cargo)
{
    return cargo->shape == WBR_LOAD_MESH ? replay_boxes(site, route, cargo->boxes, cargo->count)
                                         : replay(site, route);
}
