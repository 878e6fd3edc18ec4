#include "base/simd.h"
#include "base/simd_operations.h"

static void apply_to_floats(const simd_inputs *in, simd_results *out)
{
    f8 a = f8_load(in->a), b = f8_load(in->b), tame = f8_load(in->tame), rows[8];
    f8_store(out->add, f8_add(a, b));
    f8_store(out->sub, f8_sub(a, b));
    f8_store(out->mul, f8_mul(a, b));
    f8_store(out->div, f8_div(a, b));
    f8_store(out->min, f8_min(a, b));
    f8_store(out->max, f8_max(a, b));
    f8_store(out->abs, f8_abs(a));
    f8_store(out->neg, f8_neg(a));
    f8_store(out->sqrt, f8_sqrt(a));
    f8_store(out->splat, f8_splat(in->a[0]));
    f8_store(out->select, f8_select(i8_less(i8_load(in->p), i8_splat(0)), a, b));
    i8_store(out->truths, m8_as_bits(f8_less(a, b)));
    f8_store(out->slide, f8_slide(a, b));
    f8_store(out->floor, f8_floor(tame));
    f8_store(out->round_trip, i8_as_float(f8_as_bits(a)));
    i8_store(out->truncate, f8_truncate(tame));
    i8_store(out->as_bits, f8_as_bits(tame));
    out->least = f8_least(tame);
    out->greatest = f8_greatest(tame);
    for (int i = 0; i < 8; i++) rows[i] = f8_load(in->rows[i]);
    f8_transpose(rows);
    for (int i = 0; i < 8; i++) f8_store(out->columns[i], rows[i]);
}

static void apply_to_integers(const simd_inputs *in, simd_results *out)
{
    i8 p = i8_load(in->p), q = i8_load(in->q);
    i8_store(out->sum, i8_add(p, q));
    i8_store(out->difference, i8_sub(p, q));
    i8_store(out->both, i8_and(p, q));
    i8_store(out->either, i8_or(p, q));
    i8_store(out->one, i8_xor(p, q));
    i8_store(out->left, i8_shift_left(p, in->shift));
    i8_store(out->right, i8_shift_right(p, in->shift));
    i8_store(out->permute, i8_permute(p, i8_load(in->lanes)));
    i8_store(out->lanes, i8_lanes());
    f8_store(out->to_float, i8_to_float(p));
    out->chosen_count = i8_store_chosen(out->chosen, p, in->bits);
}

void KERNEL(apply_operations)(const simd_inputs *in, simd_results *out)
{
    apply_to_floats(in, out);
    apply_to_integers(in, out);
    f8 a = f8_load(in->a), b = f8_load(in->b);
    m8 less = f8_less(a, b), whole_less = i8_less(i8_load(in->p), i8_load(in->q));
    out->less = m8_bits(less);
    out->at_most = m8_bits(f8_at_most(a, b));
    out->equal = m8_bits(f8_equal(a, b));
    out->whole_less = m8_bits(whole_less);
    out->whole_equal = m8_bits(i8_equal(i8_load(in->p), i8_load(in->q)));
    out->mask_and = m8_bits(m8_and(less, whole_less));
    out->mask_or = m8_bits(m8_or(less, whole_less));
    out->mask_xor = m8_bits(m8_xor(less, whole_less));
    out->mask_without = m8_bits(m8_without(less, whole_less));
}
