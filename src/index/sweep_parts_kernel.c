// Deals the boxes out into slabs, and a slab's into sorted columns.
#include "base/simd.h"
#include "base/sort.h"
#include "index/sweep.h"

// Lists the spans that touch the range from `start` up to `end`, and counts them. They are listed
// by their `names`, or by their places if that is NULL. The spans must be padded with NaN to a
// whole vector.
ALWAYS_INLINE size_t select_part(const float *low, const float *high, const uint32_t *names,
                                 size_t count, float start, float end, uint32_t *chosen)
{
    i8 places = i8_lanes();
    size_t taken = 0;
    for (size_t i = 0; i < count; i += LANES) {
        m8 touches = m8_and(f8_less(f8_load(low + i), f8_splat(end)),
                            f8_at_most(f8_splat(start), f8_load(high + i)));
        taken +=
            i8_store_chosen(chosen + taken, names ? i8_load(names + i) : places, m8_bits(touches));
        places = i8_add(places, i8_splat(LANES));
    }
    return taken;
}

// Some of a chunk's boxes, on the axis of the slabs.
typedef struct spans {
    float low[CHUNK + LANES], high[CHUNK + LANES];
    size_t count;
} spans;

ALWAYS_INLINE void pad_spans(spans *list)
{
    f8_store(list->low + list->count, f8_splat(NAN));
    f8_store(list->high + list->count, f8_splat(NAN));
}

// Slabs are taken in groups, so that each is picked from its group's boxes and not from all.
wbr_status KERNEL(wbr_sweep_chunk)(const wbr_context *context, const box_array *boxes, size_t first,
                                   const cuts *slabs, sweep_chunk *chunk, wbr_error *error)
{
    spans all, group;
    uint32_t handles[CHUNK + LANES];
    all.count = boxes->count - first < CHUNK ? boxes->count - first : CHUNK;
    for (size_t i = 0; i < all.count; i++) {
        all.low[i] = boxes->data[first + i].min[slabs->axis];
        all.high[i] = boxes->data[first + i].max[slabs->axis];
    }
    pad_spans(&all);

    const float *at = slabs->at;
    size_t total = 0, group_size = (size_t)sqrt(slabs->parts) + 1;
    for (size_t slab = 0; slab < slabs->parts;) {
        size_t end = slab + group_size < slabs->parts ? slab + group_size : slabs->parts;
        group.count = select_part(all.low, all.high, NULL, all.count, at[slab], at[end], handles);
        for (size_t i = 0; i < group.count; i++) {
            group.low[i] = all.low[handles[i]];
            group.high[i] = all.high[handles[i]];
            handles[i] += (uint32_t)first;
        }
        pad_spans(&group);
        i8_store(handles + group.count, i8_splat(0));
        for (; slab < end; slab++) {
            TRY(ARRAY_RESERVE(context, chunk->handles, total + group.count + LANES, error));
            chunk->starts[slab] = (uint32_t)total;
            total += select_part(group.low, group.high, handles, group.count, at[slab],
                                 at[slab + 1], chunk->handles.data + total);
        }
    }
    chunk->starts[slabs->parts] = (uint32_t)total;
    return WBR_OK;
}

// The coordinates as whole numbers from 0 to the ruler's last, in the same order.
ALWAYS_INLINE i8 marks(const ruler *ruler, f8 coordinates)
{
    f8 mark = f8_mul(f8_sub(coordinates, f8_splat(ruler->origin)), f8_splat(ruler->scale));
    return f8_truncate(f8_min(f8_max(mark, f8_splat(0)), f8_splat(ruler->last)));
}

void KERNEL(wbr_sweep_gather)(const float_box *boxes, const slab_plan *plan, const sweep_slab *slab)
{
    sweep_slab to = *slab;
    ruler along = plan->along;
    int across = plan->columns.axis;
    for (size_t i = 0; i < to.count; i++) {
        const float_box *box = &boxes[to.handles[i]], *later = &boxes[to.handles[i + FETCH_AHEAD]];
        PREFETCH(&later->min[0]);
        PREFETCH(&later->max[2]);
        to.rows[i].box = *box;
        to.rows[i].handle = to.handles[i];
        to.low[i] = box->min[across];
        to.high[i] = box->max[across];
        memcpy(&to.marks[i], &box->min[along.axis], sizeof(float)); // made a mark below
    }
    f8_store(to.low + to.count, f8_splat(NAN));
    f8_store(to.high + to.count, f8_splat(NAN));
    i8_store(to.marks + to.count, i8_splat(0));
    for (size_t i = 0; i < to.count; i += LANES)
        i8_store(to.marks + i, marks(&along, i8_as_float(i8_load(to.marks + i))));
}

// A counting sort of the `chosen` rows. It gives up if too many share their marks.
static bool sort_by_mark(sweep_slab slab, const slab_plan *plan, const uint32_t *chosen,
                         size_t count, sweep_row *sorted, uint32_t *ranks)
{
    uint32_t counts[SORT_MARKS];
    size_t mark_count = (size_t)plan->along.last + 1;
    memset(counts, 0, mark_count * sizeof *counts);
    uint64_t sharing = 0; // pairs of rows with one mark, which the sweep will have to test
    for (size_t i = 0; i < count; i++) {
        ranks[i] = counts[slab.marks[chosen[i]]]++;
        sharing += ranks[i];
    }
    double most_on_a_mark = STEP + plan->crossing * (double)count / 2;
    if (2 * (double)sharing > most_on_a_mark * (double)count) return false;
    for (uint32_t mark = 0, total = 0; mark < mark_count; mark++) {
        uint32_t here = counts[mark];
        counts[mark] = total;
        total += here;
    }
    for (size_t i = 0; i < count; i++)
        i8_store(&sorted[counts[slab.marks[chosen[i]]] + ranks[i]], i8_load(&slab.rows[chosen[i]]));
    return true;
}

static void sort_exactly(const sweep_row *rows, int axis, const uint32_t *chosen,
                         const sorted_column *to)
{
    for (size_t i = 0; i < to->count; i++)
        to->keys[i] = (uint64_t)float_sort_key(rows[chosen[i]].box.min[axis]) << 32 | chosen[i];
    wbr_sort_u64(to->keys, to->keys + to->count, to->count, 32);
    for (size_t i = 0; i < to->count; i++) to->rows[i] = rows[(uint32_t)to->keys[i]];
}

// The flag in the lanes that begin before `start`.
ALWAYS_INLINE i8 flag_earlier(f8 min, float start, int32_t flag)
{
    return i8_and(m8_as_bits(f8_less(min, f8_splat(start))), i8_splat(flag));
}

// Two fields for each of two axes.
ALWAYS_INLINE i8 pack_marks(const i8 forward[2], const i8 backward[2])
{
    i8 first = i8_or(forward[0], i8_shift_left(backward[0], FIELD));
    i8 second = i8_or(forward[1], i8_shift_left(backward[1], FIELD));
    i8 reversal = i8_splat((CODE_MARKS - 1) * (1 << FIELD | 1 << 3 * FIELD));
    return i8_xor(i8_or(first, i8_shift_left(second, 2 * FIELD)), reversal);
}

static void encode_column(sorted_column to, column_plan column, bool exact)
{
    ruler along = column.slab->along;
    int column_axis = column.slab->columns.axis;
    memset(to.rows + to.count, 0, LANES * sizeof *to.rows);
    for (size_t i = 0; i < to.count; i += LANES) {
        f8 rows[LANES], fields[6];
        for (int lane = 0; lane < LANES; lane++)
            rows[lane] = i8_as_float(i8_load(&to.rows[i + lane]));
        f8_transpose(rows);
        for (int field = 0; field < 6; field++) fields[field] = rows[field];
        const f8 *min = fields, *max = fields + 3;
        f8_store(to.begin + i,
                 exact ? min[along.axis] : i8_to_float(marks(&along, min[along.axis])));
        f8_store(to.end + i, exact ? max[along.axis] : i8_to_float(marks(&along, max[along.axis])));

        i8 first[2], last[2];
        for (int k = 0; k < 2; k++) {
            first[k] = marks(&column.across[k], min[column.across[k].axis]);
            last[k] = marks(&column.across[k], max[column.across[k].axis]);
        }
        i8 flags = i8_or(flag_earlier(min[column.slab_axis], column.slab_start, EARLIER_SLAB),
                         flag_earlier(min[column_axis], column.start, EARLIER_COLUMN));
        i8 allowed = i8_xor(flags, i8_splat((int32_t)(GUARDS | EARLIER_SLAB | EARLIER_COLUMN)));
        i8_store(to.code + i, i8_or(pack_marks(first, last), flags));
        i8_store(to.code_limit + i, i8_or(pack_marks(last, first), allowed));
    }
    // Past the end, every sweep stops and no code passes.
    for (size_t i = to.count; i < to.count + WINDOW + STEP; i += LANES) {
        f8_store(to.begin + i, f8_splat(NAN));
        i8_store(to.code + i, i8_splat(CODE_MARKS));
    }
}

void KERNEL(wbr_sweep_sort)(const sweep_slab *slab, const column_plan *plan, sorted_column *column)
{
    uint32_t *chosen = slab->handles; // they are in the rows by now
    column->count =
        select_part(slab->low, slab->high, NULL, slab->count, plan->start, plan->end, chosen);
    uint32_t *ranks = column->code; // not yet filled
    bool exact = !sort_by_mark(*slab, plan->slab, chosen, column->count, column->rows, ranks);
    if (exact) sort_exactly(slab->rows, plan->slab->along.axis, chosen, column);
    encode_column(*column, *plan, exact);
}
