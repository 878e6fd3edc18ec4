#include "import/ifc/shape/stand_in.h"

// More than a union moves any face.
static const double LEAST_MARGIN = 0.001;

wbr_bounds wbr_enclosing_box(mesher *m, const placed_item *placed)
{
    solid_array solids = {0};
    m->rough = true;
    m->leeway = 0;
    wbr_item_solids(m, placed->item, &solids);
    m->rough = false;
    wbr_bounds box = bounds_empty();
    for (size_t i = 0; i < solids.count; i++) {
        if (m->leeway > 0 && solids.data[i].points.count)
            solids.data[i] = wbr_box_solid(
                m, bounds_grown(wbr_solid_bounds(&solids.data[i]), m->leeway / m->scale));
        wbr_transform_solid(&solids.data[i], &placed->transform);
        box = bounds_union(box, wbr_solid_bounds(&solids.data[i]));
    }
    return bounds_is_empty(box) ? box : bounds_grown(box, max2(m->deflection, LEAST_MARGIN));
}
