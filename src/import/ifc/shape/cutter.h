// Readying solids to be subtracted.
#ifndef WBR_IMPORT_IFC_SHAPE_CUTTER_H
#define WBR_IMPORT_IFC_SHAPE_CUTTER_H

#include "import/ifc/shape/solid.h"

// Closes the tools from `first` on, and makes each separate shell of theirs a tool of its own.
// Shells that overlap would else cut twice, and one that is inside out would add to the host.
void wbr_ready_cutters(mesher *m, solid_array *tools, size_t first);

#endif
