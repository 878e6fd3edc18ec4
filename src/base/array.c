#include "base/array.h"

void *wbr_array_grow(const wbr_context *context, void *data, size_t *capacity, size_t wanted,
                     size_t size)
{
    size_t roomy = *capacity + *capacity / 2 + 8;
    if (roomy < wanted) roomy = wanted;
    void *grown = wbr_reallocate(context, data, roomy, size);
    if (!grown) return data;
    *capacity = roomy;
    return grown;
}
