#include "import/clash_text.h"

#include "base/file.h"
#include "base/writer.h"
#include "import/limits.h"
#include "import/scan.h"
#include "import/utf8.h"

// Below U+10000.
static void write_character(writer *out, uint32_t code)
{
    static const unsigned char leads[] = {0, 0xC0, 0xE0};
    int more = (code >= 0x80) + (code >= 0x800);
    unsigned char bytes[3] = {(unsigned char)(leads[more] | code >> 6 * more)};
    for (int i = 1; i <= more; i++) bytes[i] = 0x80 | (code >> 6 * (more - i) & 0x3F);
    wbr_write_bytes(out, bytes, (size_t)more + 1);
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

static wbr_status decode(const wbr_buffer *raw, wbr_buffer *text, wbr_error *error)
{
    if (memcmp(raw->data, "PK\3\4", 4) == 0)
        return FAIL(error, WBR_ERROR_FORMAT,
                    "this is a workbook or an archive, not text; rules are saved as CSV, and "
                    "results as JSON");
    if (wbr_is_utf16(raw->data, raw->length))
        return wbr_utf16_to_utf8(raw->context, raw->data, raw->length, text, error);
    size_t mark = memcmp(raw->data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    writer out = {.context = raw->context};
    if (wbr_utf8_valid_length(raw->data, raw->length) == raw->length)
        wbr_write_bytes(&out, raw->data + mark, raw->length - mark);
    else
        write_windows_1252(&out, (const unsigned char *)raw->data + mark, raw->length - mark);
    return wbr_writer_finish(&out, text, error);
}

wbr_status wbr_read_saved_text(wbr_context *context, const char *path, wbr_buffer *text,
                               wbr_error *error)
{
    wbr_buffer raw;
    TRY(wbr_file_read(context, path, MOST_FILE_BYTES, &raw, error));
    *text = (wbr_buffer){0};
    wbr_status status = decode(&raw, text, error);
    wbr_buffer_free(&raw);
    if (status == WBR_OK) status = wbr_check_no_zero(text->data, text->length, error);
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
