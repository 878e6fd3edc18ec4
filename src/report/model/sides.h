// Meshes whose faces are written from both sides, as SketchUp's are.
#ifndef WBR_REPORT_SIDES_H
#define WBR_REPORT_SIDES_H

#include "report/model/surface.h"

// Of each two closed sheets that lie back to back all over, keeps the first, however each is cut
// into triangles. The surface must be joined, and joined again if any were `dropped`.
wbr_status wbr_surface_keep_one_side(surface *surface, bool *dropped, wbr_error *error);

#endif
