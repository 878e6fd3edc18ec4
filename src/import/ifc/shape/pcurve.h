// Curves that are given in a surface's own parameters: on planes, cylinders, spheres, tori and
// B-spline surfaces.
#ifndef WBR_IMPORT_IFC_SHAPE_PCURVE_H
#define WBR_IMPORT_IFC_SHAPE_PCURVE_H

#include "import/ifc/shape/curve.h"

path wbr_trace_pcurve(mesher *m, const entity *curve);

// The edge of a trimmed surface or a B-spline surface, counter-clockwise in its parameters.
path wbr_trace_rim(mesher *m, const entity *surface);

#endif
