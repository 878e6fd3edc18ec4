// Where a glTF file's bytes are: in its binary chunk, in a data URI, or in a file beside it.
#include "import/gltf/gltf.h"

#include "base/file.h"
#include "base/platform.h"
#include "base/writer.h"
#include "import/text/limits.h"

#include <xxhash.h>

static int base64_digit(char c)
{
    if (c >= 'A' && c <= 'Z') return c - 'A';
    if (c >= 'a' && c <= 'z') return c - 'a' + 26;
    if (c >= '0' && c <= '9') return c - '0' + 52;
    return c == '+' ? 62 : c == '/' ? 63 : -1;
}

static wbr_status decode_data_uri(const char *uri, wbr_buffer *bytes, wbr_error *error)
{
    const char *text = strstr(uri, ";base64,");
    if (!text) return FAIL(error, WBR_ERROR_FORMAT, "its data URI is not base64");
    text += strlen(";base64,");
    bytes->data = NEW(bytes->context, char, strlen(text) / 4 * 3 + 3);
    if (!bytes->data) return OUT_OF_MEMORY(error);
    uint32_t bits = 0, held = 0;
    for (; *text && *text != '='; text++) {
        int digit = base64_digit(*text);
        if (digit < 0 && (unsigned char)*text <= ' ') continue;
        if (digit < 0) return FAIL(error, WBR_ERROR_FORMAT, "its data URI is not valid base64");
        bits = bits << 6 | (uint32_t)digit;
        held += 6;
        if (held < 8) continue;
        held -= 8;
        bytes->data[bytes->length++] = (char)(bits >> held & 0xFF);
    }
    return WBR_OK;
}

static int hex_digit(char c)
{
    if (c >= '0' && c <= '9') return c - '0';
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (c | 0x20) - 'a' + 10 : -1;
}

static void write_unescaped(writer *out, const char *uri)
{
    while (*uri) {
        char c = *uri++;
        if (c == '%' && hex_digit(uri[0]) >= 0 && hex_digit(uri[1]) >= 0) {
            c = (char)(hex_digit(uri[0]) << 4 | hex_digit(uri[1]));
            uri += 2;
        }
        wbr_write_bytes(out, c == '\\' ? "/" : &c, 1);
    }
}

// A model from someone else must not be able to read whatever file it likes.
static bool stays_in_folder(const char *path)
{
    if (*path == '/' || strchr(path, ':')) return false;
    for (; path; path = strchr(path, '/')) {
        path += *path == '/';
        if (strncmp(path, "../", 3) == 0) return false;
    }
    return true;
}

static wbr_status read_neighbour(gltf *gltf, const char *uri, wbr_buffer *bytes, wbr_error *error)
{
    const char *model = gltf->file.source->file.path;
    size_t folder = strlen(model);
    while (folder > 0 && model[folder - 1] != '/' && model[folder - 1] != '\\') folder--;
    writer out = {.context = gltf->file.context};
    wbr_write_bytes(&out, model, folder);
    write_unescaped(&out, uri);
    wbr_buffer path;
    TRY(wbr_writer_finish(&out, &path, error));

    wbr_status status;
    if (!stays_in_folder(path.data + folder))
        status = FAIL(error, WBR_ERROR_UNSUPPORTED,
                      "\"%.200s\" is not in the model's folder or below it", uri);
    else if (wbr_path_kind(path.data, NULL) == PATH_OTHER)
        status = FAIL(error, WBR_ERROR_FILE, "%s is not an ordinary file", path.data);
    else
        status = wbr_file_read(gltf->file.context, path.data, MOST_FILE_BYTES, bytes, error);
    wbr_buffer_free(&path);
    TRY(status);

    // Only the first buffer to name these bytes earns an allowance for them.
    uint64_t key = XXH3_64bits(bytes->data, bytes->length);
    if (map_get(&gltf->neighbours, key) != WBR_NONE)
        return wbr_gltf_spend(gltf, bytes->length, 1, error);
    gltf->allowance += MOST_EXPANSION * (uint64_t)bytes->length;
    return wbr_map_put(gltf->file.context, &gltf->neighbours, key, 0, error);
}

static wbr_status load(gltf *gltf, const json_t *description, size_t index, wbr_error *error)
{
    gltf_buffer *buffer = &gltf->buffers[index];
    buffer->owned.context = gltf->file.context;
    const char *uri = json_string_value(json_object_get(description, "uri"));
    if (!uri && (index != 0 || !gltf->binary_chunk.text))
        return FAIL(error, WBR_ERROR_FORMAT, "it has no uri, and is not a GLB's binary chunk");
    if (uri && wbr_begins_with(uri, "data:"))
        TRY(decode_data_uri(uri, &buffer->owned, error));
    else if (uri)
        TRY(read_neighbour(gltf, uri, &buffer->owned, error));
    buffer->bytes =
        uri ? (text_span){buffer->owned.data, buffer->owned.length} : gltf->binary_chunk;

    size_t stated = 0;
    TRY(wbr_gltf_whole(description, "byteLength", &stated, error));
    if (stated <= buffer->bytes.length) return WBR_OK;
    return FAIL(error, WBR_ERROR_FORMAT, "it is cut short: it has %zu bytes of %zu",
                buffer->bytes.length, stated);
}

wbr_status wbr_gltf_buffer(gltf *gltf, const json_t *reference, text_span *bytes, wbr_error *error)
{
    json_t *description;
    size_t index;
    TRY(wbr_gltf_follow(gltf, "buffers", reference, &description, &index, error));
    if (!gltf->buffers[index].bytes.text)
        TRY(wbr_gltf_blame(load(gltf, description, index, error), "buffers", index, error));
    *bytes = gltf->buffers[index].bytes;
    return WBR_OK;
}
