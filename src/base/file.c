#include "base/file.h"

#include "base/array.h"
#include "base/platform.h"

#include <errno.h>

typedef ARRAY(char) byte_array;

wbr_status wbr_file_failure(const char *path, const char *action, wbr_error *error)
{
    if (errno == ENOMEM) return OUT_OF_MEMORY(error);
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
        if (ferror(file)) return wbr_file_failure(path, "read", error);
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
    if (!file) return wbr_file_failure(path, "open", error);
    byte_array bytes = {0};
    wbr_status status = read_all(context, file, path, expected, limit, &bytes, error);
    fclose(file);
    if (status != WBR_OK) ARRAY_FREE(context, bytes);
    contents->data = bytes.data;
    contents->length = bytes.count;
    return status;
}
