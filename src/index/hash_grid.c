// A hashed grid in levels, each with cells four times as wide as the last. A box is filed under its
// least corner, on the first level whose cells are as wide as it is.
#include "base/bits.h"
#include "base/map.h"
#include "geom/vec.h"
#include "index/bucket.h"

// A key holds the last 21 bits of each of a cell's coordinates. Cells that share a key share a
// bucket, so a search may go by key only over a range that is narrower than that.
enum { LEVELS = 16, KEY_BITS = 21, KEY_MASK = (1 << KEY_BITS) - 1, SAMPLES = 8 };

typedef struct grid_cell {
    uint64_t key;
    uint32_t bucket;
} grid_cell;

// Emptied cells stay until the next build.
typedef struct level {
    index_map map; // from key to cell
    ARRAY(grid_cell) cells;
    double width, scale;
    double reach[3]; // no box has a longer side
    float_box bounds;
} level;

typedef struct hash_grid {
    structure base;
    level levels[LEVELS];
    uint32_t used; // a bit for each level that has cells
} hash_grid;

// Both ends are in it.
typedef struct cell_range {
    int64_t low[3], high[3];
} cell_range;

static const cell_range NO_CELLS = {{1, 1, 1}, {0, 0, 0}};

static int64_t cell_along(const level *level, double coordinate)
{
    double scaled = clamp(coordinate * level->scale, -0x1p61, 0x1p61);
    int64_t whole = (int64_t)scaled;
    return whole - ((double)whole > scaled);
}

static uint64_t key_of(int64_t x, int64_t y, int64_t z)
{
    return ((uint64_t)x & KEY_MASK) | ((uint64_t)y & KEY_MASK) << KEY_BITS |
           ((uint64_t)z & KEY_MASK) << 2 * KEY_BITS;
}

// Gives the level that a box belongs on, and widens that level's reach and bounds to suit it.
static uint32_t admit(hash_grid *grid, const float_box *box, uint64_t *key)
{
    double side = box_longest_side(box, 3);
    uint32_t number = 0;
    while (number + 1 < LEVELS && side > grid->levels[number].width) number++;
    level *level = &grid->levels[number];
    for (int axis = 0; axis < 3; axis++)
        level->reach[axis] = max2(level->reach[axis], box_side(box, axis) * (1 + 2 * DBL_EPSILON));
    box_include(&level->bounds, box);
    *key = key_of(cell_along(level, box->min[0]), cell_along(level, box->min[1]),
                  cell_along(level, box->min[2]));
    return number;
}

static wbr_status add(structure *base, uint32_t handle, wbr_error *error)
{
    hash_grid *grid = (hash_grid *)base;
    uint64_t key;
    uint32_t number = admit(grid, &base->boxes->data[handle], &key);
    level *level = &grid->levels[number];
    uint32_t cell = map_get(&level->map, key);
    if (cell == WBR_NONE) {
        cell = (uint32_t)level->cells.count;
        if (cell == MOST_BOXES) {
            base->sound = false;
            return WBR_OK;
        }
        TRY(ARRAY_PUSH(base->context, level->cells, ((grid_cell){key, WBR_NONE}), error));
        TRY(wbr_map_put(base->context, &level->map, key, cell, error));
        grid->used |= 1u << number;
    }
    return wbr_bucket_add(base, &level->cells.data[cell].bucket, cell * LEVELS + number, handle,
                          error);
}

static grid_cell *cell_of(hash_grid *grid, uint32_t owner)
{
    return &grid->levels[owner % LEVELS].cells.data[owner / LEVELS];
}

static wbr_status drop(structure *base, uint32_t handle, wbr_error *error)
{
    (void)error;
    wbr_bucket_drop(base, &cell_of((hash_grid *)base, bucket_owner(base, handle))->bucket, handle);
    return WBR_OK;
}

static bool stay(structure *base, uint32_t handle)
{
    hash_grid *grid = (hash_grid *)base;
    uint64_t key;
    uint32_t number = admit(grid, &base->boxes->data[handle], &key);
    uint32_t owner = bucket_owner(base, handle);
    if (owner % LEVELS != number || cell_of(grid, owner)->key != key) return false;
    bucket_update(base, handle);
    return true;
}

// Halves a run down to a dozen or two neighbours, and gives the width that suits them.
static double local_width(const structure *base, box_ref *refs, size_t count, uint64_t turns)
{
    for (; count > 3 * LANES; turns >>= 1) {
        wbr_partition_widest(refs, count, count / 2);
        count /= 2;
        refs += turns & 1 ? count : 0;
    }
    float_box centres = wbr_centre_bounds(refs, count);
    double sides = 0;
    for (size_t i = 0; i < count; i++) sides += box_longest_side(&base->boxes->data[refs[i].id], 3);
    return max2(0.75 * box_longest_side(&centres, 3), 2 * sides / (double)count);
}

// The median over a few neighbourhoods, so that neither outliers nor empty space decide it.
static double choose_width(const structure *base)
{
    box_ref widths[SAMPLES];
    size_t count = 0;
    for (uint64_t i = 0; i < SAMPLES && base->refs.count > 0; i++) {
        double width = local_width(base, base->refs.data, base->refs.count, hash_mix(i + 1));
        if (width > 0) widths[count++] = (box_ref){.centre = {float_above(width)}};
    }
    if (count == 0) return 1;
    wbr_partition_at(widths, count, 0, count / 2);
    return widths[count / 2].centre[0];
}

static wbr_status build(structure *base, wbr_error *error)
{
    hash_grid *grid = (hash_grid *)base;
    TRY(wbr_list_refs(base->context, base->boxes->data, base->boxes->count, &base->refs, error));
    double width = choose_width(base);
    grid->used = 0;
    for (int i = 0; i < LEVELS; i++) {
        level *level = &grid->levels[i];
        wbr_map_clear(&level->map);
        level->cells.count = 0;
        level->width = ldexp(width, 2 * i);
        level->scale = 1 / level->width;
        level->reach[0] = level->reach[1] = level->reach[2] = 0;
        level->bounds = box_empty();
    }
    for (size_t i = 0; i < base->refs.count; i++) TRY(add(base, base->refs.data[i].id, error));
    return WBR_OK;
}

// The cells of all boxes that overlap the space from `min` to `max`.
static cell_range range_of(const level *level, const double min[3], const double max[3])
{
    cell_range range;
    for (int axis = 0; axis < 3; axis++) {
        double low = max2(min[axis] - level->reach[axis], level->bounds.min[axis]);
        double high = min2(max[axis], level->bounds.max[axis]);
        if (low > high) return NO_CELLS;
        range.low[axis] = cell_along(level, low);
        range.high[axis] = cell_along(level, high);
    }
    return range;
}

static bool range_holds(const cell_range *range, uint64_t key)
{
    for (int axis = 0; axis < 3; axis++, key >>= KEY_BITS) {
        int64_t offset = (int64_t)((key - (uint64_t)range->low[axis]) & KEY_MASK);
        if (offset > range->high[axis] - range->low[axis]) return false;
    }
    return true;
}

// INFINITY when keys would repeat within it.
static double range_size(const cell_range *range)
{
    double size = 1;
    for (int axis = 0; axis < 3; axis++) {
        int64_t span = range->high[axis] - range->low[axis];
        if (span > KEY_MASK) return INFINITY;
        size *= (double)(span + 1);
    }
    return size;
}

static void search_whole(const structure *base, const level *level, const cell_range *done,
                         probe *probe)
{
    for (size_t i = 0; i < level->cells.count; i++)
        if (!range_holds(done, level->cells.data[i].key))
            bucket_search(base, level->cells.data[i].bucket, probe);
}

// Searches the cells that are not `done`. False if it was quicker to search the whole level.
static bool search_range(const structure *base, const level *level, const cell_range *range,
                         const cell_range *done, probe *probe)
{
    if (range_size(range) > (double)level->cells.count) {
        search_whole(base, level, done, probe);
        return false;
    }
    for (int64_t z = range->low[2]; z <= range->high[2]; z++) {
        for (int64_t y = range->low[1]; y <= range->high[1]; y++) {
            for (int64_t x = range->low[0]; x <= range->high[0]; x++) {
                uint64_t key = key_of(x, y, z);
                uint32_t cell = range_holds(done, key) ? WBR_NONE : map_get(&level->map, key);
                if (cell != WBR_NONE) bucket_search(base, level->cells.data[cell].bucket, probe);
            }
        }
    }
    return true;
}

static void search_box(const structure *base, const level *level, probe *probe)
{
    const float *min = probe->box.min, *max = probe->box.max;
    cell_range range =
        range_of(level, (double[]){min[0], min[1], min[2]}, (double[]){max[0], max[1], max[2]});
    search_range(base, level, &range, &NO_CELLS, probe);
}

// Searches ever larger cubes about the point.
static void search_nearest(const structure *base, const level *level, probe *probe)
{
    cell_range done = NO_CELLS;
    double radius = level->width / 2;
    for (bool more = true; more;) {
        double min[3], max[3];
        bool all = true;
        for (int axis = 0; axis < 3; axis++) {
            min[axis] = probe->origin[axis] - radius;
            max[axis] = probe->origin[axis] + radius;
            all &= min[axis] <= level->bounds.min[axis] && max[axis] >= level->bounds.max[axis];
        }
        cell_range range = range_of(level, min, max);
        more = search_range(base, level, &range, &done, probe) && !all &&
               probe->limit >= 0.99 * radius * radius;
        done = range;
        radius *= 2;
    }
}

// The cells that the ray passes between two distances, give or take `slack`.
static cell_range ray_range(const level *level, const probe *probe, double from, double to,
                            double slack)
{
    double min[3], max[3];
    for (int axis = 0; axis < 3; axis++) {
        double start = probe->origin[axis] + from * probe->direction[axis];
        double end = probe->origin[axis] + to * probe->direction[axis];
        min[axis] = min2(start, end) - slack;
        max[axis] = max2(start, end) + slack;
    }
    return range_of(level, min, max);
}

// Follows the ray a cell's width at a time. The ranges only ever advance, so a cell that has been
// searched is either in the last range or never met again.
static void search_ray(const structure *base, const level *level, probe *probe)
{
    ray_span span = wbr_probe_ray_span(probe, &level->bounds);
    double leave = min2(span.leave, probe->limit), speed = 0, furthest = 0;
    for (int axis = 0; axis < 3; axis++) {
        speed = max2(speed, fabsf(probe->direction[axis]));
        furthest = max2(furthest, fabsf(probe->origin[axis]));
    }
    double slack = 16 * DBL_EPSILON * (furthest + leave * speed);
    double stride = level->width / speed, steps = (leave - span.enter) / stride + 1;
    // A step takes in at most 5 cells each way.
    if (slack > level->width / 2 || level == &((const hash_grid *)base)->levels[LEVELS - 1] ||
        level->cells.count < 125 || steps > min2((double)level->cells.count / 8, KEY_MASK >> 1)) {
        search_whole(base, level, &NO_CELLS, probe);
        return;
    }
    cell_range done = NO_CELLS;
    for (int i = 0; i < steps && span.enter + i * stride <= probe->limit; i++) {
        cell_range range =
            ray_range(level, probe, span.enter + i * stride, span.enter + (i + 1) * stride, slack);
        search_range(base, level, &range, &done, probe);
        done = range;
    }
}

static void search(const structure *base, probe *probe)
{
    const hash_grid *grid = (const hash_grid *)base;
    for (uint32_t used = grid->used; used; used &= used - 1) {
        const level *level = &grid->levels[lowest_bit(used)];
        if (probe_distance(probe, &level->bounds) > probe->limit) continue;
        if (probe->type == PROBE_NEAREST)
            search_nearest(base, level, probe);
        else if (probe->type == PROBE_RAY)
            search_ray(base, level, probe);
        else
            search_box(base, level, probe);
    }
}

static void release(structure *base)
{
    hash_grid *grid = (hash_grid *)base;
    for (int i = 0; i < LEVELS; i++) {
        wbr_map_free(base->context, &grid->levels[i].map);
        ARRAY_FREE(base->context, grid->levels[i].cells);
    }
}

const structure_kind wbr_hash_grid_kind = {.size = sizeof(hash_grid),
                                           .endurance = 1,
                                           .build = build,
                                           .add = add,
                                           .drop = drop,
                                           .stay = stay,
                                           .search = search,
                                           .release = release};
