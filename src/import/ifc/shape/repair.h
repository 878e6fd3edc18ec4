// Mending what exporters and rounding leave in a solid.
#ifndef WBR_IMPORT_IFC_SHAPE_REPAIR_H
#define WBR_IMPORT_IFC_SHAPE_REPAIR_H

#include "import/ifc/shape/solid.h"

// Closes a shell whose faces meet but do not share their points, wind different ways, or leave out
// points on their edges, and turns it outside out. False if it is open all the same.
bool wbr_mend(mesher *m, solid *s);

// Closes what is still open with a face across each hole.
void wbr_cap_holes(mesher *m, solid *s);

// Without edges shorter than `shortest`, or needles and loose bodies thinner than `thinnest` if
// that is not 0.
solid wbr_without_slivers(mesher *m, const solid *s, double shortest, double thinnest);

#endif
