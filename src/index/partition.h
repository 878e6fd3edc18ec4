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

// Lists the boxes that are not empty.
wbr_status wbr_list_refs(const wbr_context *context, const float_box *boxes, size_t count,
                         ref_array *refs, wbr_error *error);

// The axis along which the centres spread furthest.
int wbr_widest_axis(const box_ref *refs, size_t count);

// Puts the `rank` refs with the least centres first, and the next least straight after them.
void wbr_partition_at(box_ref *refs, size_t count, int axis, size_t rank);

// Cuts where the surface area heuristic costs least (Wald, "On fast construction of SAH-based
// bounding volume hierarchies", 2007), and gives the size of the first part: 0 if it finds no cut.
size_t wbr_partition_by_area(box_ref *refs, size_t count, const float_box *boxes,
                             uint32_t dimensions);

#endif
