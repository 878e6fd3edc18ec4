// A box round an element that is made without reading a triangle. In a building that is turned,
// most neighbours' upright boxes overlap; these tell so many apart that most elements need no body.
#ifndef WBR_CLASH_CASING_H
#define WBR_CLASH_CASING_H

#include "clash/cell.h"

#include <wideberth/model.h>

// Along the axes of the item's first part. The item must have triangles.
turned_box wbr_casing_of(const wbr_model *model, uint32_t item);

// The widest gap between two boxes along an axis of either. It is negative where they overlap.
double wbr_gap_between(const turned_box *a, const turned_box *b);

#endif
