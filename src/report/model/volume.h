// The volume of a mesh whose winding cannot be trusted.
#ifndef WBR_REPORT_VOLUME_H
#define WBR_REPORT_VOLUME_H

#include "report/model/surface.h"

// The sum over the closed shells of the mesh in `surface`, which is changed. A shell inside another
// and wound against it is a cavity. NaN when the mesh is open.
wbr_status wbr_surface_volume(surface *surface, double *volume, wbr_error *error);

#endif
