// A BCF 2.1 archive: bcf.version, and for each topic a folder named by its GUID.
#include "base/arena.h"
#include "base/context.h"
#include "geom/vec.h"
#include "report/clash/bcf_topic.h"
#include "report/clash/clash_list.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <zip.h>

typedef struct archive {
    zip_t *zip;
    arena contents; // libzip reads them when it closes
    writer file;
    wbr_error *error;
} archive;

static wbr_status zip_failed(zip_error_t *fault, wbr_error *error)
{
    if (zip_error_code_zip(fault) == ZIP_ER_MEMORY || errno == ENOMEM) return OUT_OF_MEMORY(error);
    return FAIL(error, WBR_ERROR_FILE, "cannot make the BCF archive: %s",
                zip_error_strerror(fault));
}

// Adds what has been written to `file`, and empties that.
static wbr_status add_file(archive *a, const char *folder, const char *name)
{
    char path[64];
    snprintf(path, sizeof path, "%s%s%s", folder, *folder ? "/" : "", name);
    size_t length = a->file.bytes.count;
    void *bytes =
        a->file.failed ? NULL : wbr_arena_copy(&a->contents, a->file.bytes.data, length, 1);
    if (!bytes) return OUT_OF_MEMORY(a->error);
    a->file.bytes.count = 0;
    zip_source_t *source = zip_source_buffer(a->zip, bytes, length, 0);
    if (source && zip_file_add(a->zip, path, source, ZIP_FL_ENC_UTF_8) >= 0) return WBR_OK;
    zip_source_free(source);
    return zip_failed(zip_get_error(a->zip), a->error);
}

static wbr_status add_files(archive *a, const wbr_clashes *clashes, bcf_topic topic)
{
    wbr_write_text(&a->file,
                   XML_DECLARATION "<Version VersionId=\"2.1\">\n"
                                   "<DetailedVersion>2.1</DetailedVersion>\n</Version>\n");
    TRY(add_file(a, "", "bcf.version"));
    for (size_t i = 0; (topic.clash = listed_clash(clashes, i)); i++) {
        TRY(wbr_check_cancelled(a->file.context, a->error));
        topic.group = group_name(clashes, topic.clash);
        bcf_guid folder = wbr_bcf_topic_guid(topic.clash);
        if (zip_dir_add(a->zip, folder.text, ZIP_FL_ENC_UTF_8) < 0)
            return zip_failed(zip_get_error(a->zip), a->error);
        wbr_bcf_write_markup(&a->file, &topic);
        TRY(add_file(a, folder.text, "markup.bcf"));
        wbr_bcf_write_viewpoint(&a->file, topic.clash);
        TRY(add_file(a, folder.text, "viewpoint.bcfv"));
    }
    return WBR_OK;
}

static int number_at(const char *date, size_t place)
{
    return (int)strtol(date + place, NULL, 10);
}

// Otherwise libzip asks the clock, and the same input would not give the same bytes.
static wbr_status date_files(archive *a, const char *date)
{
    int years = (int)clamp(number_at(date, 0) - 1980, 0, 127);
    uint16_t day = (uint16_t)(years << 9 | number_at(date, 5) << 5 | number_at(date, 8));
    uint16_t time =
        (uint16_t)(number_at(date, 11) << 11 | number_at(date, 14) << 5 | number_at(date, 17) / 2);
    for (zip_int64_t i = 0; i < zip_get_num_entries(a->zip, 0); i++)
        if (zip_file_set_dostime(a->zip, (zip_uint64_t)i, time, day, 0) != 0)
            return zip_failed(zip_get_error(a->zip), a->error);
    return WBR_OK;
}

static wbr_status fill(archive *a, zip_source_t *store, const wbr_clashes *clashes, bcf_topic topic)
{
    errno = 0;
    a->zip = zip_open_from_source(store, ZIP_TRUNCATE, NULL);
    if (!a->zip) return OUT_OF_MEMORY(a->error);
    zip_source_keep(store);
    wbr_status status = add_files(a, clashes, topic);
    if (status == WBR_OK) status = date_files(a, topic.date);
    if (status == WBR_OK && zip_close(a->zip) != 0)
        status = zip_failed(zip_get_error(a->zip), a->error);
    if (status != WBR_OK) zip_discard(a->zip);
    return status;
}

static wbr_status copy_out(zip_source_t *store, writer *out, wbr_error *error)
{
    if (zip_source_open(store) != 0) return zip_failed(zip_source_error(store), error);
    char block[4096];
    zip_int64_t length;
    while ((length = zip_source_read(store, block, sizeof block)) > 0)
        wbr_write_bytes(out, block, (size_t)length);
    wbr_status status = length < 0 ? zip_failed(zip_source_error(store), error) : WBR_OK;
    zip_source_close(store);
    return status;
}

static bool is_date(const char *text)
{
    const char *form = "0000-00-00T00:00:00Z";
    while (*form && (*form == '0' ? *text >= '0' && *text <= '9' : *text == *form)) form++, text++;
    return !*form && !*text;
}

wbr_status wbr_clashes_bcf(const wbr_clashes *clashes, const char *author, const char *date,
                           wbr_buffer *bcf, wbr_error *error)
{
    CLEAR_OUTPUT(bcf);
    REQUIRE(clashes);
    if (!author || !date || !is_date(date))
        return FAIL(error, WBR_ERROR_ARGUMENT,
                    "BCF needs an author, and a date in the form 2025-03-31T09:00:00Z");
    wbr_context *context = wbr_clashes_context(clashes);
    zip_source_t *store = zip_source_buffer_create(NULL, 0, 0, NULL);
    if (!store) return OUT_OF_MEMORY(error);
    archive a = {.contents = {.context = context}, .file = {.context = context}, .error = error};
    wbr_status status = fill(&a, store, clashes, (bcf_topic){.author = author, .date = date});
    wbr_arena_free(&a.contents);
    if (status == WBR_OK) status = copy_out(store, &a.file, error);
    zip_source_free(store);
    if (status == WBR_OK) return wbr_writer_finish(&a.file, bcf, error);
    wbr_writer_discard(&a.file);
    return status;
}
