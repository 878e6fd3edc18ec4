// The descents behind query.h and pair.h, compiled once for each instruction set.
#ifndef WBR_MESH_KERNELS_H
#define WBR_MESH_KERNELS_H

#include "base/kernel.h"
#include "mesh/pair.h"
#include "mesh/query.h"

DECLARE_KERNEL(bool, wbr_tree_box,
               (const wbr_mesh *mesh, const wbr_bounds *box, triangle_visitor *visit, void *data));
DECLARE_KERNEL(wbr_mesh_hit, wbr_tree_ray, (const wbr_mesh *mesh, const wbr_mesh_ray *ray));
DECLARE_KERNEL(wbr_mesh_point, wbr_tree_closest, (const wbr_mesh *mesh, vec3 point, double limit));
DECLARE_KERNEL(bool, wbr_pair_visit,
               (const mesh_pair *pair, tree_ref from_a, tree_ref from_b, witness_visitor *visit,
                void *data, bool one_will_do));
DECLARE_KERNEL(void, wbr_pair_distance,
               (const mesh_pair *pair, tree_ref from_a, tree_ref from_b, pair_gap *gap));

#endif
