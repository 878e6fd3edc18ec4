// Solids whose sections follow a curve. Each function appends to `solids`.
#ifndef WBR_IMPORT_IFC_SHAPE_DIRECTRIX_H
#define WBR_IMPORT_IFC_SHAPE_DIRECTRIX_H

#include "import/ifc/shape/solid.h"

void wbr_swept_disk(mesher *m, const entity *e, solid_array *solids);

// A profile that a surface or a fixed direction keeps upright.
void wbr_swept_area(mesher *m, const entity *e, solid_array *solids);

#endif
