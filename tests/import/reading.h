// Reading a model from text or from one of the fuzzers' seeds, and measuring it.
#ifndef TESTS_IMPORT_READING_H
#define TESTS_IMPORT_READING_H

#include "base/error.h"
#include "support/check.h"

#include <wideberth/audit.h>
#include <wideberth/read.h>

#define SEED(name) PROJECT_DIR "/fuzz/seeds/" name

static inline wbr_status try_bytes(const char *path, const void *bytes, size_t length,
                                   const wbr_reader_options *options, wbr_model **model,
                                   wbr_error *error)
{
    wbr_builder *builder;
    *model = NULL;
    TRY(wbr_builder_create(NULL, &builder, error));
    wbr_status status = wbr_builder_read_bytes(builder, path, bytes, length, options, error);
    if (status == WBR_OK) status = wbr_builder_finish(builder, model, error);
    wbr_builder_destroy(builder);
    return status;
}

static inline wbr_model *model_of_text(const char *path, const char *text)
{
    wbr_model *model;
    assert_ok(try_bytes(path, text, strlen(text), NULL, &model, &error));
    return model;
}

static inline wbr_model *model_of_file(const char *path, const wbr_reader_options *options)
{
    wbr_model *model;
    assert_ok(wbr_model_read(NULL, &path, 1, options, &model, &error));
    return model;
}

// The message must name the file too.
static inline void assert_text_refused(const char *path, const char *text, const char *words)
{
    wbr_model *model;
    wbr_error error = {0};
    assert_int_not_equal(try_bytes(path, text, strlen(text), NULL, &model, &error), WBR_OK);
    if (!strstr(error.message, words) || !strstr(error.message, path))
        fail_msg("\"%s\" lacks \"%s\" or the path", error.message, words);
}

static inline wbr_measures measures_of(const wbr_model *model, uint32_t item)
{
    wbr_audit *audit;
    assert_true(item < wbr_model_item_count(model));
    assert_ok(wbr_audit_create(model, &audit, &error));
    wbr_measures measures = *wbr_audit_item(audit, item);
    wbr_audit_destroy(audit);
    return measures;
}

static inline void assert_box(wbr_bounds found, wbr_bounds expected, double tolerance)
{
    double a[6], b[6];
    memcpy(a, &found, sizeof a);
    memcpy(b, &expected, sizeof b);
    for (int i = 0; i < 6; i++) assert_near(a[i], b[i], tolerance);
}

#endif
