// Four lanes in plain C. Include "base/simd.h", not this.
#ifndef WBR_BASE_SIMD_PLAIN_H
#define WBR_BASE_SIMD_PLAIN_H

// clang-format off
typedef struct f4 { float at[4]; } f4;
typedef struct i4 { int32_t at[4]; } i4;
typedef struct m4 { unsigned at[4]; } m4;
typedef union lane_bits { float real; int32_t whole; } lane_bits;

#define EACH_LANE(type, value) type r; for (int i = 0; i < 4; i++) r.at[i] = (value); return r

static inline f4 f4_load(const float *from) { f4 r; memcpy(&r, from, sizeof r); return r; }
static inline i4 i4_load(const void *from) { i4 r; memcpy(&r, from, sizeof r); return r; }
static inline void f4_store(float *to, f4 a) { memcpy(to, &a, sizeof a); }
static inline void i4_store(void *to, i4 a) { memcpy(to, &a, sizeof a); }
static inline unsigned m4_bits(m4 a) { return a.at[0] | a.at[1] << 1 | a.at[2] << 2 | a.at[3] << 3; }
static inline f4 f4_splat(float a) { EACH_LANE(f4, a); }
static inline i4 i4_splat(int32_t a) { EACH_LANE(i4, a); }
static inline f4 f4_add(f4 a, f4 b) { EACH_LANE(f4, a.at[i] + b.at[i]); }
static inline f4 f4_sub(f4 a, f4 b) { EACH_LANE(f4, a.at[i] - b.at[i]); }
static inline f4 f4_mul(f4 a, f4 b) { EACH_LANE(f4, a.at[i] * b.at[i]); }
static inline f4 f4_div(f4 a, f4 b) { EACH_LANE(f4, a.at[i] / b.at[i]); }
static inline f4 f4_min(f4 a, f4 b) { EACH_LANE(f4, a.at[i] < b.at[i] ? a.at[i] : b.at[i]); }
static inline f4 f4_max(f4 a, f4 b) { EACH_LANE(f4, a.at[i] > b.at[i] ? a.at[i] : b.at[i]); }
static inline f4 f4_abs(f4 a) { EACH_LANE(f4, fabsf(a.at[i])); }
static inline f4 f4_neg(f4 a) { EACH_LANE(f4, -a.at[i]); }
static inline f4 f4_sqrt(f4 a) { EACH_LANE(f4, sqrtf(a.at[i])); }
static inline m4 f4_less(f4 a, f4 b) { EACH_LANE(m4, a.at[i] < b.at[i]); }
static inline m4 f4_at_most(f4 a, f4 b) { EACH_LANE(m4, a.at[i] <= b.at[i]); }
static inline m4 f4_equal(f4 a, f4 b) { EACH_LANE(m4, a.at[i] == b.at[i]); }
static inline f4 f4_select(m4 c, f4 a, f4 b) { EACH_LANE(f4, c.at[i] ? a.at[i] : b.at[i]); }
static inline f4 f4_slide(f4 before, f4 a) { return (f4){{before.at[3], a.at[0], a.at[1], a.at[2]}}; }
static inline i4 f4_truncate(f4 a) { EACH_LANE(i4, (int32_t)a.at[i]); }
static inline i4 f4_as_bits(f4 a) { EACH_LANE(i4, ((lane_bits){.real = a.at[i]}).whole); }
static inline f4 i4_as_float(i4 a) { EACH_LANE(f4, ((lane_bits){.whole = a.at[i]}).real); }
static inline f4 i4_to_float(i4 a) { EACH_LANE(f4, (float)a.at[i]); }
static inline i4 i4_add(i4 a, i4 b) { EACH_LANE(i4, (int32_t)((uint32_t)a.at[i] + (uint32_t)b.at[i])); }
static inline i4 i4_sub(i4 a, i4 b) { EACH_LANE(i4, (int32_t)((uint32_t)a.at[i] - (uint32_t)b.at[i])); }
static inline i4 i4_and(i4 a, i4 b) { EACH_LANE(i4, a.at[i] & b.at[i]); }
static inline i4 i4_or(i4 a, i4 b) { EACH_LANE(i4, a.at[i] | b.at[i]); }
static inline i4 i4_xor(i4 a, i4 b) { EACH_LANE(i4, a.at[i] ^ b.at[i]); }
static inline i4 i4_shift_left(i4 a, int by) { EACH_LANE(i4, (int32_t)((uint32_t)a.at[i] << by)); }
static inline i4 i4_shift_right(i4 a, int by) { EACH_LANE(i4, (int32_t)((uint32_t)a.at[i] >> by)); }
static inline m4 i4_equal(i4 a, i4 b) { EACH_LANE(m4, a.at[i] == b.at[i]); }
static inline m4 i4_less(i4 a, i4 b) { EACH_LANE(m4, a.at[i] < b.at[i]); }
static inline m4 m4_and(m4 a, m4 b) { EACH_LANE(m4, a.at[i] & b.at[i]); }
static inline m4 m4_or(m4 a, m4 b) { EACH_LANE(m4, a.at[i] | b.at[i]); }
static inline m4 m4_xor(m4 a, m4 b) { EACH_LANE(m4, a.at[i] ^ b.at[i]); }
static inline m4 m4_without(m4 a, m4 b) { EACH_LANE(m4, a.at[i] & ~b.at[i]); }
// clang-format on

#undef EACH_LANE

#endif
