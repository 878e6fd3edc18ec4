// Ways to cut a run of boxes in two, for the trees that are built from the top down.
#ifndef WBR_INDEX_PARTITION_H
#define WBR_INDEX_PARTITION_H

#include "index/box.h"

// A box's centre and its place in the array of boxes.
typedef struct box_ref {
    float centre[3];
    uint32_t id;
} box_ref;

typedef ARRAY(box_ref) ref_array;

static inline box_ref ref_of(const float_box *box, uint32_t id)
{
    return (box_ref){{box_centre(box, 0), box_centre(box, 1), box_centre(box, 2)}, id};
}

// Lists the boxes that are not empty.
wbr_status wbr_list_refs(const wbr_context *context, const float_box *boxes, size_t count,
                         ref_array *refs, wbr_error *error);

float_box wbr_centre_bounds(const box_ref *refs, size_t count);

// Moves the refs whose centres are below `limit` to the front, and counts them.
size_t wbr_partition_below(box_ref *refs, size_t count, int axis, float limit);

// Puts the `rank` refs with the least centres first, and the next least straight after them.
void wbr_partition_at(box_ref *refs, size_t count, int axis, size_t rank);

// Does that along the axis where the centres spread furthest, and gives the axis.
int wbr_partition_widest(box_ref *refs, size_t count, size_t rank);

// Cuts where the surface area heuristic costs least (Wald, "On fast construction of SAH-based
// bounding volume hierarchies", 2007), and gives the size of the first part: 0 if it finds no cut.
size_t wbr_partition_by_area(box_ref *refs, size_t count, const float_box *boxes,
                             uint32_t dimensions);

#endif
