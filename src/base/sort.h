// Sorting by radix. To sort records, pack the key above the record's index.
#ifndef WBR_BASE_SORT_H
#define WBR_BASE_SORT_H

#include <wideberth/base.h>

// Sorts ascending by the bits from `lowest_bit` (a multiple of 8) up, and is stable in the rest.
// `scratch` holds `count` values.
void wbr_sort_u64(uint64_t *values, uint64_t *scratch, size_t count, unsigned lowest_bit);

// An integer that orders as the float does.
static inline uint32_t float_sort_key(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits ^ ((0u - (bits >> 31)) | 0x80000000u);
}

#endif
