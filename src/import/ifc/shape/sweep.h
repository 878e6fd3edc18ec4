// Solids that a section leaves as it moves. Each function appends to `solids`.
#ifndef WBR_IMPORT_IFC_SHAPE_SWEEP_H
#define WBR_IMPORT_IFC_SHAPE_SWEEP_H

#include "import/ifc/shape/profile.h"

// The sine of the angle below which a direction lies in a profile's plane.
#define IN_PLANE 1e-6

// Joins copies of a section. `points` holds the section's points at each station in turn. A loop
// returns to its first station, and has no ends. Each face of the section makes one solid.
void wbr_loft(mesher *m, const solid *section, const point_array *points, bool loop,
              solid_array *solids);

void wbr_add_station(mesher *m, point_array *points, const solid *section,
                     const wbr_transform *transform);

solid wbr_placed_section(mesher *m, const solid *section, const wbr_transform *transform);

// The same rows of `width` points, with enough rows between them that the faces which join them
// are flat to within the deflection. `next` gives each point's neighbour; NULL if it is the next.
point_array wbr_untwisted(mesher *m, const point_array *points, size_t width, const uint32_t *next);

// The axes of a section that meets a corner along `in`, projected that way on to the plane half way
// between `in` and `out`. Those are unit directions, and the normal of that plane becomes Z.
wbr_transform wbr_mitred(const wbr_transform *axes, vec3 in, vec3 out);

// Whether a corner is so sharp that its mitre would be a long spike.
static inline bool turns_back(vec3 in, vec3 out)
{
    return v3_length(v3_add(in, out)) < 0.2;
}

// The section, moved from `from` to `to`.
void wbr_prism(mesher *m, const solid *section, vec3 from, vec3 to, solid_array *solids);

// Gives two sections the same corners, where they have the same rings.
void wbr_match_sections(mesher *m, const entity *owner, solid *a, solid *b);

// Appends to each section the points of a path but its last. Paths of different counts each gain
// the other's points, at the same share of the way along.
void wbr_match_paths(mesher *m, path paths[2], solid matched[2]);

// The profile of a swept solid, and the one with the same corners that it tapers to.
void wbr_read_sections(mesher *m, const entity *e, bool tapered, solid *start, solid *end);

// Joins rows of `width` points, each to the next.
solid wbr_sheet(mesher *m, point_array points, size_t width);

// Moves the solids from `first` on to the axes that attribute `position` gives.
void wbr_place_solids(mesher *m, const entity *e, size_t position, solid_array *solids,
                      size_t first);

// Tapered or not.
void wbr_extruded_solid(mesher *m, const entity *e, solid_array *solids);

#endif
