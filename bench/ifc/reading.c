#include "reading.h"

#include <wideberth/read.h>

#include <stdio.h>

reading reading_of(const bench_job *job, size_t number, wbr_context *context)
{
    static const char *const names[IFC_MODELS] = {"duplex_arch",      "fzk_haus", "institute",
                                                  "office_a",         "gymzaal",  "tekla_carwash",
                                                  "schep_steel_tekla"};
    if (!*job->models) bench_fail("%s needs public models: give MODELS=dir", job->workload);
    reading r = {.name = names[number], .context = context};
    snprintf(r.path, sizeof r.path, "%s/%s.ifc", job->models, r.name);
    return r;
}

void read_model(void *data)
{
    reading *r = data;
    wbr_reader_options options = wbr_reader_options_default();
    options.keep_properties = false;
    wbr_model_destroy(r->model);
    BENCH_OK(
        wbr_model_read(r->context, (const char *const[]){r->path}, 1, &options, &r->model, &error));
}
