// Four lanes in an SSE2 register. Include "base/simd.h", not this.
#ifndef WBR_BASE_SIMD_SSE2_H
#define WBR_BASE_SIMD_SSE2_H

#include <emmintrin.h>

typedef __m128 f4;
typedef __m128i i4;
typedef __m128 m4;

// clang-format off
ALWAYS_INLINE f4 f4_load(const float *from) { return _mm_loadu_ps(from); }
ALWAYS_INLINE i4 i4_load(const void *from) { return _mm_loadu_si128(from); }
ALWAYS_INLINE void f4_store(float *to, f4 a) { _mm_storeu_ps(to, a); }
ALWAYS_INLINE void i4_store(void *to, i4 a) { _mm_storeu_si128(to, a); }
ALWAYS_INLINE unsigned m4_bits(m4 a) { return (unsigned)_mm_movemask_ps(a); }
ALWAYS_INLINE f4 f4_splat(float a) { return _mm_set1_ps(a); }
ALWAYS_INLINE i4 i4_splat(int32_t a) { return _mm_set1_epi32(a); }
ALWAYS_INLINE f4 f4_add(f4 a, f4 b) { return _mm_add_ps(a, b); }
ALWAYS_INLINE f4 f4_sub(f4 a, f4 b) { return _mm_sub_ps(a, b); }
ALWAYS_INLINE f4 f4_mul(f4 a, f4 b) { return _mm_mul_ps(a, b); }
ALWAYS_INLINE f4 f4_div(f4 a, f4 b) { return _mm_div_ps(a, b); }
ALWAYS_INLINE f4 f4_min(f4 a, f4 b) { return _mm_min_ps(a, b); }
ALWAYS_INLINE f4 f4_max(f4 a, f4 b) { return _mm_max_ps(a, b); }
ALWAYS_INLINE f4 f4_abs(f4 a) { return _mm_andnot_ps(_mm_set1_ps(-0.0F), a); }
ALWAYS_INLINE f4 f4_neg(f4 a) { return _mm_xor_ps(_mm_set1_ps(-0.0F), a); }
ALWAYS_INLINE f4 f4_sqrt(f4 a) { return _mm_sqrt_ps(a); }
ALWAYS_INLINE m4 f4_less(f4 a, f4 b) { return _mm_cmplt_ps(a, b); }
ALWAYS_INLINE m4 f4_at_most(f4 a, f4 b) { return _mm_cmple_ps(a, b); }
ALWAYS_INLINE m4 f4_equal(f4 a, f4 b) { return _mm_cmpeq_ps(a, b); }
ALWAYS_INLINE f4 f4_select(m4 c, f4 a, f4 b) { return _mm_or_ps(_mm_and_ps(c, a), _mm_andnot_ps(c, b)); }
ALWAYS_INLINE f4 f4_slide(f4 before, f4 a) { return _mm_shuffle_ps(_mm_shuffle_ps(before, a, 0x0F), a, 0x98); }
ALWAYS_INLINE i4 f4_truncate(f4 a) { return _mm_cvttps_epi32(a); }
ALWAYS_INLINE i4 f4_as_bits(f4 a) { return _mm_castps_si128(a); }
ALWAYS_INLINE f4 i4_as_float(i4 a) { return _mm_castsi128_ps(a); }
ALWAYS_INLINE f4 i4_to_float(i4 a) { return _mm_cvtepi32_ps(a); }
ALWAYS_INLINE i4 i4_add(i4 a, i4 b) { return _mm_add_epi32(a, b); }
ALWAYS_INLINE i4 i4_sub(i4 a, i4 b) { return _mm_sub_epi32(a, b); }
ALWAYS_INLINE i4 i4_and(i4 a, i4 b) { return _mm_and_si128(a, b); }
ALWAYS_INLINE i4 i4_or(i4 a, i4 b) { return _mm_or_si128(a, b); }
ALWAYS_INLINE i4 i4_xor(i4 a, i4 b) { return _mm_xor_si128(a, b); }
ALWAYS_INLINE i4 i4_shift_left(i4 a, int by) { return _mm_slli_epi32(a, by); }
ALWAYS_INLINE i4 i4_shift_right(i4 a, int by) { return _mm_srli_epi32(a, by); }
ALWAYS_INLINE m4 i4_equal(i4 a, i4 b) { return _mm_castsi128_ps(_mm_cmpeq_epi32(a, b)); }
ALWAYS_INLINE m4 i4_less(i4 a, i4 b) { return _mm_castsi128_ps(_mm_cmplt_epi32(a, b)); }
ALWAYS_INLINE i4 m4_as_bits(m4 a) { return _mm_castps_si128(a); }
ALWAYS_INLINE m4 m4_and(m4 a, m4 b) { return _mm_and_ps(a, b); }
ALWAYS_INLINE m4 m4_or(m4 a, m4 b) { return _mm_or_ps(a, b); }
ALWAYS_INLINE m4 m4_xor(m4 a, m4 b) { return _mm_xor_ps(a, b); }
ALWAYS_INLINE m4 m4_without(m4 a, m4 b) { return _mm_andnot_ps(b, a); }
// clang-format on

#endif
