// Shapes given by sections at stations along a curve. Each function appends to `solids`.
#ifndef WBR_IMPORT_IFC_SHAPE_SECTIONED_H
#define WBR_IMPORT_IFC_SHAPE_SECTIONED_H

#include "import/ifc/shape/solid.h"

// Sectioned spines and horizontal sectioned solids.
void wbr_sectioned_solid(mesher *m, const entity *e, solid_array *solids);

void wbr_sectioned_surface(mesher *m, const entity *e, solid_array *solids);

#endif
