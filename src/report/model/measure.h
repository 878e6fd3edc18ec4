// Triangles, area and volume of every item.
#ifndef WBR_REPORT_MEASURE_H
#define WBR_REPORT_MEASURE_H

#include <wideberth/audit.h>

// `measures` has room for one for each item.
wbr_status wbr_measure_items(const wbr_model *model, wbr_measures *measures, wbr_error *error);

#endif
