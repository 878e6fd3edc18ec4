// Boxes that are sure to hold an item, for when its true shape is not wanted or cannot be had.
#ifndef WBR_IMPORT_IFC_SHAPE_STAND_IN_H
#define WBR_IMPORT_IFC_SHAPE_STAND_IN_H

#include "import/ifc/shape/items.h"

// Gives up if not even a box can be had.
wbr_bounds wbr_enclosing_box(mesher *m, const placed_item *placed);

#endif
