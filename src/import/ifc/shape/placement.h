// Points, directions and coordinate systems, in metres.
#ifndef WBR_IMPORT_IFC_SHAPE_PLACEMENT_H
#define WBR_IMPORT_IFC_SHAPE_PLACEMENT_H

#include "import/ifc/shape/mesher.h"

// A list of two or three lengths.
vec3 wbr_coordinates(mesher *m, const entity *owner, const step_value *list);
vec3 wbr_point(mesher *m, const entity *point);

// The attribute as a unit vector.
vec3 wbr_direction_at(mesher *m, const entity *e, size_t index, vec3 otherwise);

// Right-handed unit axes with this Z, and X as near to `x` as can be.
wbr_transform wbr_frame(vec3 origin, vec3 z, vec3 x);

wbr_transform wbr_axes(mesher *m, const entity *axes);

// The attribute as an axis placement; the identity when it is unset.
wbr_transform wbr_axes_at(mesher *m, const entity *e, size_t index);

// The attribute as a transformation operator, which may scale and mirror.
wbr_transform wbr_operator_at(mesher *m, const entity *e, size_t index);

// From an object's coordinates to the model's.
wbr_transform wbr_object_placement(mesher *m, const entity *product);

#endif
