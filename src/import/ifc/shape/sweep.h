// Solids that a section leaves as it moves. Each function appends to `solids`.
#ifndef WBR_IMPORT_IFC_SHAPE_SWEEP_H
#define WBR_IMPORT_IFC_SHAPE_SWEEP_H

#include "import/ifc/shape/profile.h"

// Joins copies of a section. `points` holds the section's points at each station in turn. A loop
// returns to its first station, and has no ends. Each face of the section makes one solid.
void wbr_loft(mesher *m, const solid *section, const point_array *points, bool loop,
              solid_array *solids);

void wbr_add_station(mesher *m, point_array *points, const solid *section,
                     const wbr_transform *transform);

// The section, moved from `from` to `to`.
void wbr_prism(mesher *m, const solid *section, vec3 from, vec3 to, solid_array *solids);

// Gives two sections the same corners, where they have the same rings.
void wbr_match_sections(mesher *m, const entity *owner, solid *a, solid *b);

// The section, turned about the Z axis of `axis` while it changes into `end`.
void wbr_revolve(mesher *m, const solid *section, const solid *end, const wbr_transform *axis,
                 double angle, solid_array *solids);

// Moves the solids from `first` on to the axes that attribute `position` gives.
void wbr_place_solids(mesher *m, const entity *e, size_t position, solid_array *solids,
                      size_t first);

// Extruded and revolved solids, tapered or not.
void wbr_extruded_solid(mesher *m, const entity *e, solid_array *solids);
void wbr_revolved_solid(mesher *m, const entity *e, solid_array *solids);

// Blocks, pyramids, cones, cylinders, spheres and bounding boxes.
void wbr_primitive_solid(mesher *m, const entity *e, solid_array *solids);

#endif
