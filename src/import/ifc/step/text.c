#include "import/ifc/step/text.h"

#include "import/ifc/step/chunk.h"
#include "import/platform.h"

enum { REPLACEMENT = 0xFFFD };

typedef const unsigned char *bytes;

typedef struct decoder {
    bytes at, end;
    char *out;
    step_encoding encoding;
    int page; // the part of ISO 8859 that \S\ refers to
} decoder;

// The length of the well-formed UTF-8 character of two or more bytes here, or 0.
static size_t utf8_length(bytes at)
{
    size_t length = *at < 0xC2 ? 0 : *at < 0xE0 ? 2 : *at < 0xF0 ? 3 : *at < 0xF5 ? 4 : 0;
    for (size_t i = 1; i < length; i++)
        if ((at[i] & 0xC0) != 0x80) return 0;
    if ((*at == 0xE0 && at[1] < 0xA0) || (*at == 0xED && at[1] > 0x9F) ||
        (*at == 0xF0 && at[1] < 0x90) || (*at == 0xF4 && at[1] > 0x8F))
        return 0;
    return length;
}

// In Western text an accented letter mostly stands alone, and in GBK such bytes come in pairs.
static step_encoding guess_encoding(const step_file *file)
{
    size_t runs = 0, utf8_runs = 0, paired_runs = 0;
    for (bytes at = (bytes)file->text, end = at + file->length; at < end;) {
        uint64_t words[4];
        memcpy(words, at, sizeof words);
        if (!((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080u)) {
            at += sizeof words;
            continue;
        }
        while (*at < 0x80) at++;
        bytes start = at, valid = at;
        while (*at >= 0x80) at++;
        while (valid < at && utf8_length(valid)) valid += utf8_length(valid);
        runs++;
        utf8_runs += valid == at;
        paired_runs += (at - start) % 2 == 0;
    }
    if (4 * utf8_runs >= 3 * runs) return ENCODING_UTF8;
    return 4 * paired_runs >= 3 * runs ? ENCODING_GBK : ENCODING_LATIN1;
}

wbr_status wbr_step_encoding(const step_file *file, const char *name, step_encoding *encoding,
                             wbr_error *error)
{
    static const struct {
        const char *name;
        step_encoding encoding;
    } known[] = {{"utf-8", ENCODING_UTF8},        {"utf8", ENCODING_UTF8},
                 {"latin-1", ENCODING_LATIN1},    {"latin1", ENCODING_LATIN1},
                 {"iso-8859-1", ENCODING_LATIN1}, {"windows-1252", ENCODING_LATIN1},
                 {"cp1252", ENCODING_LATIN1},     {"gbk", ENCODING_GBK},
                 {"gb2312", ENCODING_GBK},        {"cp936", ENCODING_GBK}};
    if (!name || !*name) {
        *encoding = guess_encoding(file);
        return WBR_OK;
    }
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        *encoding = known[i].encoding;
        if (step_word_equals(name, strlen(name), known[i].name)) return WBR_OK;
    }
    return FAIL(error, WBR_ERROR_ARGUMENT, "unknown encoding \"%s\": use utf-8, gbk or latin-1",
                name);
}

static void put_character(decoder *d, uint32_t code)
{
    if (code == 0 || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) code = REPLACEMENT;
    static const unsigned char leads[] = {0, 0xC0, 0xE0, 0xF0};
    int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *d->out++ = (char)(leads[more] | code >> 6 * more);
    while (more--) *d->out++ = (char)(0x80 | (code >> 6 * more & 0x3F));
}

static void put_converted(decoder *d, int code_page, bytes text, size_t length)
{
    d->out = wbr_convert_to_utf8(code_page, (const char *)text, length, d->out);
}

static bool take(decoder *d, const char *prefix)
{
    size_t length = strlen(prefix);
    if ((size_t)(d->end - d->at) < length || memcmp(d->at, prefix, length) != 0) return false;
    d->at += length;
    return true;
}

static bool take_hex(decoder *d, int digits, uint32_t *code)
{
    bytes at = d->at;
    for (*code = 0; digits > 0 && at < d->end; at++) {
        if (*at == '\r' || *at == '\n') continue;
        unsigned digit = *at - (unsigned)'0', letter = (*at | 0x20u) - 'a';
        if (digit > 9 && letter > 5) return false;
        *code = *code << 4 | (digit <= 9 ? digit : letter + 10);
        digits--;
    }
    if (digits == 0) d->at = at;
    return digits == 0;
}

static void decode_wide(decoder *d, int digits)
{
    for (uint32_t code, low; take_hex(d, digits, &code);) {
        if (code >> 10 == 0xD800 >> 10 && take_hex(d, digits, &low))
            code = 0x10000 + ((code & 0x3FF) << 10 | (low & 0x3FF));
        put_character(d, code);
    }
    take(d, "\\X0\\");
}

static void decode_shifted(decoder *d)
{
    unsigned char byte = *d->at++ | 0x80;
    if (byte == ('\'' | 0x80)) take(d, "'");
    if (d->page == 1)
        put_character(d, byte);
    else
        put_converted(d, CODE_PAGE_ISO_8859 + d->page, &byte, 1);
}

// A backslash that starts no escape, as in a Windows path, stands for itself.
static void decode_escape(decoder *d)
{
    bytes start = d->at;
    uint32_t code;
    if (take(d, "\\X2\\")) {
        decode_wide(d, 4);
    } else if (take(d, "\\X4\\")) {
        decode_wide(d, 8);
    } else if (d->end - start > 3 && take(d, "\\S\\")) {
        decode_shifted(d);
    } else if (d->end - start > 3 && start[1] == 'P' && start[2] >= 'A' && start[2] <= 'I' &&
               start[3] == '\\') {
        d->page = start[2] - 'A' + 1;
        d->at += 4;
    } else if (take(d, "\\X\\") && take_hex(d, 2, &code)) {
        put_character(d, code);
    } else {
        d->at = start + 1;
        take(d, "\\");
        *d->out++ = '\\';
    }
}

static void decode_raw(decoder *d)
{
    bytes start = d->at;
    size_t length = d->encoding == ENCODING_UTF8 ? utf8_length(start) : 0;
    if (length) {
        memcpy(d->out, start, length);
        d->out += length;
        d->at += length;
    } else if (d->encoding == ENCODING_GBK) {
        while (d->at < d->end && *d->at >= 0x80) d->at += d->at + 1 < d->end ? 2 : 1;
        put_converted(d, CODE_PAGE_GBK, start, (size_t)(d->at - start));
    } else if (*d->at++ < 0xA0) { // where Windows has its dashes, quotes and euro sign
        put_converted(d, CODE_PAGE_WESTERN, start, 1);
    } else {
        put_character(d, *start);
    }
}

static bool is_plain(bytes at, bytes end)
{
    bool plain = true;
    for (; at < end; at++) plain &= *at >= ' ' && *at < 0x80 && *at != '\\' && *at != '\'';
    return plain;
}

const char *wbr_step_text(const step_file *file, step_encoding encoding, const step_value *value,
                          arena *storage)
{
    value = step_plain(value);
    size_t length;
    if (step_tag_of(value) == STEP_WORD) {
        const char *word = wbr_step_word(file, value, &length);
        return wbr_arena_text(storage, word, length);
    }
    if (step_tag_of(value) != STEP_STRING) return "";

    const char *start = file->text + (value->bits & STEP_PAYLOAD) + 1;
    decoder d = {(bytes)start, (bytes)wbr_step_string_end(start), NULL, encoding, 1};
    length = (size_t)(d.end - d.at);
    if (is_plain(d.at, d.end)) return wbr_arena_text(storage, start, length);
    char *text = d.out = ARENA_NEW(storage, char, 3 * length + 1);
    if (!text) return NULL;
    while (d.at < d.end) {
        if (*d.at >= 0x80)
            decode_raw(&d);
        else if (*d.at == '\\')
            decode_escape(&d);
        else if (take(&d, "''"))
            *d.out++ = '\'';
        else if (!take(&d, "\n") && !take(&d, "\r"))
            *d.out++ = (char)*d.at++;
    }
    *d.out = 0;
    return text;
}
