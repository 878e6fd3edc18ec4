// A convex solid against the triangles of a mesh, in the mesh's own coordinates.
#ifndef WBR_MESH_SHAPE_TREE_H
#define WBR_MESH_SHAPE_TREE_H

#include "mesh/shape.h"

typedef struct convex_probe {
    const wbr_mesh *mesh;
    const convex *solid;
    wbr_transform place;

    // Two boxes round the core, in tree space: along the mesh's axes, and along the solid's.
    vec3 axes[3];
    double centre[2][3], half[2][3];
    double slack; // that they are grown by
} convex_probe;

typedef struct probe_result {
    convex_gap gap; // from the triangle to the solid
    uint32_t triangle;
    tree_ref leaf;
} probe_result;

void wbr_convex_probe_place(convex_probe *probe, const placed_shape *mesh,
                            const placed_shape *solid);

// Whether the solid meets a triangle under `from`. If so, `leaf` holds one that it meets.
bool wbr_convex_probe_intersects(const convex_probe *probe, tree_ref from, tree_ref *leaf);

// The nearest triangle, or WBR_NONE if none is within `limit`. The distance is 0 if they meet.
probe_result wbr_convex_probe_distance(const convex_probe *probe, double limit);

#endif
