// Carrying a section along a path.
#ifndef WBR_IMPORT_IFC_SHAPE_CARRY_H
#define WBR_IMPORT_IFC_SHAPE_CARRY_H

#include "import/ifc/shape/profile.h"

// Appends one solid with mitred corners, or several that overlap where one would pass through
// itself. `uprights` gives the section's X at each of the path's distinct points; without it the
// section twists as little as it can.
void wbr_sweep_along(mesher *m, const solid *section, const path *p, const vec3 *uprights,
                     solid_array *solids);

#endif
