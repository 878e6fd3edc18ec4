#include "base/file.h"

#include "base/array.h"
#include "base/platform.h"

#include <errno.h>

typedef ARRAY(char) byte_array;

static wbr_status fail_on(const char *path, const char *action, wbr_error *error)
{
    return FAIL(error, WBR_ERROR_FILE, "%s: cannot %s: %s", path, action, strerror(errno));
}

static wbr_status read_all(const wbr_context *context, FILE *file, const char *path,
                           uint64_t expected, uint64_t limit, byte_array *bytes, wbr_error *error)
{
    do {
        if (expected > limit || bytes->count > limit)
            return FAIL(error, WBR_ERROR_LIMIT, "%s: larger than the limit of %llu bytes", path,
                        (unsigned long long)limit);
        size_t wanted = (expected > bytes->count ? (size_t)expected : bytes->count) + 4096;
        TRY(ARRAY_RESERVE(context, *bytes, wanted + FILE_PADDING, error));
        size_t room = bytes->capacity - FILE_PADDING - bytes->count;
        bytes->count += fread(bytes->data + bytes->count, 1, room, file);
        if (ferror(file)) return fail_on(path, "read", error);
    } while (!feof(file) || bytes->count > limit);
    memset(bytes->data + bytes->count, 0, FILE_PADDING);
    return WBR_OK;
}

wbr_status wbr_file_read(wbr_context *context, const char *path, uint64_t limit,
                         wbr_buffer *contents, wbr_error *error)
{
    *contents = (wbr_buffer){.context = context};
    uint64_t expected = 0;
    if (wbr_path_kind(path, &expected) == PATH_FOLDER)
        return FAIL(error, WBR_ERROR_FILE, "%s: is a folder, not a file", path);
    FILE *file = wbr_path_open(path, "rb");
    if (!file) return fail_on(path, "open", error);
    byte_array bytes = {0};
    wbr_status status = read_all(context, file, path, expected, limit, &bytes, error);
    fclose(file);
    if (status != WBR_OK) ARRAY_FREE(context, bytes);
    contents->data = bytes.data;
    contents->length = bytes.count;
    return status;
}

static bool write_and_close(FILE *file, const void *data, size_t length)
{
    bool written = length == 0 || fwrite(data, 1, length, file) == length;
    int cause = errno;
    bool closed = fclose(file) == 0;
    if (!written) errno = cause;
    return written && closed;
}

// Opens a new file beside `path`. Another run may be writing the same path.
static FILE *open_draft(const char *path, char *draft, size_t room)
{
    for (unsigned attempt = 0; attempt < 1000; attempt++) {
        snprintf(draft, room, "%s.%u.part", path, attempt);
        FILE *file = wbr_path_open(draft, "wbx");
        if (file || errno != EEXIST) return file;
    }
    return NULL;
}

wbr_status wbr_file_write(const wbr_context *context, const char *path, const void *data,
                          size_t length, wbr_error *error)
{
    path_kind kind = wbr_path_kind(path, NULL);
    if (kind == PATH_FOLDER || kind == PATH_OTHER) { // a pipe or a device cannot be replaced
        FILE *file = wbr_path_open(path, "wb");
        return file && write_and_close(file, data, length) ? WBR_OK : fail_on(path, "write", error);
    }
    size_t room = strlen(path) + sizeof ".1000.part";
    char *draft = NEW(context, char, room);
    if (!draft) return OUT_OF_MEMORY(error);
    wbr_status status = WBR_OK;
    FILE *file = open_draft(path, draft, room);
    if (!file || !write_and_close(file, data, length) || !wbr_path_replace(draft, path)) {
        status = fail_on(path, "write", error);
        if (file) wbr_path_remove(draft);
    }
    wbr_free(context, draft);
    return status;
}
