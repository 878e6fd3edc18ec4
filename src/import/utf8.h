// Telling UTF-8 from other bytes, and making it from UTF-16.
#ifndef WBR_IMPORT_UTF8_H
#define WBR_IMPORT_UTF8_H

#include <wideberth/base.h>

// How many of the first `length` bytes are whole, valid characters.
size_t wbr_utf8_valid_length(const char *text, size_t length);

// Whether the text begins with the byte order mark of UTF-16, as Windows editors and shells save
// it.
bool wbr_is_utf16(const char *text, size_t length);

// Converts such text. FILE_PADDING zero bytes follow the result.
wbr_status wbr_utf16_to_utf8(wbr_context *context, const char *text, size_t length,
                             wbr_buffer *converted, wbr_error *error);

#endif
