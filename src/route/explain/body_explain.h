// Saying what stops a load of several prisms.
#ifndef WBR_ROUTE_BODY_EXPLAIN_H
#define WBR_ROUTE_BODY_EXPLAIN_H

#include "route/explain/explain.h"

// Like wbr_explain, which goes by the load's sizes, and so may blame what its shape gets past.
void wbr_explain_shape(probes *probes, attempt *failed, explanation *explanation);

#endif
