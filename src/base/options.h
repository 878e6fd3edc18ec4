// Reading option structs that carry their size.
#ifndef WBR_BASE_OPTIONS_H
#define WBR_BASE_OPTIONS_H

#include <wideberth/base.h>

// Lays the caller's struct over `ours`, which holds the defaults, so that a program built against
// an older, shorter struct gets defaults for the fields that it lacks. `theirs` may be NULL.
wbr_status wbr_read_options(void *ours, size_t our_size, const void *theirs, wbr_error *error);

#endif
