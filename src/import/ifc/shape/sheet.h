// Surfaces that have ends of their own, and stand alone.
#ifndef WBR_IMPORT_IFC_SHAPE_SHEET_H
#define WBR_IMPORT_IFC_SHAPE_SHEET_H

#include "import/ifc/shape/solid.h"

void wbr_bounded_surface(mesher *m, const entity *e, solid_array *solids);

#endif
