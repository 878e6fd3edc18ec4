// Queries on one mesh, for callers whose arguments are known to be valid. None can fail or
// allocates. mesh.h states their contracts.
#ifndef WBR_MESH_QUERY_H
#define WBR_MESH_QUERY_H

#include "mesh/tree.h"

// Returns false to end the search.
typedef bool triangle_visitor(void *data, uint32_t triangle);

// Visits the triangles whose bounding boxes meet `box`, which may be infinite. False if the visitor
// ended the search.
bool wbr_tree_box(const wbr_mesh *mesh, const wbr_bounds *box, triangle_visitor *visit, void *data);

wbr_mesh_hit wbr_tree_ray(const wbr_mesh *mesh, const wbr_mesh_ray *ray);
wbr_mesh_point wbr_tree_closest(const wbr_mesh *mesh, vec3 point, double limit);
wbr_side wbr_tree_inside(const wbr_mesh *mesh, vec3 point, wbr_inside_rule rule);

#endif
