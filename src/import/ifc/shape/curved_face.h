// Faces that lie on curved surfaces.
#ifndef WBR_IMPORT_IFC_SHAPE_CURVED_FACE_H
#define WBR_IMPORT_IFC_SHAPE_CURVED_FACE_H

#include "import/ifc/shape/solid.h"

// Makes a face of the rings that the solid has gained since its last one: of triangles, if the
// basis is a curved surface. With no rings it is all of that. `same_sense`: it looks the way that
// does.
void wbr_end_face_on(mesher *m, solid *s, const entity *basis, bool same_sense);

#endif
