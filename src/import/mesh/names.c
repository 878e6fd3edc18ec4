// IFC files suffer from the same legacy encodings, so a name is quoted as a STEP string and goes
// through their decoder.
#include "import/mesh/names.h"

#include "base/file.h"

wbr_status wbr_check_encoding(const char *name, wbr_error *error)
{
    step_encoding encoding;
    return wbr_step_encoding(&(step_file){.text = ""}, name, &encoding, error);
}

static bool is_ascii(text_span name)
{
    for (size_t i = 0; i < name.length; i++)
        if ((unsigned char)name.text[i] >= 0x80) return false;
    return true;
}

static const char *decode_raw(name_decoder *decoder, text_span name)
{
    size_t room = 2 * name.length + 3 + FILE_PADDING, length = 0;
    char *quoted = ARENA_NEW(&decoder->storage, char, room);
    if (!quoted) return NULL;
    memset(quoted, 0, room);
    quoted[length++] = '\'';
    for (size_t i = 0; i < name.length; i++) {
        char c = quoted[length++] = name.text[i];
        if (decoder->encoding == ENCODING_GBK && (unsigned char)c >= 0x80 && i + 1 < name.length &&
            name.text[i + 1] >= '@')
            quoted[length++] = name.text[++i]; // the second byte of a character may be a backslash
        else if (c == '\'' || c == '\\')
            quoted[length++] = c;
    }
    quoted[length++] = '\'';
    quoted[length++] = ',';
    step_file file = {.text = quoted, .length = length};
    step_value string = {(uint64_t)STEP_STRING << 48};
    return wbr_step_text(&file, decoder->encoding, &string, &decoder->storage);
}

wbr_status wbr_name_decode(name_decoder *decoder, text_span name, bool raw, const char **decoded,
                           wbr_error *error)
{
    const source *source = decoder->source;
    raw = raw && !is_ascii(name);
    if (raw && !decoder->knows_encoding) {
        step_file file = {.text = source->text, .length = source->length};
        TRY(wbr_step_encoding(&file, source->options.encoding, &decoder->encoding, error));
        decoder->knows_encoding = true;
    }
    wbr_arena_reset(&decoder->storage);
    *decoded =
        raw ? decode_raw(decoder, name) : wbr_arena_text(&decoder->storage, name.text, name.length);
    return *decoded ? WBR_OK : OUT_OF_MEMORY(error);
}
