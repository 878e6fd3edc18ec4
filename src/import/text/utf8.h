// Telling UTF-8 from other bytes, and making it from UTF-16 and Windows-1252.
#ifndef WBR_IMPORT_UTF8_H
#define WBR_IMPORT_UTF8_H

#include <wideberth/base.h>

// The length of the valid character that starts here and ends within `room` bytes, or 0.
size_t wbr_utf8_character_length(const char *start, size_t room);

// How many of the first `length` bytes are whole, valid characters.
size_t wbr_utf8_valid_length(const char *text, size_t length);

// Writes the character's bytes, four at most, and returns how many.
size_t wbr_utf8_encode(uint32_t code, char *out);

// The five bytes that Windows-1252 leaves undefined are taken as in Latin-1.
uint32_t wbr_windows_1252_character(unsigned char byte);

// Whether the text begins with the byte order mark of UTF-16, as Windows editors and shells save
// it.
bool wbr_is_utf16(const char *text, size_t length);

// Converts such text. FILE_PADDING zero bytes follow the result.
wbr_status wbr_utf16_to_utf8(wbr_context *context, const char *text, size_t length,
                             wbr_buffer *converted, wbr_error *error);

#endif
