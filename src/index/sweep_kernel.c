#include "base/context.h"
#include "base/simd.h"
#include "index/sweep.h"

// Boxes are swept in batches, so that a round's hits fit on the stack.
enum { BATCH = 128, HITS = 2 * BATCH * LANES };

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
ALWAYS_INLINE i8 flag_earlier(const float *min, float start, int32_t flag)
{
    m8 earlier = f8_less(f8_load(min), f8_splat(start));
    return f8_as_bits(f8_select(earlier, i8_as_float(i8_splat(flag)), f8_splat(0)));
}

// Turns the column's rows into an array for each coordinate.
static void transpose_column(const sweep_scratch *slab, size_t count, const column *column)
{
    float *min[3] = {slab->min[0], slab->min[1], slab->min[2]};
    float *max[3] = {slab->max[0], slab->max[1], slab->max[2]};
    uint32_t *handles = slab->handles;
    const uint32_t *rows = slab->in_column;
    const sweep_row *table = slab->rows;
    i8_store(slab->in_column + count, i8_splat(0));
    for (size_t i = 0; i < count; i += LANES) {
        f8 fields[LANES];
        for (int lane = 0; lane < LANES; lane++)
            fields[lane] = i8_as_float(i8_load(&table[rows[i + lane]]));
        f8_transpose(fields);
        for (int axis = 0; axis < 3; axis++) {
            f8_store(min[axis] + i, fields[axis]);
            f8_store(max[axis] + i, fields[3 + axis]);
        }
        i8 flags =
            i8_or(flag_earlier(slab->min[column->slab_axis] + i, column->slab_start, LATER_SLAB),
                  flag_earlier(slab->min[column->axis] + i, column->start, LATER_COLUMN));
        i8_store(handles + i, i8_or(f8_as_bits(fields[6]), flags));
    }
    // Past the end, nothing overlaps and every sweep stops.
    for (int axis = 0; axis < 3; axis++) {
        f8_store(min[axis] + count, f8_splat(NAN));
        f8_store(max[axis] + count, f8_splat(NAN));
        min[axis][count + LANES] = NAN;
    }
    i8_store(handles + count, i8_splat(0));
}

typedef struct hit_list {
    uint32_t a[HITS + LANES], b[HITS + LANES];
    size_t count;
} hit_list;

static wbr_status flush(const wbr_context *context, hit_list *hits, pair_array *pairs,
                        wbr_error *error)
{
    size_t count = hits->count;
    if (count == 0) return WBR_OK;
    TRY(ARRAY_RESERVE(context, *pairs, pairs->count + count, error));
    wbr_pair *restrict to = pairs->data + pairs->count;
    for (size_t i = 0; i < count; i++)
        to[i] = ordered_pair(hits->a[i] % MOST_BOXES, hits->b[i] % MOST_BOXES);
    pairs->count += count;
    hits->count = 0;
    return wbr_check_cancelled(context, error);
}

// Tests each open box against the eight that lie `ahead` of it, and keeps those open that reach
// further. Going round the boxes, not along each in turn, leaves no branch to mispredict.
ALWAYS_INLINE size_t sweep_round(const sweep_scratch *slab, int axis, uint32_t *open, size_t count,
                                 size_t ahead, hit_list *hits)
{
    int second = (axis + 1) % 3, third = (axis + 2) % 3;
    const float *begin = slab->min[axis], *end = slab->max[axis];
    const float *min_u = slab->min[second], *max_u = slab->max[second];
    const float *min_v = slab->min[third], *max_v = slab->max[third];
    const uint32_t *handles = slab->handles;
    size_t kept = 0, found = hits->count;
    for (size_t k = 0; k < count; k++) {
        size_t i = open[k], j = i + ahead;
        i8 own = i8_splat((int32_t)handles[i]), others = i8_load(handles + j);
        m8 along = f8_at_most(f8_load(begin + j), f8_splat(end[i]));
        m8 in_u = m8_and(f8_at_most(f8_load(min_u + j), f8_splat(max_u[i])),
                         f8_at_most(f8_splat(min_u[i]), f8_load(max_u + j)));
        m8 in_v = m8_and(f8_at_most(f8_load(min_v + j), f8_splat(max_v[i])),
                         f8_at_most(f8_splat(min_v[i]), f8_load(max_v + j)));
        // Where both carry the same flag, an earlier part has the pair.
        m8 ours = i8_less(i8_and(own, others), i8_splat(LATER_COLUMN));
        unsigned lanes = m8_bits(m8_and(m8_and(along, ours), m8_and(in_u, in_v)));
        open[kept] = (uint32_t)i;
        kept += begin[j + LANES] <= end[i];
        i8_store(hits->a + found, own);
        found += i8_store_chosen(hits->b + found, others, lanes);
    }
    hits->count = found;
    return kept;
}

wbr_status KERNEL(wbr_sweep_column)(const wbr_context *context, const sweep_scratch *slab,
                                    const column *column, pair_array *pairs, wbr_error *error)
{
    f8_store(slab->low + slab->count, f8_splat(NAN));
    f8_store(slab->high + slab->count, f8_splat(NAN));
    i8_store(slab->row_of + slab->count, i8_splat(0));
    size_t count = select_part(slab->low, slab->high, slab->row_of, slab->count,
                               (float[]){column->start, column->end}, slab->in_column);
    transpose_column(slab, count, column);
    hit_list hits;
    hits.count = 0;
    for (size_t first = 0; first < count; first += BATCH) {
        uint32_t open[BATCH];
        for (size_t i = 0; i < BATCH; i++) open[i] = (uint32_t)(first + i);
        size_t open_count = count - first < BATCH ? count - first : BATCH;
        for (size_t ahead = 1; open_count > 0; ahead += LANES) {
            open_count = sweep_round(slab, column->sweep_axis, open, open_count, ahead, &hits);
            if (hits.count > HITS / 2) TRY(flush(context, &hits, pairs, error));
        }
    }
    return flush(context, &hits, pairs, error);
}
