// Blocks, pyramids, cones, cylinders, spheres and bounding boxes.
#ifndef WBR_IMPORT_IFC_SHAPE_PRIMITIVE_H
#define WBR_IMPORT_IFC_SHAPE_PRIMITIVE_H

#include "import/ifc/shape/solid.h"

void wbr_primitive_solid(mesher *m, const entity *e, solid_array *solids);

#endif
