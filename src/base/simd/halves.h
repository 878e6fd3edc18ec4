// Eight lanes as two halves of four. Include "base/simd.h", not this.
#ifndef WBR_BASE_SIMD_HALVES_H
#define WBR_BASE_SIMD_HALVES_H

// clang-format off
typedef struct f8 { f4 low, high; } f8;
typedef struct i8 { i4 low, high; } i8;
typedef struct m8 { m4 low, high; } m8;

static inline f8 f8_load(const float *from) { return (f8){f4_load(from), f4_load(from + 4)}; }
static inline i8 i8_load(const void *from) { return (i8){i4_load(from), i4_load((const char *)from + 16)}; }
static inline void f8_store(float *to, f8 a) { f4_store(to, a.low); f4_store(to + 4, a.high); }
static inline void i8_store(void *to, i8 a) { i4_store(to, a.low); i4_store((char *)to + 16, a.high); }
static inline unsigned m8_bits(m8 a) { return m4_bits(a.low) | m4_bits(a.high) << 4; }
static inline f8 f8_splat(float a) { return (f8){f4_splat(a), f4_splat(a)}; }
static inline i8 i8_splat(int32_t a) { return (i8){i4_splat(a), i4_splat(a)}; }
static inline f8 f8_add(f8 a, f8 b) { return (f8){f4_add(a.low, b.low), f4_add(a.high, b.high)}; }
static inline f8 f8_sub(f8 a, f8 b) { return (f8){f4_sub(a.low, b.low), f4_sub(a.high, b.high)}; }
static inline f8 f8_mul(f8 a, f8 b) { return (f8){f4_mul(a.low, b.low), f4_mul(a.high, b.high)}; }
static inline f8 f8_div(f8 a, f8 b) { return (f8){f4_div(a.low, b.low), f4_div(a.high, b.high)}; }
static inline f8 f8_min(f8 a, f8 b) { return (f8){f4_min(a.low, b.low), f4_min(a.high, b.high)}; }
static inline f8 f8_max(f8 a, f8 b) { return (f8){f4_max(a.low, b.low), f4_max(a.high, b.high)}; }
static inline f8 f8_abs(f8 a) { return (f8){f4_abs(a.low), f4_abs(a.high)}; }
static inline f8 f8_neg(f8 a) { return (f8){f4_neg(a.low), f4_neg(a.high)}; }
static inline f8 f8_sqrt(f8 a) { return (f8){f4_sqrt(a.low), f4_sqrt(a.high)}; }
static inline m8 f8_less(f8 a, f8 b) { return (m8){f4_less(a.low, b.low), f4_less(a.high, b.high)}; }
static inline m8 f8_at_most(f8 a, f8 b) { return (m8){f4_at_most(a.low, b.low), f4_at_most(a.high, b.high)}; }
static inline m8 f8_equal(f8 a, f8 b) { return (m8){f4_equal(a.low, b.low), f4_equal(a.high, b.high)}; }
static inline f8 f8_select(m8 c, f8 a, f8 b) { return (f8){f4_select(c.low, a.low, b.low), f4_select(c.high, a.high, b.high)}; }
static inline f8 f8_slide(f8 before, f8 a) { return (f8){f4_slide(before.high, a.low), f4_slide(a.low, a.high)}; }
static inline i8 f8_truncate(f8 a) { return (i8){f4_truncate(a.low), f4_truncate(a.high)}; }
static inline i8 f8_as_bits(f8 a) { return (i8){f4_as_bits(a.low), f4_as_bits(a.high)}; }
static inline f8 i8_as_float(i8 a) { return (f8){i4_as_float(a.low), i4_as_float(a.high)}; }
static inline f8 i8_to_float(i8 a) { return (f8){i4_to_float(a.low), i4_to_float(a.high)}; }
static inline i8 i8_add(i8 a, i8 b) { return (i8){i4_add(a.low, b.low), i4_add(a.high, b.high)}; }
static inline i8 i8_sub(i8 a, i8 b) { return (i8){i4_sub(a.low, b.low), i4_sub(a.high, b.high)}; }
static inline i8 i8_and(i8 a, i8 b) { return (i8){i4_and(a.low, b.low), i4_and(a.high, b.high)}; }
static inline i8 i8_or(i8 a, i8 b) { return (i8){i4_or(a.low, b.low), i4_or(a.high, b.high)}; }
static inline i8 i8_xor(i8 a, i8 b) { return (i8){i4_xor(a.low, b.low), i4_xor(a.high, b.high)}; }
static inline i8 i8_shift_left(i8 a, int by) { return (i8){i4_shift_left(a.low, by), i4_shift_left(a.high, by)}; }
static inline i8 i8_shift_right(i8 a, int by) { return (i8){i4_shift_right(a.low, by), i4_shift_right(a.high, by)}; }
static inline m8 i8_equal(i8 a, i8 b) { return (m8){i4_equal(a.low, b.low), i4_equal(a.high, b.high)}; }
static inline m8 i8_less(i8 a, i8 b) { return (m8){i4_less(a.low, b.low), i4_less(a.high, b.high)}; }
static inline i8 m8_as_bits(m8 a) { return (i8){m4_as_bits(a.low), m4_as_bits(a.high)}; }
static inline m8 m8_and(m8 a, m8 b) { return (m8){m4_and(a.low, b.low), m4_and(a.high, b.high)}; }
static inline m8 m8_or(m8 a, m8 b) { return (m8){m4_or(a.low, b.low), m4_or(a.high, b.high)}; }
static inline m8 m8_xor(m8 a, m8 b) { return (m8){m4_xor(a.low, b.low), m4_xor(a.high, b.high)}; }
static inline m8 m8_without(m8 a, m8 b) { return (m8){m4_without(a.low, b.low), m4_without(a.high, b.high)}; }
// clang-format on

static inline i8 i8_permute(i8 a, i8 lanes)
{
    int32_t values[8], picked[8];
    i8_store(values, a);
    i8_store(picked, lanes);
    for (int i = 0; i < 8; i++) picked[i] = values[picked[i] & 7];
    return i8_load(picked);
}

static inline f8 f8_floor(f8 a)
{
    f8 whole = i8_to_float(f8_truncate(a));
    return f8_select(f8_less(a, whole), f8_sub(whole, f8_splat(1)), whole);
}

static inline float f8_least(f8 a)
{
    float four[4];
    f4_store(four, f4_min(a.low, a.high));
    float even = four[0] < four[2] ? four[0] : four[2];
    float odd = four[1] < four[3] ? four[1] : four[3];
    return even < odd ? even : odd;
}

static inline unsigned i8_store_chosen(void *to, i8 a, unsigned bits)
{
    int32_t values[8];
    i8_store(values, a);
    unsigned count = 0;
    for (int i = 0; i < 8; i++) {
        memcpy((char *)to + sizeof *values * count, &values[i], sizeof *values);
        count += bits >> i & 1;
    }
    return count;
}

static inline void f8_transpose(f8 rows[8])
{
    float columns[8][8], row[8];
    for (int i = 0; i < 8; i++) {
        f8_store(row, rows[i]);
        for (int j = 0; j < 8; j++) columns[j][i] = row[j];
    }
    for (int i = 0; i < 8; i++) rows[i] = f8_load(columns[i]);
}

#endif
