// Two boxes, by their fifteen separating axes (Gottschalk, Lin and Manocha, 1996).
#ifndef WBR_GEOM_CONVEX_BOXES_H
#define WBR_GEOM_CONVEX_BOXES_H

#include "geom/convex.h"

// The axis along which the boxes overlap least, pointing from a to b. A depth below 0 is a gap,
// which the distance is at least. The search ends once it has found a gap over `enough`.
convex_exit wbr_boxes_least_overlap(vec3 half_a, vec3 half_b, const wbr_transform *b_in_a,
                                    double enough);

// A quicker lower bound on the distance, but for rounding. It is poor across nearly parallel edges.
double wbr_boxes_gap(vec3 half_a, vec3 half_b, const wbr_transform *b_in_a);

#endif
