// Finds the pairs of a sorted column: candidates by their codes, then pairs by their boxes.
#include "base/context.h"
#include "base/simd.h"
#include "index/sweep.h"

// Boxes are swept in batches, so that a round's candidates fit on the stack.
enum { BATCH = 256 };
// Reach along the column is tested once for this many boxes of a window. Any too many fail later.
enum { GROUP = 4 };
_Static_assert(WINDOW % GROUP == 0 && WINDOW < 32, "a window's bits must fit a positive lane");

ALWAYS_INLINE m8 codes_pass(i8 limit, i8 code)
{
    i8 guards = i8_splat((int32_t)GUARDS);
    return i8_equal(i8_and(i8_sub(limit, code), guards), guards);
}

// Box `own` of a column may overlap those of the boxes from `first` on whose bits are set.
typedef struct candidates {
    uint32_t own[2 * BATCH + LANES], first[2 * BATCH + LANES], bits[2 * BATCH + LANES];
    size_t count;
} candidates;

// Stores the lanes that have a bit set at `at`, and counts them.
ALWAYS_INLINE size_t keep_candidates(candidates *list, size_t at, i8 own, i8 first, i8 bits)
{
    unsigned lanes = m8_bits(i8_less(i8_splat(0), bits));
    i8_store_chosen(list->own + at, own, lanes);
    i8_store_chosen(list->first + at, first, lanes);
    return i8_store_chosen(list->bits + at, bits, lanes);
}

// Tests each box from `first` to `end` against the WINDOW boxes after it. Each lane has a box of
// its own, so that nothing leaves the vectors. Lists those that reach further, and counts them.
static size_t sweep_windows(const sorted_column *column, size_t first, size_t end, uint32_t *open,
                            candidates *found)
{
    const float *begin = column->begin + 1, *ends = column->end;
    const uint32_t *code = column->code + 1, *code_limit = column->code_limit;
    size_t kept = 0, count = found->count;
    for (size_t i = first; i < end; i += LANES) {
        i8 limit = i8_load(code_limit + i), bits = i8_splat(0);
        f8 reach = f8_load(ends + i);
        for (size_t group = WINDOW / GROUP; group-- > 0;) {
            size_t at = i + group * GROUP;
            i8 passed = i8_splat(0);
            for (size_t k = 0; k < GROUP; k++) {
                i8 pass = m8_as_bits(codes_pass(limit, i8_load(code + at + k)));
                passed = i8_or(passed, i8_and(pass, i8_splat(1 << k)));
            }
            bits = i8_or(i8_shift_left(bits, GROUP), passed);
            bits = i8_and(bits, m8_as_bits(f8_at_most(f8_load(begin + at), reach)));
        }
        i8 own = i8_add(i8_lanes(), i8_splat((int32_t)i));
        count += keep_candidates(found, count, own, i8_add(own, i8_splat(1)), bits);
        m8 further = f8_at_most(f8_load(begin + i + WINDOW), reach);
        kept += i8_store_chosen(open + kept, own, m8_bits(further));
    }
    found->count = count;
    return kept;
}

// Tests each open box against the step that lies `ahead` of it, and keeps those open that reach
// further. Going round the boxes, not along each in turn, leaves no branch to mispredict.
static size_t sweep_round(const sorted_column *column, uint32_t *open, size_t count, size_t ahead,
                          candidates *found)
{
    const float *begin = column->begin + ahead, *end = column->end;
    const uint32_t *code = column->code + ahead, *code_limit = column->code_limit;
    size_t kept = 0, next = found->count;
    for (size_t k = 0; k < count; k++) {
        size_t i = open[k];
        i8 limit = i8_splat((int32_t)code_limit[i]);
        f8 reach = f8_splat(end[i]);
        unsigned bits = 0;
        m8 along;
        for (size_t lane = 0; lane < STEP; lane += LANES) {
            along = f8_at_most(f8_load(begin + i + lane), reach);
            bits |= m8_bits(m8_and(along, codes_pass(limit, i8_load(code + i + lane)))) << lane;
        }
        open[kept] = (uint32_t)i;
        kept += m8_bits(along) >> (LANES - 1);
        found->own[next] = (uint32_t)i;
        found->first[next] = (uint32_t)(i + ahead);
        found->bits[next] = bits;
        next += bits != 0;
    }
    found->count = next;
    return kept;
}

// Takes the lowest bit of each of the candidates, and lists the two boxes that it stands for.
ALWAYS_INLINE void take_lowest_bits(candidates *list, uint32_t *owns, uint32_t *others)
{
    size_t count = list->count, kept = 0;
    i8_store(list->own + count, i8_splat(0));
    i8_store(list->first + count, i8_splat(0));
    i8_store(list->bits + count, i8_splat(0));
    for (size_t i = 0; i < count; i += LANES) {
        i8 own = i8_load(list->own + i), first = i8_load(list->first + i);
        i8 bits = i8_load(list->bits + i), lowest = i8_and(bits, i8_sub(i8_splat(0), bits));
        // A power of two as a float has its logarithm in the exponent.
        i8 place = i8_sub(i8_shift_right(f8_as_bits(i8_to_float(lowest)), 23), i8_splat(127));
        i8_store(owns + i, own);
        i8_store(others + i, i8_add(first, place));
        kept += keep_candidates(list, kept, own, first, i8_xor(bits, lowest));
    }
    list->count = kept;
}

ALWAYS_INLINE bool rows_overlap(const sweep_row *a, const sweep_row *b)
{
    f4 a_min = i4_as_float(i4_load(a)), a_max = i4_as_float(i4_load((const char *)a + 12));
    f4 b_min = i4_as_float(i4_load(b)), b_max = i4_as_float(i4_load((const char *)b + 12));
    return (m4_bits(m4_and(f4_at_most(a_min, b_max), f4_at_most(b_min, a_max))) & 7) == 7;
}

// Decides on the candidates by their boxes, going round them a bit at a time.
static wbr_status confirm(const wbr_context *context, const sweep_row *rows, candidates *list,
                          pair_array *pairs, wbr_error *error)
{
    uint32_t owns[COUNT_OF(list->own)], others[COUNT_OF(list->own)];
    for (size_t count; (count = list->count) > 0;) {
        TRY(ARRAY_RESERVE(context, *pairs, pairs->count + count, error));
        take_lowest_bits(list, owns, others);
        wbr_pair *to = pairs->data + pairs->count;
        for (size_t k = 0; k < count; k++) {
            const sweep_row *a = &rows[owns[k]], *b = &rows[others[k]];
            *to = ordered_pair(a->handle, b->handle);
            to += rows_overlap(a, b);
        }
        pairs->count = (size_t)(to - pairs->data);
    }
    return wbr_check_cancelled(context, error);
}

wbr_status KERNEL(wbr_sweep_column)(const wbr_context *context, const sorted_column *column,
                                    pair_array *pairs, wbr_error *error)
{
    candidates found;
    found.count = 0;
    for (size_t first = 0; first < column->count; first += BATCH) {
        uint32_t open[BATCH + LANES];
        size_t end = column->count - first < BATCH ? column->count : first + BATCH;
        size_t open_count = sweep_windows(column, first, end, open, &found);
        for (size_t ahead = 1 + WINDOW;; ahead += STEP) {
            if (found.count >= BATCH) TRY(confirm(context, column->rows, &found, pairs, error));
            if (open_count == 0) break;
            open_count = sweep_round(column, open, open_count, ahead, &found);
        }
    }
    return confirm(context, column->rows, &found, pairs, error);
}
