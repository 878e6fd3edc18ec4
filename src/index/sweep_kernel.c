#include "base/context.h"
#include "base/simd.h"
#include "index/sweep.h"

// Boxes are swept in batches, so that a round's candidates fit on the stack.
enum { BATCH = 256 };

// A box's place across its column is packed into one word, so that one subtraction compares it all.
// On each of two axes it has two fields of 6 bits: its first mark, and its last counted backwards.
// Two fields of 1 bit say whether it began in an earlier slab, and in an earlier column. Boxes may
// pair when no field of one's code exceeds that of the other's limit, so that no guard bit above a
// field is borrowed.
enum {
    FIELD = 7,
    EARLIER_SLAB = 1 << 4 * FIELD,
    EARLIER_COLUMN = 4 * EARLIER_SLAB,
    FIELD_ONES = 1 | 1 << FIELD | 1 << 2 * FIELD | 1 << 3 * FIELD
};
#define GUARDS (FIELD_ONES * (uint32_t)CODE_MARKS + 2u * EARLIER_SLAB + 2u * EARLIER_COLUMN)

// Copies the values whose spans touch a part, and counts them. The spans must be padded with NaN to
// a whole vector.
ALWAYS_INLINE size_t select_part(const float *low, const float *high, const uint32_t *values,
                                 size_t count, const float ends[2], uint32_t *chosen)
{
    f8 start = f8_splat(ends[0]), end = f8_splat(ends[1]);
    size_t taken = 0;
    for (size_t i = 0; i < count; i += LANES) {
        m8 touches = m8_and(f8_less(f8_load(low + i), end), f8_at_most(start, f8_load(high + i)));
        taken += i8_store_chosen(chosen + taken, i8_load(values + i), m8_bits(touches));
    }
    return taken;
}

wbr_status KERNEL(wbr_sweep_chunk)(const wbr_context *context, const box_array *boxes, size_t first,
                                   const cuts *slabs, sweep_chunk *chunk, wbr_error *error)
{
    float low[CHUNK + LANES], high[CHUNK + LANES];
    uint32_t handles[CHUNK + LANES];
    size_t count = boxes->count - first < CHUNK ? boxes->count - first : CHUNK;
    const float_box *from = boxes->data + first;
    for (size_t i = 0; i < count; i++) {
        low[i] = from[i].min[slabs->axis];
        high[i] = from[i].max[slabs->axis];
    }
    for (size_t i = 0; i < count; i += LANES)
        i8_store(handles + i, i8_add(i8_lanes(), i8_splat((int32_t)(first + i))));
    f8_store(low + count, f8_splat(NAN));
    f8_store(high + count, f8_splat(NAN));

    size_t total = 0;
    for (uint32_t slab = 0; slab < slabs->parts; slab++) {
        TRY(ARRAY_RESERVE(context, chunk->handles, total + count + LANES, error));
        chunk->starts[slab] = (uint32_t)total;
        total +=
            select_part(low, high, handles, count, slabs->at + slab, chunk->handles.data + total);
    }
    chunk->starts[slabs->parts] = (uint32_t)total;
    return WBR_OK;
}

// The flag in the lanes that begin before `start`.
ALWAYS_INLINE i8 flag_earlier(f8 min, float start, int32_t flag)
{
    m8 earlier = f8_less(min, f8_splat(start));
    return f8_as_bits(f8_select(earlier, i8_as_float(i8_splat(flag)), f8_splat(0)));
}

// ruler_mark in every lane.
ALWAYS_INLINE i8 marks(const ruler *ruler, f8 coordinates)
{
    f8 mark = f8_mul(f8_sub(coordinates, f8_splat(ruler->origin)), f8_splat(ruler->scale));
    return f8_truncate(f8_min(f8_max(mark, f8_splat(0)), f8_splat(ruler->last)));
}

// Two fields for each of two axes.
ALWAYS_INLINE i8 pack_marks(const i8 forward[2], const i8 backward[2])
{
    i8 first = i8_or(forward[0], i8_shift_left(backward[0], FIELD));
    i8 second = i8_or(forward[1], i8_shift_left(backward[1], FIELD));
    i8 reversal = i8_splat((CODE_MARKS - 1) * (1 << FIELD | 1 << 3 * FIELD));
    return i8_xor(i8_or(first, i8_shift_left(second, 2 * FIELD)), reversal);
}

static void encode_column(sweep_scratch slab, size_t count, column column)
{
    ruler along = column.plan->along;
    bool exact = slab.exact;
    int column_axis = column.plan->columns.axis;
    i8_store(slab.in_column + count, i8_splat(0));
    for (size_t i = 0; i < count; i += LANES) {
        f8 rows[LANES], fields[6];
        for (int lane = 0; lane < LANES; lane++)
            rows[lane] = i8_as_float(i8_load(&slab.rows[slab.in_column[i + lane]]));
        f8_transpose(rows);
        for (int field = 0; field < 6; field++) fields[field] = rows[field];
        const f8 *min = fields, *max = fields + 3;
        f8_store(slab.begin + i, exact ? min[along.axis] : i8_to_float(f8_as_bits(rows[7])));
        f8_store(slab.end + i,
                 exact ? max[along.axis] : i8_to_float(marks(&along, max[along.axis])));

        i8 first[2], last[2];
        for (int k = 0; k < 2; k++) {
            first[k] = marks(&column.across[k], min[column.across[k].axis]);
            last[k] = marks(&column.across[k], max[column.across[k].axis]);
        }
        i8 flags = i8_or(flag_earlier(min[column.slab_axis], column.slab_start, EARLIER_SLAB),
                         flag_earlier(min[column_axis], column.start, EARLIER_COLUMN));
        i8 allowed = i8_xor(flags, i8_splat((int32_t)(GUARDS | EARLIER_SLAB | EARLIER_COLUMN)));
        i8_store(slab.code + i, i8_or(pack_marks(first, last), flags));
        i8_store(slab.code_limit + i, i8_or(pack_marks(last, first), allowed));
    }
    // Past the end, every sweep stops.
    for (size_t i = count; i < count + STEP; i += LANES) {
        f8_store(slab.begin + i, f8_splat(NAN));
        i8_store(slab.code + i, i8_splat(0));
    }
}

// Box `own` of a column may overlap the boxes from `first` on whose bits are set.
typedef struct candidates {
    uint32_t own, first, bits;
} candidates;

// Tests each open box against the step that lies `ahead` of it, and keeps those open that reach
// further. Going round the boxes, not along each in turn, leaves no branch to mispredict.
ALWAYS_INLINE size_t sweep_round(const sweep_scratch *slab, uint32_t *open, size_t count,
                                 size_t ahead, candidates **found)
{
    const float *begin = slab->begin + ahead, *end = slab->end;
    const uint32_t *code = slab->code + ahead, *code_limit = slab->code_limit;
    i8 guards = i8_splat((int32_t)GUARDS);
    candidates *next = *found;
    size_t kept = 0;
    for (size_t k = 0; k < count; k++) {
        size_t i = open[k];
        i8 limit = i8_splat((int32_t)code_limit[i]);
        f8 reach = f8_splat(end[i]);
        unsigned bits = 0;
        m8 along;
        for (size_t lane = 0; lane < STEP; lane += LANES) {
            along = f8_at_most(f8_load(begin + i + lane), reach);
            m8 across = i8_equal(i8_and(i8_sub(limit, i8_load(code + i + lane)), guards), guards);
            bits |= m8_bits(m8_and(along, across)) << lane;
        }
        open[kept] = (uint32_t)i;
        kept += m8_bits(along) >> (LANES - 1);
        *next = (candidates){(uint32_t)i, (uint32_t)(i + ahead), bits};
        next += bits != 0;
    }
    *found = next;
    return kept;
}

ALWAYS_INLINE bool rows_overlap(const sweep_row *a, const sweep_row *b)
{
    f4 a_min = i4_as_float(i4_load(a)), a_max = i4_as_float(i4_load((const char *)a + 12));
    f4 b_min = i4_as_float(i4_load(b)), b_max = i4_as_float(i4_load((const char *)b + 12));
    return (m4_bits(m4_and(f4_at_most(a_min, b_max), f4_at_most(b_min, a_max))) & 7) == 7;
}

// Decides on the candidates by their boxes, going round them a bit at a time.
static wbr_status confirm(const wbr_context *context, const sweep_scratch *slab, candidates *list,
                          size_t count, pair_array *pairs, wbr_error *error)
{
    const sweep_row *rows = slab->rows;
    const uint32_t *in_column = slab->in_column;
    while (count > 0) {
        TRY(ARRAY_RESERVE(context, *pairs, pairs->count + count, error));
        wbr_pair *to = pairs->data + pairs->count;
        candidates *kept = list;
        for (size_t k = 0; k < count; k++) {
            candidates these = list[k];
            const sweep_row *a = &rows[in_column[these.own]];
            const sweep_row *b = &rows[in_column[these.first + lowest_bit(these.bits)]];
            *to = ordered_pair(a->handle, b->handle);
            to += rows_overlap(a, b);
            these.bits &= these.bits - 1;
            *kept = these;
            kept += these.bits != 0;
        }
        pairs->count = (size_t)(to - pairs->data);
        count = (size_t)(kept - list);
    }
    return wbr_check_cancelled(context, error);
}

wbr_status KERNEL(wbr_sweep_column)(const wbr_context *context, const sweep_scratch *slab,
                                    const column *column, pair_array *pairs, wbr_error *error)
{
    f8_store(slab->low + slab->count, f8_splat(NAN));
    f8_store(slab->high + slab->count, f8_splat(NAN));
    i8_store(slab->row_of + slab->count, i8_splat(0));
    size_t count = select_part(slab->low, slab->high, slab->row_of, slab->count,
                               (float[]){column->start, column->end}, slab->in_column);
    encode_column(*slab, count, *column);
    candidates list[2 * BATCH], *found = list;
    for (size_t first = 0; first < count; first += BATCH) {
        uint32_t open[BATCH] = {0};
        size_t open_count = count - first < BATCH ? count - first : BATCH;
        for (size_t i = 0; i < open_count; i++) open[i] = (uint32_t)(first + i);
        for (size_t ahead = 1; open_count > 0; ahead += STEP) {
            open_count = sweep_round(slab, open, open_count, ahead, &found);
            if (found < list + BATCH) continue;
            TRY(confirm(context, slab, list, (size_t)(found - list), pairs, error));
            found = list;
        }
    }
    return confirm(context, slab, list, (size_t)(found - list), pairs, error);
}
