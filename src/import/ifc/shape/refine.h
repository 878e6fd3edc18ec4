// Evening out a triangulation of a part of a surface, in the surface's own coordinates.
#ifndef WBR_IMPORT_IFC_SHAPE_REFINE_H
#define WBR_IMPORT_IFC_SHAPE_REFINE_H

#include "import/ifc/shape/mesher.h"

typedef ARRAY(vec2) flat_array;

// Makes the triangles a constrained Delaunay triangulation, and adds points until no inner edge is
// longer than `longest`. The outline stays as it is.
void wbr_refine(mesher *m, flat_array *points, u32_array *triangles, double longest);

#endif
