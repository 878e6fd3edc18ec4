// What an audit holds.
#ifndef WBR_REPORT_AUDIT_H
#define WBR_REPORT_AUDIT_H

#include "base/array.h"

#include <wideberth/audit.h>

#include <math.h>

typedef struct audit_storey {
    wbr_storey_totals count;
    uint32_t file;
    double elevation;
} audit_storey;

struct wbr_audit {
    const wbr_model *model;
    wbr_model_totals totals;
    wbr_measures *measures; // of each item
    uint32_t *storey_of;    // each item's own storey, or else that of the assembly it is in
    ARRAY(wbr_class_totals) classes;
    ARRAY(audit_storey) storeys;
};

static inline bool is_open_solid(const wbr_item *item, const wbr_measures *measures)
{
    return item->kind == WBR_ITEM_SOLID && !*item->skipped && isnan(measures->volume);
}

#endif
