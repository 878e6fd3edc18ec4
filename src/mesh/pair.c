#include "geom/scale.h"
#include "mesh/kernels.h"

// More than doubles lose in placing any of the mesh's vertices.
static double placing_error(const pair_side *side)
{
    return 0x1p-47 * (side->mesh->radius + v3_greatest_part(transform_column(&side->place, 3)));
}

// `offset` leads from this tree's origin to the other's, in the world's axes and the pair's unit.
static void face(pair_side *side, const pair_side *other, vec3 offset, double scale)
{
    side->size = (float)(side->mesh->unit * scale);
    for (int i = 0; i < 3; i++) {
        vec3 axis = transform_column(&side->place, i);
        side->shift[i] = (float)v3_dot(axis, offset);
        for (int j = 0; j < 3; j++)
            side->turn[i][j] = (float)v3_dot(axis, transform_column(&other->place, j));
    }
}

void wbr_pair_place(mesh_pair *pair, const wbr_mesh *a, const wbr_transform *place_a,
                    const wbr_mesh *b, const wbr_transform *place_b)
{
    pair_side *first = &pair->side[0], *second = &pair->side[1];
    first->mesh = a;
    first->place = *place_a;
    second->mesh = b;
    second->place = *place_b;

    vec3 offset = v3_sub(transform_point(place_b, b->origin), transform_point(place_a, a->origin));
    pair->unit = max2(max2(a->unit, b->unit), power_of_two_above(v3_greatest_part(offset) / 4));
    double scale = 1 / pair->unit;
    offset = v3_scale(offset, scale);
    face(first, second, offset, scale);
    face(second, first, v3_scale(offset, -1), scale);

    // No chain of float operations in the kernels rounds by more than 32 times the sizes in play.
    // A slack beyond those sizes already lets everything through.
    double floats = 32 * TREE_ROUNDING * (first->size + second->size + v3_length(offset));
    pair->slack = (float)min2(floats + (placing_error(first) + placing_error(second)) * scale, 64);
    pair->project = true;
}

bool wbr_pair_visit(const mesh_pair *pair, tree_ref from_a, tree_ref from_b, witness_visitor *visit,
                    void *data)
{
    return DISPATCH(pair->side[0].mesh->isa, wbr_pair_visit)(pair, from_a, from_b, visit, data,
                                                             false);
}

static bool keep_first(void *data, const pair_witness *witness)
{
    *(pair_witness *)data = *witness;
    return false;
}

bool wbr_pair_intersects(const mesh_pair *pair, tree_ref from_a, tree_ref from_b,
                         pair_witness *witness)
{
    return !DISPATCH(pair->side[0].mesh->isa, wbr_pair_visit)(pair, from_a, from_b, keep_first,
                                                              witness, true);
}

void wbr_pair_distance(const mesh_pair *pair, tree_ref from_a, tree_ref from_b, pair_gap *gap)
{
    DISPATCH(pair->side[0].mesh->isa, wbr_pair_distance)(pair, from_a, from_b, gap);
}
