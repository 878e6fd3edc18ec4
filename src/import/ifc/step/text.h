// STEP strings as UTF-8.
#ifndef WBR_IMPORT_IFC_STEP_TEXT_H
#define WBR_IMPORT_IFC_STEP_TEXT_H

#include "base/arena.h"
#include "import/ifc/step/step.h"

// What the bytes above 127 are, which the standard forbids and exporters write.
typedef enum step_encoding { ENCODING_UTF8, ENCODING_LATIN1, ENCODING_GBK } step_encoding;

// By its name, or from the file's bytes when `name` is NULL or empty.
wbr_status wbr_step_encoding(const step_file *file, const char *name, step_encoding *encoding,
                             wbr_error *error);

// A string with its escapes undone, or a word as it is spelt; "" for any other value. What cannot
// be decoded becomes U+FFFD. NULL when out of memory.
const char *wbr_step_text(const step_file *file, step_encoding encoding, const step_value *value,
                          arena *storage);

#endif
