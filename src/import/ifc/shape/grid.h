// Placing things where the axes of a grid cross.
#ifndef WBR_IMPORT_IFC_SHAPE_GRID_H
#define WBR_IMPORT_IFC_SHAPE_GRID_H

#include "import/ifc/shape/mesher.h"

// An IfcGridPlacement, in the coordinates of the grid that it gives back.
wbr_transform wbr_grid_axes(mesher *m, const entity *placement, const entity **grid);

#endif
