// The exact sign of a determinant, for when rounded arithmetic cannot tell.
#ifndef WBR_GEOM_EXACT_H
#define WBR_GEOM_EXACT_H

#include "geom/vec.h"

// Row i of the matrix is to[i] - from[i]. No difference may overflow.
int wbr_exact_determinant_sign(const vec3 to[3], const vec3 from[3]);

#endif
