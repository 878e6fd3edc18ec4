// Shapes that the file gives face by face. Each function appends to `solids`.
#ifndef WBR_IMPORT_IFC_SHAPE_FACES_H
#define WBR_IMPORT_IFC_SHAPE_FACES_H

#include "import/ifc/shape/solid.h"

// Faceted and advanced breps, with or without voids.
void wbr_brep(mesher *m, const entity *e, solid_array *solids);

// Surface models, and shells and faces that stand alone.
void wbr_surface_model(mesher *m, const entity *e, solid_array *solids);

// Triangulated and polygonal face sets.
void wbr_face_set(mesher *m, const entity *e, solid_array *solids);

#endif
