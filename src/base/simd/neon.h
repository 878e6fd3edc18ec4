// Four lanes in a NEON register. Include "base/simd.h", not this.
#ifndef WBR_BASE_SIMD_NEON_H
#define WBR_BASE_SIMD_NEON_H

#include <arm_neon.h>

typedef float32x4_t f4;
typedef int32x4_t i4;
typedef uint32x4_t m4;

// clang-format off
ALWAYS_INLINE f4 f4_load(const float *from) { return vld1q_f32(from); }
ALWAYS_INLINE i4 i4_load(const void *from) { return vreinterpretq_s32_u8(vld1q_u8(from)); }
ALWAYS_INLINE void f4_store(float *to, f4 a) { vst1q_f32(to, a); }
ALWAYS_INLINE void i4_store(void *to, i4 a) { vst1q_u8(to, vreinterpretq_u8_s32(a)); }
ALWAYS_INLINE unsigned m4_bits(m4 a) { return vaddvq_u32(vandq_u32(a, (m4){1, 2, 4, 8})); }
ALWAYS_INLINE f4 f4_splat(float a) { return vdupq_n_f32(a); }
ALWAYS_INLINE i4 i4_splat(int32_t a) { return vdupq_n_s32(a); }
ALWAYS_INLINE f4 f4_add(f4 a, f4 b) { return vaddq_f32(a, b); }
ALWAYS_INLINE f4 f4_sub(f4 a, f4 b) { return vsubq_f32(a, b); }
ALWAYS_INLINE f4 f4_mul(f4 a, f4 b) { return vmulq_f32(a, b); }
ALWAYS_INLINE f4 f4_div(f4 a, f4 b) { return vdivq_f32(a, b); }
ALWAYS_INLINE f4 f4_min(f4 a, f4 b) { return vbslq_f32(vcltq_f32(a, b), a, b); }
ALWAYS_INLINE f4 f4_max(f4 a, f4 b) { return vbslq_f32(vcgtq_f32(a, b), a, b); }
ALWAYS_INLINE f4 f4_abs(f4 a) { return vabsq_f32(a); }
ALWAYS_INLINE f4 f4_neg(f4 a) { return vnegq_f32(a); }
ALWAYS_INLINE f4 f4_sqrt(f4 a) { return vsqrtq_f32(a); }
ALWAYS_INLINE m4 f4_less(f4 a, f4 b) { return vcltq_f32(a, b); }
ALWAYS_INLINE m4 f4_at_most(f4 a, f4 b) { return vcleq_f32(a, b); }
ALWAYS_INLINE m4 f4_equal(f4 a, f4 b) { return vceqq_f32(a, b); }
ALWAYS_INLINE f4 f4_select(m4 c, f4 a, f4 b) { return vbslq_f32(c, a, b); }
ALWAYS_INLINE f4 f4_slide(f4 before, f4 a) { return vextq_f32(before, a, 3); }
ALWAYS_INLINE i4 f4_truncate(f4 a) { return vcvtq_s32_f32(a); }
ALWAYS_INLINE i4 f4_as_bits(f4 a) { return vreinterpretq_s32_f32(a); }
ALWAYS_INLINE f4 i4_as_float(i4 a) { return vreinterpretq_f32_s32(a); }
ALWAYS_INLINE f4 i4_to_float(i4 a) { return vcvtq_f32_s32(a); }
ALWAYS_INLINE i4 i4_add(i4 a, i4 b) { return vaddq_s32(a, b); }
ALWAYS_INLINE i4 i4_sub(i4 a, i4 b) { return vsubq_s32(a, b); }
ALWAYS_INLINE i4 i4_and(i4 a, i4 b) { return vandq_s32(a, b); }
ALWAYS_INLINE i4 i4_or(i4 a, i4 b) { return vorrq_s32(a, b); }
ALWAYS_INLINE i4 i4_xor(i4 a, i4 b) { return veorq_s32(a, b); }
ALWAYS_INLINE i4 i4_shift_left(i4 a, int by) { return vshlq_s32(a, vdupq_n_s32(by)); }
ALWAYS_INLINE i4 i4_shift_right(i4 a, int by) { return vreinterpretq_s32_u32(vshlq_u32(vreinterpretq_u32_s32(a), vdupq_n_s32(-by))); }
ALWAYS_INLINE m4 i4_equal(i4 a, i4 b) { return vceqq_s32(a, b); }
ALWAYS_INLINE m4 i4_less(i4 a, i4 b) { return vcltq_s32(a, b); }
ALWAYS_INLINE i4 m4_as_bits(m4 a) { return vreinterpretq_s32_u32(a); }
ALWAYS_INLINE m4 m4_and(m4 a, m4 b) { return vandq_u32(a, b); }
ALWAYS_INLINE m4 m4_or(m4 a, m4 b) { return vorrq_u32(a, b); }
ALWAYS_INLINE m4 m4_xor(m4 a, m4 b) { return veorq_u32(a, b); }
ALWAYS_INLINE m4 m4_without(m4 a, m4 b) { return vbicq_u32(a, b); }
// clang-format on

#endif
