// The alignments of roads and railways, and placing things by distance along a curve.
#ifndef WBR_IMPORT_IFC_SHAPE_ALIGNMENT_H
#define WBR_IMPORT_IFC_SHAPE_ALIGNMENT_H

#include "import/ifc/shape/curve.h"

// Whether the curve is built of placed segments, or on a curve that is.
bool wbr_is_alignment(const mesher *m, const entity *curve);
bool wbr_is_length(const mesher *m, const step_value *measure);

// Any curve, with metres along it as parameters. Along a gradient they are measured in plan.
path wbr_trace_by_distance(mesher *m, const entity *curve);

// X along the curve, Y level and to its left.
wbr_transform wbr_curve_axes(const path *p, double distance);

// Of an IfcPointByDistanceExpression.
double wbr_distance_along(mesher *m, const entity *point);

// An IfcAxis2PlacementLinear. `traced` is its curve, or NULL.
wbr_transform wbr_linear_axes(mesher *m, const entity *axes, const path *traced);

#endif
