#include "import/text/encoding.h"

#include "base/memory.h"
#include "import/text/platform.h"
#include "import/text/scan.h"
#include "import/text/utf8.h"

typedef const unsigned char *bytes;

// In Western text an accented letter mostly stands alone, and in GBK such bytes come in pairs.
static text_encoding guess_encoding(const char *text, size_t length)
{
    size_t runs = 0, utf8_runs = 0, paired_runs = 0;
    for (bytes at = (bytes)text, end = at + length; at < end;) {
        uint64_t words[4];
        memcpy(words, at, sizeof words);
        if (!((words[0] | words[1] | words[2] | words[3]) & 0x8080808080808080u)) {
            at += sizeof words;
            continue;
        }
        while (*at < 0x80) at++;
        bytes start = at;
        while (*at >= 0x80) at++;
        size_t run = (size_t)(at - start);
        runs++;
        utf8_runs += wbr_utf8_valid_length((const char *)start, run) == run;
        paired_runs += run % 2 == 0;
    }
    if (4 * utf8_runs >= 3 * runs) return ENCODING_UTF8;
    return 4 * paired_runs >= 3 * runs ? ENCODING_GBK : ENCODING_LATIN1;
}

wbr_status wbr_find_encoding(const char *name, const char *text, size_t length,
                             text_encoding *encoding, wbr_error *error)
{
    static const struct {
        const char *name;
        text_encoding encoding;
    } known[] = {{"utf-8", ENCODING_UTF8},        {"utf8", ENCODING_UTF8},
                 {"latin-1", ENCODING_LATIN1},    {"latin1", ENCODING_LATIN1},
                 {"iso-8859-1", ENCODING_LATIN1}, {"windows-1252", ENCODING_LATIN1},
                 {"cp1252", ENCODING_LATIN1},     {"gbk", ENCODING_GBK},
                 {"gb2312", ENCODING_GBK},        {"cp936", ENCODING_GBK}};
    if (!name || !*name) {
        *encoding = guess_encoding(text, length);
        return WBR_OK;
    }
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        *encoding = known[i].encoding;
        if (span_is((text_span){name, strlen(name)}, known[i].name)) return WBR_OK;
    }
    return FAIL(error, WBR_ERROR_ARGUMENT, "unknown encoding \"%s\": use utf-8, gbk or latin-1",
                name);
}

wbr_status wbr_check_encoding(const char *name, wbr_error *error)
{
    text_encoding encoding;
    return wbr_find_encoding(name, "", 0, &encoding, error);
}

// A byte that spoils UTF-8 is taken as Latin-1, with the dashes and quotes that Windows adds.
char *wbr_decode_beyond_ascii(text_encoding encoding, bytes *at, bytes end, char *out)
{
    const char *start = (const char *)*at;
    if (encoding == ENCODING_GBK) { // a character's second byte may look like ASCII
        while (*at < end && **at >= 0x80) *at += *at + 1 < end && (*at)[1] >= '@' ? 2 : 1;
        return wbr_convert_to_utf8(CODE_PAGE_GBK, start, (size_t)((const char *)*at - start), out);
    }
    size_t length =
        encoding == ENCODING_UTF8 ? wbr_utf8_character_length(start, (size_t)(end - *at)) : 0;
    if (length == 0) return out + wbr_utf8_encode(wbr_windows_1252_character(*(*at)++), out);
    memcpy(out, start, length);
    *at += length;
    return out + length;
}
