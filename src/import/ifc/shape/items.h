// From representation items to solids.
#ifndef WBR_IMPORT_IFC_SHAPE_ITEMS_H
#define WBR_IMPORT_IFC_SHAPE_ITEMS_H

#include "import/ifc/shape/solid.h"

// An item that is no mapped item, and where it stands in its element.
typedef struct placed_item {
    const entity *item;
    wbr_transform transform;
} placed_item;

typedef ARRAY(placed_item) placed_array;

// Appends the items of a representation, through any mapped items. Curves, points, text and lights
// are no part of a body, and are passed over.
void wbr_list_items(mesher *m, const entity *representation, const wbr_transform *transform,
                    placed_array *items);

// Appends the item's solids, in its own coordinates.
void wbr_item_solids(mesher *m, const entity *item, solid_array *solids);

// The same, moved to its place and faceted finely enough for its scale.
void wbr_placed_solids(mesher *m, const placed_item *placed, solid_array *solids);

// By how much the transform can lengthen a line, if it does not shear.
double wbr_largest_scale(const wbr_transform *transform);

#endif
