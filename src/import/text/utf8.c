#include "import/text/utf8.h"

#include "base/error.h"
#include "base/file.h"
#include "base/memory.h"

// By the table of well-formed sequences in RFC 3629.
size_t wbr_utf8_character_length(const char *start, size_t room)
{
    const unsigned char *text = (const unsigned char *)start;
    unsigned lead = text[0];
    if (lead < 0x80) return 1;
    size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    if (lead < 0xC2 || lead > 0xF4 || length > room) return 0;
    unsigned low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    unsigned high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    if (text[1] < low || text[1] > high) return 0;
    for (size_t i = 2; i < length; i++)
        if ((text[i] & 0xC0) != 0x80) return 0;
    return length;
}

size_t wbr_utf8_valid_length(const char *text, size_t length)
{
    size_t at = 0;
    while (at < length) {
        size_t step = wbr_utf8_character_length(text + at, length - at);
        if (step == 0) break;
        at += step;
    }
    return at;
}

bool wbr_is_utf16(const char *text, size_t length)
{
    return length >= 2 && (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0);
}

static uint32_t unit_at(const char *text, size_t index)
{
    size_t high = text[0] == '\xFF'; // by the mark, the byte of each pair that counts most
    const unsigned char *pair = (const unsigned char *)text + 2 * index;
    return (uint32_t)pair[high] << 8 | pair[1 - high];
}

size_t wbr_utf8_encode(uint32_t code, char *out)
{
    size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i > 0; i--, code >>= 6) out[i] = (char)(0x80 | (code & 0x3F));
    out[0] = (char)(length == 1 ? code : (0xF00u >> length & 0xF0) | code);
    return length;
}

uint32_t wbr_windows_1252_character(unsigned char byte)
{
    static const uint16_t from_0x80[32] = {
        0x20AC, 0x81,   0x201A, 0x192,  0x201E, 0x2026, 0x2020, 0x2021, 0x2C6,  0x2030, 0x160,
        0x2039, 0x152,  0x8D,   0x17D,  0x8F,   0x90,   0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x2DC,  0x2122, 0x161,  0x203A, 0x153,  0x9D,   0x17E,  0x178};
    return byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80] : byte;
}

wbr_status wbr_utf16_to_utf8(wbr_context *context, const char *text, size_t length,
                             wbr_buffer *converted, wbr_error *error)
{
    size_t count = length / 2;
    *converted = (wbr_buffer){NEW_ZEROED(context, char, 3 * count + FILE_PADDING), 0, context};
    if (!converted->data) return OUT_OF_MEMORY(error);
    for (size_t i = 1; i < count; i++) {
        uint32_t code = unit_at(text, i);
        if ((code & 0xFC00) == 0xD800 && i + 1 < count && (unit_at(text, i + 1) & 0xFC00) == 0xDC00)
            code = 0x10000 + ((code - 0xD800) << 10) + (unit_at(text, ++i) - 0xDC00);
        else if ((code & 0xF800) == 0xD800)
            code = 0xFFFD;
        converted->length += wbr_utf8_encode(code, converted->data + converted->length);
    }
    return WBR_OK;
}
