// Telling UTF-8 from other bytes.
#ifndef WBR_IMPORT_UTF8_H
#define WBR_IMPORT_UTF8_H

#include <wideberth/base.h>

// How many of the first `length` bytes are whole, valid characters.
size_t wbr_utf8_valid_length(const char *text, size_t length);

#endif
