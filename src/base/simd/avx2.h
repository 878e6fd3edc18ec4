// Eight lanes in one AVX2 register. Include "base/simd.h", not this.
#ifndef WBR_BASE_SIMD_AVX2_H
#define WBR_BASE_SIMD_AVX2_H

#include <immintrin.h>

typedef __m256 f8;
typedef __m256i i8;
typedef __m256 m8;

// clang-format off
ALWAYS_INLINE f8 f8_load(const float *from) { return _mm256_loadu_ps(from); }
ALWAYS_INLINE i8 i8_load(const void *from) { return _mm256_loadu_si256(from); }
ALWAYS_INLINE void f8_store(float *to, f8 a) { _mm256_storeu_ps(to, a); }
ALWAYS_INLINE void i8_store(void *to, i8 a) { _mm256_storeu_si256(to, a); }
ALWAYS_INLINE unsigned m8_bits(m8 a) { return (unsigned)_mm256_movemask_ps(a); }
ALWAYS_INLINE i8 i8_permute(i8 a, i8 lanes) { return _mm256_permutevar8x32_epi32(a, lanes); }
ALWAYS_INLINE f8 f8_floor(f8 a) { return _mm256_floor_ps(a); }
ALWAYS_INLINE f8 f8_splat(float a) { return _mm256_set1_ps(a); }
ALWAYS_INLINE i8 i8_splat(int32_t a) { return _mm256_set1_epi32(a); }
ALWAYS_INLINE f8 f8_add(f8 a, f8 b) { return _mm256_add_ps(a, b); }
ALWAYS_INLINE f8 f8_sub(f8 a, f8 b) { return _mm256_sub_ps(a, b); }
ALWAYS_INLINE f8 f8_mul(f8 a, f8 b) { return _mm256_mul_ps(a, b); }
ALWAYS_INLINE f8 f8_div(f8 a, f8 b) { return _mm256_div_ps(a, b); }
ALWAYS_INLINE f8 f8_min(f8 a, f8 b) { return _mm256_min_ps(a, b); }
ALWAYS_INLINE f8 f8_max(f8 a, f8 b) { return _mm256_max_ps(a, b); }
ALWAYS_INLINE f8 f8_abs(f8 a) { return _mm256_andnot_ps(_mm256_set1_ps(-0.0F), a); }
ALWAYS_INLINE f8 f8_neg(f8 a) { return _mm256_xor_ps(_mm256_set1_ps(-0.0F), a); }
ALWAYS_INLINE f8 f8_sqrt(f8 a) { return _mm256_sqrt_ps(a); }
ALWAYS_INLINE m8 f8_less(f8 a, f8 b) { return _mm256_cmp_ps(a, b, _CMP_LT_OQ); }
ALWAYS_INLINE m8 f8_at_most(f8 a, f8 b) { return _mm256_cmp_ps(a, b, _CMP_LE_OQ); }
ALWAYS_INLINE m8 f8_equal(f8 a, f8 b) { return _mm256_cmp_ps(a, b, _CMP_EQ_OQ); }
ALWAYS_INLINE f8 f8_select(m8 c, f8 a, f8 b) { return _mm256_blendv_ps(b, a, c); }
ALWAYS_INLINE i8 f8_truncate(f8 a) { return _mm256_cvttps_epi32(a); }
ALWAYS_INLINE i8 f8_as_bits(f8 a) { return _mm256_castps_si256(a); }
ALWAYS_INLINE f8 i8_as_float(i8 a) { return _mm256_castsi256_ps(a); }
ALWAYS_INLINE f8 i8_to_float(i8 a) { return _mm256_cvtepi32_ps(a); }
ALWAYS_INLINE i8 i8_add(i8 a, i8 b) { return _mm256_add_epi32(a, b); }
ALWAYS_INLINE i8 i8_sub(i8 a, i8 b) { return _mm256_sub_epi32(a, b); }
ALWAYS_INLINE i8 i8_and(i8 a, i8 b) { return _mm256_and_si256(a, b); }
ALWAYS_INLINE i8 i8_or(i8 a, i8 b) { return _mm256_or_si256(a, b); }
ALWAYS_INLINE i8 i8_xor(i8 a, i8 b) { return _mm256_xor_si256(a, b); }
ALWAYS_INLINE i8 i8_shift_left(i8 a, int by) { return _mm256_slli_epi32(a, by); }
ALWAYS_INLINE i8 i8_shift_right(i8 a, int by) { return _mm256_srli_epi32(a, by); }
ALWAYS_INLINE m8 i8_equal(i8 a, i8 b) { return _mm256_castsi256_ps(_mm256_cmpeq_epi32(a, b)); }
ALWAYS_INLINE m8 i8_less(i8 a, i8 b) { return _mm256_castsi256_ps(_mm256_cmpgt_epi32(b, a)); }
ALWAYS_INLINE i8 m8_as_bits(m8 a) { return _mm256_castps_si256(a); }
ALWAYS_INLINE m8 m8_and(m8 a, m8 b) { return _mm256_and_ps(a, b); }
ALWAYS_INLINE m8 m8_or(m8 a, m8 b) { return _mm256_or_ps(a, b); }
ALWAYS_INLINE m8 m8_xor(m8 a, m8 b) { return _mm256_xor_ps(a, b); }
ALWAYS_INLINE m8 m8_without(m8 a, m8 b) { return _mm256_andnot_ps(b, a); }
// clang-format on

ALWAYS_INLINE float f8_least(f8 a)
{
    __m128 four = _mm_min_ps(_mm256_castps256_ps128(a), _mm256_extractf128_ps(a, 1));
    __m128 two = _mm_min_ps(four, _mm_movehl_ps(four, four));
    return _mm_cvtss_f32(_mm_min_ss(two, _mm_movehdup_ps(two)));
}

ALWAYS_INLINE f8 f8_slide(f8 before, f8 a)
{
    f8 middle = _mm256_permute2f128_ps(before, a, 0x21);
    return i8_as_float(_mm256_alignr_epi8(f8_as_bits(a), f8_as_bits(middle), 12));
}

ALWAYS_INLINE unsigned i8_store_chosen(void *to, i8 a, unsigned bits)
{
    i8 lanes = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128((long long)wbr_chosen_lanes[bits]));
    i8_store(to, i8_permute(a, lanes));
    return count_bits(bits);
}

ALWAYS_INLINE void f8_transpose(f8 rows[8])
{
    f8 pairs[8], quads[8];
    for (int i = 0; i < 8; i += 2) {
        pairs[i] = _mm256_unpacklo_ps(rows[i], rows[i + 1]);
        pairs[i + 1] = _mm256_unpackhi_ps(rows[i], rows[i + 1]);
    }
    for (int i = 0; i < 8; i += 4) {
        quads[i] = _mm256_shuffle_ps(pairs[i], pairs[i + 2], 0x44);
        quads[i + 1] = _mm256_shuffle_ps(pairs[i], pairs[i + 2], 0xEE);
        quads[i + 2] = _mm256_shuffle_ps(pairs[i + 1], pairs[i + 3], 0x44);
        quads[i + 3] = _mm256_shuffle_ps(pairs[i + 1], pairs[i + 3], 0xEE);
    }
    for (int i = 0; i < 4; i++) {
        rows[i] = _mm256_permute2f128_ps(quads[i], quads[i + 4], 0x20);
        rows[i + 4] = _mm256_permute2f128_ps(quads[i], quads[i + 4], 0x31);
    }
}

#endif
