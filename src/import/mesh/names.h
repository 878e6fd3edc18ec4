// The names in mesh files, as UTF-8.
#ifndef WBR_IMPORT_NAMES_H
#define WBR_IMPORT_NAMES_H

#include "base/arena.h"
#include "import/text/encoding.h"
#include "import/text/scan.h"
#include "import/text/source.h"

// Start from `{.source = source, .storage = {.context = context}}`, and free the storage.
typedef struct name_decoder {
    const source *source;
    arena storage;
    bool knows_encoding;
    text_encoding encoding;
} name_decoder;

// A `raw` name is in the encoding that the options give or that the file's bytes suggest; any other
// is only copied. The result lasts until the next call.
wbr_status wbr_name_decode(name_decoder *decoder, text_span name, bool raw, const char **decoded,
                           wbr_error *error);

#endif
