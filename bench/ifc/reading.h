// Our side of ifc-load: its models, each from file to triangles.
#ifndef BENCH_IFC_READING_H
#define BENCH_IFC_READING_H

#include "harness.h"

#include <wideberth/model.h>

enum { IFC_MODELS = 7 };

typedef struct reading {
    const char *name;
    char path[4096];
    wbr_context *context;
    wbr_model *model; // the last that was read, for the caller to destroy
} reading;

reading reading_of(const bench_job *job, size_t number, wbr_context *context);

// Takes a reading. No side reads property sets.
void read_model(void *data);

#endif
