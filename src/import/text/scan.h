// Going through a text format line by line and word by word.
#ifndef WBR_IMPORT_SCAN_H
#define WBR_IMPORT_SCAN_H

#include "base/error.h"
#include "geom/vec.h"

// A zero byte ends the text.
typedef struct scanner {
    const char *at;
    size_t line; // from 1
} scanner;

typedef struct text_span {
    const char *text;
    size_t length;
} text_span;

static inline bool is_line_end(char c)
{
    return c == '\n' || c == '\r' || c == 0;
}

static inline bool ends_word(char c)
{
    return (unsigned char)c <= ' ' || c == '#';
}

// Whether `text` begins with `word`, which is in lower case, in any case.
bool wbr_begins_with(const char *text, const char *word);

static inline bool span_is(text_span span, const char *word)
{
    return span.length == strlen(word) && wbr_begins_with(span.text, word);
}

// Whether it has no zero bytes, but for those with which some programs pad a file's end.
bool wbr_is_text(const char *text, size_t length);

// Fails, naming the line, if a zero byte comes before the text's end.
wbr_status wbr_check_no_zero(const char *text, size_t length, wbr_error *error);

// Passes over blanks. A backslash at the end of a line joins the next one to it.
void wbr_scan_blanks(scanner *scan);

// Moves to the start of the next line. False at the end of the text.
bool wbr_scan_next_line(scanner *scan);

// The next word of this line; empty at its end, or at a `#`.
text_span wbr_scan_word(scanner *scan);

// The next word of this line or a later one; empty at the end of the text.
text_span wbr_scan_any_word(scanner *scan);

// All that is left of this line, without the blanks around it.
text_span wbr_scan_rest(scanner *scan);

// Three finite numbers, each with a decimal point or comma.
wbr_status wbr_scan_point(scanner *scan, vec3 *point, wbr_error *error);

// Fails with "line 7: expected WANTED, found ..." and the word that comes next.
wbr_status wbr_scan_expected(scanner scan, const char *wanted, wbr_error *error);

#endif
