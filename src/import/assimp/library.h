// Opening a shared library while running. It is the readers' only call on the operating system.
#ifndef WBR_IMPORT_ASSIMP_LIBRARY_H
#define WBR_IMPORT_ASSIMP_LIBRARY_H

#include <wideberth/base.h>

// NULL when it cannot be opened. It stays open, as the system counts and shares openings.
void *wbr_library_open(const char *path);

// Sets the function pointer at `function`. False when the library has no such name.
bool wbr_library_find(void *library, const char *name, void *function);

#endif
