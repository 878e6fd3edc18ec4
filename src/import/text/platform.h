// All that the readers need of the operating system beyond what the core does.
#ifndef WBR_IMPORT_PLATFORM_H
#define WBR_IMPORT_PLATFORM_H

#include <wideberth/base.h>

// Opens a shared library, or gives NULL. It stays open, as the system counts and shares openings.
void *wbr_library_open(const char *path);

// Sets the function pointer at `function`. False when the library has no such name.
bool wbr_library_find(void *library, const char *name, void *function);

// Character sets, by their numbers in Windows. Part n of ISO 8859 is CODE_PAGE_ISO_8859 + n.
enum { CODE_PAGE_GBK = 936, CODE_PAGE_ISO_8859 = 28590 };

// Converts characters beyond ASCII by the system's tables, and gives the end of what it wrote: at
// most three bytes for each read. What the system cannot convert becomes U+FFFD.
char *wbr_convert_to_utf8(int code_page, const char *text, size_t length, char *out);

#endif
