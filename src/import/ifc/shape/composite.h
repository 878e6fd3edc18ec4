// Curves that are made of segments.
#ifndef WBR_IMPORT_IFC_SHAPE_COMPOSITE_H
#define WBR_IMPORT_IFC_SHAPE_COMPOSITE_H

#include "import/ifc/shape/curve.h"

// Exporters get the sense, the order and the unit of angle of segments wrong. Where the segments
// join up only with one of those changed, it is changed.
path wbr_trace_composite(mesher *m, const entity *curve);

#endif
