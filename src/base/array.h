// Growable arrays. One that is all zeros is empty. The macros name `array` more than once, and
// those that grow it return a status and leave it as it was on failure.
#ifndef WBR_BASE_ARRAY_H
#define WBR_BASE_ARRAY_H

#include "base/error.h"
#include "base/memory.h"

#define ARRAY(type)                                                                                \
    struct {                                                                                       \
        type *data;                                                                                \
        size_t count, capacity;                                                                    \
    }

typedef ARRAY(uint32_t) u32_array;

// Gives the block grown to hold `wanted` elements, or the old one with `capacity` unchanged.
void *wbr_array_grow(const wbr_context *context, void *data, size_t *capacity, size_t wanted,
                     size_t size);

// Makes room for `wanted` elements in all.
#define ARRAY_RESERVE(context, array, wanted, error)                                               \
    ((wanted) <= (array).capacity ||                                                               \
             ((array).data = wbr_array_grow(context, (array).data, &(array).capacity, wanted,      \
                                            sizeof *(array).data),                                 \
              (wanted) <= (array).capacity)                                                        \
         ? WBR_OK                                                                                  \
         : OUT_OF_MEMORY(error))

// Sets the count. New elements are not initialised.
#define ARRAY_RESIZE(context, array, wanted, error)                                                \
    (ARRAY_RESERVE(context, array, wanted, error) == WBR_OK ? ((array).count = (wanted), WBR_OK)   \
                                                            : WBR_ERROR_MEMORY)

#define ARRAY_PUSH(context, array, value, error)                                                   \
    (ARRAY_RESERVE(context, array, (array).count + 1, error) == WBR_OK                             \
         ? ((array).data[(array).count] = (value), (array).count++, WBR_OK)                        \
         : WBR_ERROR_MEMORY)

#define ARRAY_FREE(context, array)                                                                 \
    (wbr_free(context, (array).data), (array).data = NULL, (array).count = (array).capacity = 0)

#endif
