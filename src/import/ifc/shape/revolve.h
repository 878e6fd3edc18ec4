// Solids that a section leaves as it turns. Each function appends to `solids`.
#ifndef WBR_IMPORT_IFC_SHAPE_REVOLVE_H
#define WBR_IMPORT_IFC_SHAPE_REVOLVE_H

#include "import/ifc/shape/solid.h"

// Turns the section about the Z of `axis`. If the axis runs through it,
// each side makes solids of its own, since one of them would else be inside out.
void wbr_revolve(mesher *m, const solid *section, const wbr_transform *axis, double angle,
                 solid_array *solids);

// Tapered or not.
void wbr_revolved_solid(mesher *m, const entity *e, solid_array *solids);

#endif
