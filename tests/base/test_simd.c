// Holds each vector operation to scalar arithmetic, on each instruction set.
#include "base/context.h"
#include "simd_operations.h"
#include "support/check.h"

#include <float.h>

static float any_float(uint64_t *seed)
{
    static const float special[] = {0,       -0.0F,    1,         -1,       0.5F,      -2.5F,
                                    FLT_MAX, -FLT_MAX, 0x1p-149F, INFINITY, -INFINITY, NAN};
    uint64_t pick = random_bits(seed) % 24;
    return pick < 12 ? special[pick] : (float)random_between(seed, -100, 100);
}

static simd_inputs draw_inputs(uint64_t *seed, unsigned round)
{
    simd_inputs in = {.bits = round % 256, .shift = (int)(round % 32)};
    for (int i = 0; i < 8; i++) {
        in.a[i] = any_float(seed);
        in.b[i] = any_float(seed);
        in.tame[i] = (float)ldexp(round % 2 ? random_between(seed, -1, 1) : i - 4, in.shift % 28);
        in.p[i] = (uint32_t)random_bits(seed);
        in.q[i] = random_bits(seed) % 4 ? (uint32_t)random_bits(seed) : in.p[i];
        in.lanes[i] = (uint32_t)(random_bits(seed) % 8);
        for (int j = 0; j < 8; j++) in.rows[i][j] = (float)random_between(seed, -1, 1);
    }
    return in;
}

static uint32_t bits_of(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

#define assert_same(value, expected)                                                               \
    assert_true(isnan(expected) ? isnan(value) : bits_of(value) == bits_of(expected))

static void check_floats(const simd_inputs *in, const simd_results *out, int i)
{
    float a = in->a[i], b = in->b[i];
    assert_same(out->add[i], a + b);
    assert_same(out->sub[i], a - b);
    assert_same(out->mul[i], a * b);
    assert_same(out->div[i], a / b);
    assert_same(out->min[i], a < b ? a : b);
    assert_same(out->max[i], a > b ? a : b);
    assert_same(out->abs[i], fabsf(a));
    assert_same(out->neg[i], -a);
    assert_same(out->sqrt[i], sqrtf(a));
    assert_same(out->splat[i], in->a[0]);
    assert_same(out->select[i], (int32_t)in->p[i] < 0 ? a : b);
    assert_true(out->truths[i] == (a < b ? -1 : 0));
    assert_same(out->slide[i], i == 0 ? in->a[7] : in->b[i - 1]);
    assert_same(out->to_float[i], (float)(int32_t)in->p[i]);
    assert_true(out->floor[i] == floorf(in->tame[i]));
    for (int j = 0; j < 8; j++) assert_same(out->columns[i][j], in->rows[j][i]);
}

static void check_integers(const simd_inputs *in, const simd_results *out, int i)
{
    uint32_t p = in->p[i], q = in->q[i];
    assert_int_equal(out->sum[i], p + q);
    assert_int_equal(out->difference[i], p - q);
    assert_int_equal(out->both[i], p & q);
    assert_int_equal(out->either[i], p | q);
    assert_int_equal(out->one[i], p ^ q);
    assert_int_equal(out->left[i], p << in->shift);
    assert_int_equal(out->right[i], p >> in->shift);
    assert_int_equal(out->permute[i], in->p[in->lanes[i]]);
    assert_int_equal(out->lanes[i], i);
    assert_int_equal(out->truncate[i], (uint32_t)(int32_t)in->tame[i]);
    assert_int_equal(out->as_bits[i], bits_of(in->tame[i]));
    assert_same(out->round_trip[i], in->a[i]);
}

static void check_truths(const simd_inputs *in, const simd_results *out)
{
    unsigned less = 0, equal = 0, whole_less = 0, whole_equal = 0;
    for (int i = 0; i < 8; i++) {
        less |= (unsigned)(in->a[i] < in->b[i]) << i;
        equal |= (unsigned)(in->a[i] == in->b[i]) << i;
        whole_less |= (unsigned)((int32_t)in->p[i] < (int32_t)in->q[i]) << i;
        whole_equal |= (unsigned)(in->p[i] == in->q[i]) << i;
    }
    assert_int_equal(out->less, less);
    assert_int_equal(out->at_most, less | equal);
    assert_int_equal(out->equal, equal);
    assert_int_equal(out->whole_less, whole_less);
    assert_int_equal(out->whole_equal, whole_equal);
    assert_int_equal(out->mask_and, less & whole_less);
    assert_int_equal(out->mask_or, less | whole_less);
    assert_int_equal(out->mask_xor, less ^ whole_less);
    assert_int_equal(out->mask_without, less & ~whole_less);
}

static void check_across_lanes(const simd_inputs *in, const simd_results *out)
{
    float least = INFINITY, greatest = -INFINITY;
    unsigned chosen = 0;
    for (int i = 0; i < 8; i++) {
        least = fminf(least, in->tame[i]);
        greatest = fmaxf(greatest, in->tame[i]);
        if (in->bits >> i & 1) assert_int_equal(out->chosen[chosen++], in->p[i]);
    }
    assert_int_equal(out->chosen_count, chosen);
    assert_true(out->least == least && out->greatest == greatest);
}

TEST(every_operation_matches_scalar_arithmetic)
{
    for (wbr_isa isa = WBR_ISA_PLAIN; isa <= wbr_context_isa(NULL); isa++) {
        uint64_t seed = 1;
        for (unsigned round = 0; round < 2048; round++) {
            simd_inputs in = draw_inputs(&seed, round);
            simd_results out;
            DISPATCH(isa, apply_operations)(&in, &out);
            for (int i = 0; i < 8; i++) {
                check_floats(&in, &out, i);
                check_integers(&in, &out, i);
            }
            check_truths(&in, &out);
            check_across_lanes(&in, &out);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_operation_matches_scalar_arithmetic)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
