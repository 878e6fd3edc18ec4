// Why a load does not get through.
#ifndef WBR_ROUTE_EXPLAIN_H
#define WBR_ROUTE_EXPLAIN_H

#include "route/explain/blame.h"
#include "route/explain/probe.h"

// For an attempt whose last search did not fit. Starts from an explanation that is all zeros.
void wbr_explain(probes *probes, attempt *failed, explanation *explanation);
void wbr_explanation_free(work *work, explanation *explanation);

#endif
