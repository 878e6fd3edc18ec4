// Random loads, described by boxes so that the replay knows them exactly.
#ifndef TESTS_ROUTE_CARGO_H
#define TESTS_ROUTE_CARGO_H

#include "base/array.h"
#include "geom/vec.h"
#include "replay.h"

// Triangles that share no corners.
typedef struct soup {
    ARRAY(vec3) corners;
    u32_array indices;
} soup;

void soup_add(soup *soup, vec3 a, vec3 b, vec3 c);
void soup_add_box(soup *soup, wbr_bounds box);
wbr_triangles soup_triangles(const soup *soup);
void soup_free(soup *soup);

enum { CARGO_BOXES = 6 };

// The boxes are as replay_boxes takes them. A cylinder is the one within its box.
typedef struct cargo {
    wbr_load_shape shape;
    wbr_bounds boxes[CARGO_BOXES];
    size_t count;
    vec3 size;
    double skates; // part of the height of a box or a cylinder
} cargo;

// A box, a cylinder, a machine with a mast and an overhang, or a table.
cargo draw_cargo(uint64_t *seed);

typedef struct packed_cargo {
    cargo cargo; // as it has been grown and mirrored
    wbr_load load;
    soup soup;
    wbr_triangles mesh;
} packed_cargo;

// `packed` is all zeros, or has been packed before. Its soup must be freed.
const wbr_load *pack_cargo(packed_cargo *packed, const cargo *cargo, double grown, bool mirrored);

replayed replay_cargo(const wbr_site *site, const wbr_route *route, const cargo *cargo);

#endif
