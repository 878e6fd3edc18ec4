// The depth of a duplicate, which is that of the element's own deepest point. Duplicates come by
// the hundred, of a few families, so it is sought once for each arrangement of shapes, in the axes
// of the first shape. The answer is thus the same whichever element was met first.
#ifndef WBR_CLASH_CORE_H
#define WBR_CLASH_CORE_H

#include "clash/depth.h"

typedef struct known_core {
    size_t first_part, part_count;
    depth_found found;
} known_core;

// For one thread. Start from `{.context = context}`.
typedef struct core_memo {
    const wbr_context *context;
    ARRAY(wbr_part) parts;
    ARRAY(known_core) cores;
    index_map places; // of the cores, by a hash of their parts
} core_memo;

// As wbr_find_core, with one `floor` for the memo's whole life. The probe must be aimed again
// before its next use.
wbr_status wbr_recall_core(core_memo *memo, body_probe *probe, double floor, depth_scratch *depth,
                           arena *scratch, depth_found *found, wbr_error *error);
void wbr_core_memo_free(core_memo *memo);

#endif
