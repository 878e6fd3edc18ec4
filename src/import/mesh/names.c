#include "import/mesh/names.h"

wbr_status wbr_name_decode(name_decoder *decoder, text_span name, bool raw, const char **decoded,
                           wbr_error *error)
{
    const source *source = decoder->source;
    wbr_arena_reset(&decoder->storage);
    char *out = ARENA_NEW(&decoder->storage, char, MOST_DECODED_GROWTH *name.length + 1);
    if (!out) return OUT_OF_MEMORY(error);
    *decoded = out;

    const unsigned char *at = (const unsigned char *)name.text, *end = at + name.length;
    while (at < end) {
        if (!raw || *at < 0x80) {
            *out++ = (char)*at++;
            continue;
        }
        if (!decoder->knows_encoding)
            TRY(wbr_find_encoding(source->options.encoding, source->text, source->length,
                                  &decoder->encoding, error));
        decoder->knows_encoding = true;
        out = wbr_decode_beyond_ascii(decoder->encoding, &at, end, out);
    }
    *out = 0;
    return WBR_OK;
}
