// Faces that lie on curved surfaces.
#ifndef WBR_IMPORT_IFC_SHAPE_CURVED_FACE_H
#define WBR_IMPORT_IFC_SHAPE_CURVED_FACE_H

#include "import/ifc/shape/solid.h"

// Replaces the rings that the solid has gained since its last face with triangles on the surface.
// With no rings, the face is the whole surface. `same_sense`: it looks the way the surface does.
void wbr_end_curved_face(mesher *m, solid *s, const entity *surface_entity, bool same_sense);

#endif
