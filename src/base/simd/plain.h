// Four lanes in plain C. Include "base/simd.h", not this. The lanes have names because arrays and
// loops here make kernels many times slower to compile.
#ifndef WBR_BASE_SIMD_PLAIN_H
#define WBR_BASE_SIMD_PLAIN_H

// clang-format off
typedef struct f4 { float x, y, z, w; } f4;
typedef struct i4 { int32_t x, y, z, w; } i4;
typedef struct m4 { unsigned x, y, z, w; } m4;

ALWAYS_INLINE float lane_min(float a, float b) { return a < b ? a : b; }
ALWAYS_INLINE float lane_max(float a, float b) { return a > b ? a : b; }
ALWAYS_INLINE int32_t lane_add(uint32_t a, uint32_t b) { return (int32_t)(a + b); }
ALWAYS_INLINE int32_t lane_sub(uint32_t a, uint32_t b) { return (int32_t)(a - b); }
ALWAYS_INLINE int32_t lane_left(uint32_t a, int by) { return (int32_t)(a << by); }
ALWAYS_INLINE int32_t lane_right(uint32_t a, int by) { return (int32_t)(a >> by); }

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are operators, casts and names
#define UNARY(type, f) (type){f(a.x), f(a.y), f(a.z), f(a.w)}
#define INFIX(type, op) (type){a.x op b.x, a.y op b.y, a.z op b.z, a.w op b.w}
#define BINARY(type, f) (type){f(a.x, b.x), f(a.y, b.y), f(a.z, b.z), f(a.w, b.w)}
#define SHIFT(f) (i4){f(a.x, by), f(a.y, by), f(a.z, by), f(a.w, by)}
// NOLINTEND(bugprone-macro-parentheses)

static inline f4 f4_load(const float *from) { f4 r; memcpy(&r, from, sizeof r); return r; }
static inline i4 i4_load(const void *from) { i4 r; memcpy(&r, from, sizeof r); return r; }
static inline void f4_store(float *to, f4 a) { memcpy(to, &a, sizeof a); }
static inline void i4_store(void *to, i4 a) { memcpy(to, &a, sizeof a); }
static inline unsigned m4_bits(m4 a) { return a.x | a.y << 1 | a.z << 2 | a.w << 3; }
static inline f4 f4_splat(float a) { return (f4){a, a, a, a}; }
static inline i4 i4_splat(int32_t a) { return (i4){a, a, a, a}; }
static inline f4 f4_add(f4 a, f4 b) { return INFIX(f4, +); }
static inline f4 f4_sub(f4 a, f4 b) { return INFIX(f4, -); }
static inline f4 f4_mul(f4 a, f4 b) { return INFIX(f4, *); }
static inline f4 f4_div(f4 a, f4 b) { return INFIX(f4, /); }
static inline f4 f4_min(f4 a, f4 b) { return BINARY(f4, lane_min); }
static inline f4 f4_max(f4 a, f4 b) { return BINARY(f4, lane_max); }
static inline f4 f4_abs(f4 a) { return UNARY(f4, fabsf); }
static inline f4 f4_neg(f4 a) { return UNARY(f4, -); }
static inline f4 f4_sqrt(f4 a) { return UNARY(f4, sqrtf); }
static inline m4 f4_less(f4 a, f4 b) { return INFIX(m4, <); }
static inline m4 f4_at_most(f4 a, f4 b) { return INFIX(m4, <=); }
static inline m4 f4_equal(f4 a, f4 b) { return INFIX(m4, ==); }
static inline f4 f4_select(m4 c, f4 a, f4 b) { return (f4){c.x ? a.x : b.x, c.y ? a.y : b.y, c.z ? a.z : b.z, c.w ? a.w : b.w}; }
static inline f4 f4_slide(f4 before, f4 a) { return (f4){before.w, a.x, a.y, a.z}; }
static inline i4 f4_truncate(f4 a) { return UNARY(i4, (int32_t)); }
static inline i4 f4_as_bits(f4 a) { i4 r; memcpy(&r, &a, sizeof r); return r; }
static inline f4 i4_as_float(i4 a) { f4 r; memcpy(&r, &a, sizeof r); return r; }
static inline f4 i4_to_float(i4 a) { return UNARY(f4, (float)); }
static inline i4 i4_add(i4 a, i4 b) { return BINARY(i4, lane_add); }
static inline i4 i4_sub(i4 a, i4 b) { return BINARY(i4, lane_sub); }
static inline i4 i4_and(i4 a, i4 b) { return INFIX(i4, &); }
static inline i4 i4_or(i4 a, i4 b) { return INFIX(i4, |); }
static inline i4 i4_xor(i4 a, i4 b) { return INFIX(i4, ^); }
static inline i4 i4_shift_left(i4 a, int by) { return SHIFT(lane_left); }
static inline i4 i4_shift_right(i4 a, int by) { return SHIFT(lane_right); }
static inline m4 i4_equal(i4 a, i4 b) { return INFIX(m4, ==); }
static inline m4 i4_less(i4 a, i4 b) { return INFIX(m4, <); }
static inline i4 m4_as_bits(m4 a) { return UNARY(i4, -(int32_t)); }
static inline m4 m4_and(m4 a, m4 b) { return INFIX(m4, &); }
static inline m4 m4_or(m4 a, m4 b) { return INFIX(m4, |); }
static inline m4 m4_xor(m4 a, m4 b) { return INFIX(m4, ^); }
static inline m4 m4_without(m4 a, m4 b) { return INFIX(m4, & ~); }
// clang-format on

#undef UNARY
#undef INFIX
#undef BINARY
#undef SHIFT

#endif
