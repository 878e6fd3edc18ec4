#include "base/options.h"

#include "base/error.h"

wbr_status wbr_read_options(void *ours, size_t our_size, const void *theirs, wbr_error *error)
{
    if (!theirs) return WBR_OK;
    size_t size;
    memcpy(&size, theirs, sizeof size);
    if (size <= sizeof size)
        return FAIL(error, WBR_ERROR_ARGUMENT,
                    "a struct's size is not set: start from its _default() function");
    if (size > our_size)
        return FAIL(error, WBR_ERROR_ARGUMENT,
                    "a struct of %zu bytes is from a newer wideberth; this one knows %zu", size,
                    our_size);
    memcpy(ours, theirs, size);
    memcpy(ours, &our_size, sizeof our_size);
    return WBR_OK;
}
