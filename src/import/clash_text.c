#include "import/clash_text.h"

#include "base/file.h"
#include "base/writer.h"
#include "import/limits.h"
#include "import/scan.h"
#include "import/utf8.h"

static void write_character(writer *out, uint32_t code)
{
    static const unsigned char leads[] = {0, 0xC0, 0xE0, 0xF0};
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    unsigned char bytes[4] = {(unsigned char)(leads[more] | code >> 6 * more)};
    for (int i = 1; i <= more; i++) bytes[i] = 0x80 | (code >> 6 * (more - i) & 0x3F);
    wbr_write_bytes(out, bytes, (size_t)more + 1);
}

// The padding after the bytes lets this look one unit ahead.
static void write_utf16(writer *out, const unsigned char *bytes, size_t length, bool big_endian)
{
    for (size_t i = 0; i + 1 < length; i += 2) {
        uint32_t code = (uint32_t)bytes[i + !big_endian] << 8 | bytes[i + big_endian];
        uint32_t next = (uint32_t)bytes[i + 2 + !big_endian] << 8 | bytes[i + 2 + big_endian];
        if (code >> 10 == 0x36 && next >> 10 == 0x37) {
            code = 0x10000 + ((code & 0x3FF) << 10 | (next & 0x3FF));
            i += 2;
        }
        if (code != 0xFEFF) write_character(out, code >> 11 == 0x1B ? 0xFFFD : code);
    }
}

static void write_windows_1252(writer *out, const unsigned char *bytes, size_t length)
{
    static const uint16_t from_0x80[32] = {
        0x20AC, 0x81,   0x201A, 0x192,  0x201E, 0x2026, 0x2020, 0x2021, 0x2C6,  0x2030, 0x160,
        0x2039, 0x152,  0x8D,   0x17D,  0x8F,   0x90,   0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x2DC,  0x2122, 0x161,  0x203A, 0x153,  0x9D,   0x17E,  0x178};
    for (size_t i = 0; i < length; i++)
        write_character(out, bytes[i] >> 5 == 4 ? from_0x80[bytes[i] & 31] : bytes[i]);
}

static void write_decoded(writer *out, const wbr_buffer *raw)
{
    const unsigned char *bytes = (const unsigned char *)raw->data;
    bool little = (bytes[0] == 0xFF && bytes[1] == 0xFE) || (bytes[0] && !bytes[1] && bytes[2]);
    bool big = (bytes[0] == 0xFE && bytes[1] == 0xFF) || (!bytes[0] && bytes[1]);
    size_t mark = memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    if (little || big)
        write_utf16(out, bytes, raw->length, big);
    else if (wbr_utf8_valid_length(raw->data, raw->length) == raw->length)
        wbr_write_bytes(out, bytes + mark, raw->length - mark);
    else
        write_windows_1252(out, bytes + mark, raw->length - mark);
}

wbr_status wbr_read_saved_text(wbr_context *context, const char *path, wbr_buffer *text,
                               wbr_error *error)
{
    wbr_buffer raw;
    TRY(wbr_file_read(context, path, MOST_FILE_BYTES, &raw, error));
    bool is_archive = memcmp(raw.data, "PK\3\4", 4) == 0;
    writer out = {.context = context};
    if (!is_archive) write_decoded(&out, &raw);
    wbr_buffer_free(&raw);
    if (is_archive)
        return FAIL(error, WBR_ERROR_FORMAT,
                    "%s: this is a workbook or an archive, not text; rules are saved as CSV, and "
                    "results as JSON",
                    path);
    TRY(wbr_writer_finish(&out, text, error));
    wbr_status status = wbr_check_no_zero(text->data, text->length, error);
    if (status != WBR_OK) {
        wbr_error_prefix(error, "%s", path);
        wbr_buffer_free(text);
    }
    return status;
}

wbr_status wbr_parse_saved_json(const wbr_buffer *text, json_t **root, wbr_error *error)
{
    json_error_t fault;
    *root = json_loadb(text->data, text->length, JSON_DECODE_INT_AS_REAL, &fault);
    if (*root) return WBR_OK;
    if (json_error_code(&fault) == json_error_out_of_memory) return OUT_OF_MEMORY(error);
    return FAIL(error, WBR_ERROR_FORMAT, "line %d, column %d: not valid JSON: %s", fault.line,
                fault.column, fault.text);
}
