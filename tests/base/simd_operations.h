// Every vector operation, applied once.
#ifndef TESTS_BASE_SIMD_OPERATIONS_H
#define TESTS_BASE_SIMD_OPERATIONS_H

#include "base/kernel.h"

typedef struct simd_inputs {
    float a[8], b[8];
    float tame[8]; // these fit an int32_t
    float rows[8][8];
    uint32_t p[8], q[8], lanes[8];
    unsigned bits;
    int shift;
} simd_inputs;

typedef struct simd_results {
    float add[8], sub[8], mul[8], div[8], min[8], max[8], abs[8], neg[8], sqrt[8], splat[8];
    float select[8], slide[8], floor[8], to_float[8], round_trip[8], columns[8][8];
    int32_t truths[8];
    float least, greatest;
    uint32_t sum[8], difference[8], both[8], either[8], one[8], left[8], right[8];
    uint32_t permute[8], lanes[8], truncate[8], as_bits[8], chosen[8];
    unsigned chosen_count, less, at_most, equal, whole_less, whole_equal;
    unsigned mask_and, mask_or, mask_xor, mask_without;
} simd_results;

DECLARE_KERNEL(void, apply_operations, (const simd_inputs *in, simd_results *out));

#endif
