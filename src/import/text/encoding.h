// Text in files that do not state their encoding, as UTF-8.
#ifndef WBR_IMPORT_ENCODING_H
#define WBR_IMPORT_ENCODING_H

#include <wideberth/base.h>

// What the bytes above 127 are.
typedef enum text_encoding { ENCODING_UTF8, ENCODING_LATIN1, ENCODING_GBK } text_encoding;

// Decoding never makes text longer than this many times.
enum { MOST_DECODED_GROWTH = 3 };

// By its name, or from a file's bytes when `name` is NULL or empty. FILE_PADDING zero bytes follow
// the text.
wbr_status wbr_find_encoding(const char *name, const char *text, size_t length,
                             text_encoding *encoding, wbr_error *error);

// Refuses an encoding that is not known. NULL is fine.
wbr_status wbr_check_encoding(const char *name, wbr_error *error);

// Decodes one or more characters beyond ASCII at `*at`, moves it past them, and gives the end of
// what it wrote.
char *wbr_decode_beyond_ascii(text_encoding encoding, const unsigned char **at,
                              const unsigned char *end, char *out);

#endif
