// Queries on two placed meshes. Each descent starts from a subtree of each: TREE_ROOT for the whole
// mesh, or the leaves that last met, or their parents.
#ifndef WBR_MESH_PAIR_H
#define WBR_MESH_PAIR_H

#include "mesh/tree.h"

// One mesh of a pair, and how the other looks from it.
typedef struct pair_side {
    const wbr_mesh *mesh;
    wbr_transform place;
    float size;       // this tree's unit, in the pair's
    float turn[3][3]; // the other tree's axes in this tree's frame, as columns
    float shift[3];   // the other tree's origin in this tree's frame, in the pair's unit
} pair_side;

typedef struct mesh_pair {
    pair_side side[2];
    double unit;  // the length that floats count in
    float slack;  // covers all rounding of a float coordinate, in that unit
    bool project; // whether to test triangles against nodes; off only to measure the gain
} mesh_pair;

// The transforms must be rigid, as those of wbr_pose_matrix are. Vertices are placed by
// transform_point.
void wbr_pair_place(mesh_pair *pair, const wbr_mesh *a, const wbr_transform *place_a,
                    const wbr_mesh *b, const wbr_transform *place_b);

// A triangle of each mesh, with the leaves that hold them.
typedef struct pair_witness {
    uint32_t triangle[2];
    tree_ref leaf[2];
} pair_witness;

// Returns false to end the search.
typedef bool witness_visitor(void *data, const pair_witness *witness);

// Visits each pair of triangles that meet. False if the visitor ended the search.
bool wbr_pair_visit(const mesh_pair *pair, tree_ref from_a, tree_ref from_b, witness_visitor *visit,
                    void *data);

// Whether any triangles meet. If so, `witness` is set to two that do.
bool wbr_pair_intersects(const mesh_pair *pair, tree_ref from_a, tree_ref from_b,
                         pair_witness *witness);

typedef struct pair_gap {
    double distance;
    vec3 point[2];
    pair_witness witness; // triangles of WBR_NONE until some are found
} pair_gap;

// The start of a search for triangles that are at most `limit` apart.
static inline pair_gap pair_gap_within(double limit)
{
    return (pair_gap){.distance = limit, .witness = {.triangle = {WBR_NONE, WBR_NONE}}};
}

// Improves `gap` by the triangles of two subtrees, so one call can give the next a head start.
// Among pairs equally far apart the lowest triangle numbers win, whatever the start; but the first
// pair found that meets ends the search.
void wbr_pair_distance(const mesh_pair *pair, tree_ref from_a, tree_ref from_b, pair_gap *gap);

#endif
