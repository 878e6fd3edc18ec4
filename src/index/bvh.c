// The wide tree under edits. A box that moves a little stays in its leaf. Others are inserted as in
// an R-tree, where a full node splits and the tree grows at the root (Guttman, 1984).
#include "base/sort.h"
#include "index/structure.h"
#include "index/wide_tree.h"

// Leaves may spread by this many doublings, on average, before a build pays for itself.
#define MOST_SPREAD 0.2

typedef struct bvh {
    structure base;
    double built_spread;
    int most_depth;
} bvh;

// Tells the box or child in a slot where it is.
static void link_slot(structure *base, uint32_t node, uint32_t lane)
{
    box_block *nodes = base->blocks.data;
    uint32_t id = nodes[node].id[lane];
    if (nodes[node].leaf)
        base->slots.data[id] = node * LANES + lane;
    else
        nodes[id & ~LEAF_BIT].link = node * LANES + lane;
}

static void append(structure *base, uint32_t node, const float_box *box, uint32_t id)
{
    box_block *block = &base->blocks.data[node];
    block_append(block, box, id);
    link_slot(base, node, block->count - 1);
}

// Grows the bounds above a node until they hold the box.
static void stretch(box_block *nodes, uint32_t node, const float_box *box)
{
    for (uint32_t slot; (slot = nodes[node].link) != WBR_NONE; node = slot / LANES) {
        float_box bounds = block_get(&nodes[slot / LANES], slot % LANES);
        if (box_contains(&bounds, box)) return;
        box_include(&bounds, box);
        block_set(&nodes[slot / LANES], slot % LANES, &bounds);
    }
}

// The sizes of leaves are averaged as logarithms, so that one huge box cannot hide the rest.
typedef struct spread {
    double doublings, leaves;
} spread;

static float_box refit(box_block *nodes, uint32_t node, spread *spread)
{
    box_block *block = &nodes[node];
    for (uint32_t lane = 0; !block->leaf && lane < block->count; lane++) {
        float_box child = refit(nodes, block->id[lane] & ~LEAF_BIT, spread);
        block_set(block, lane, &child);
    }
    float_box bounds = block_bounds(block);
    if (block->leaf) {
        // A float's bits rise with its logarithm, and are the same on every machine.
        double size = box_side(&bounds, 0) + box_side(&bounds, 1) + box_side(&bounds, 2);
        spread->doublings += float_sort_key(finite_float(size)) * 0x1p-23;
        spread->leaves++;
    }
    return bounds;
}

static double refit_all(structure *base)
{
    spread spread = {0, 0};
    refit(base->blocks.data, 0, &spread);
    return spread.leaves > 0 ? spread.doublings / spread.leaves : 0;
}

static void tighten(structure *base)
{
    if (refit_all(base) > ((bvh *)base)->built_spread + MOST_SPREAD) base->sound = false;
}

// Whether no box is many times the size of a typical one.
static bool sizes_are_alike(const box_array *boxes)
{
    enum { SAMPLES = 128, MOST_RATIO = 8 };
    box_ref sizes[SAMPLES];
    size_t count = 0;
    float largest = 0;
    for (size_t i = 0; i < boxes->count; i += boxes->count / SAMPLES + 1) {
        if (box_is_empty(&boxes->data[i])) continue;
        float size = finite_float(box_longest_side(&boxes->data[i], 3));
        sizes[count++] = (box_ref){.centre = {size}};
        largest = greatest_float(largest, size);
    }
    wbr_partition_at(sizes, count, 0, count / 2);
    return count == 0 || largest <= MOST_RATIO * sizes[count / 2].centre[0];
}

static wbr_status build(structure *base, wbr_error *error)
{
    // Halving fills every node, which is worth more than good cuts unless sizes vary.
    bool by_area = base->variant == WBR_INDEX_BVH ||
                   (base->variant == WBR_INDEX_AUTO && !sizes_are_alike(base->boxes));
    TRY(wbr_wide_tree_build(base->context, base->boxes->data, base->boxes->count, base->dimensions,
                            by_area ? SPLIT_BY_AREA : SPLIT_AT_MEDIAN, &base->refs, &base->blocks,
                            error));
    for (uint32_t node = 0; node < base->blocks.count; node++)
        for (uint32_t lane = 0; lane < base->blocks.data[node].count; lane++)
            link_slot(base, node, lane);
    bvh *tree = (bvh *)base;
    tree->built_spread = refit_all(base);
    tree->most_depth = BUILT_DEPTH;
    return WBR_OK;
}

// The child whose sides grow least to hold the box, and of those the smallest. Sides, unlike areas,
// tell flat boxes apart too.
static uint32_t best_child(const box_block *node, const float_box *box)
{
    float growth[LANES] = {0}, size[LANES] = {0};
    for (int axis = 0; axis < 3; axis++) {
        for (int lane = 0; lane < LANES; lane++) {
            float min = node->axis[axis].min[lane], max = node->axis[axis].max[lane];
            growth[lane] +=
                greatest_float(min - box->min[axis], 0) + greatest_float(box->max[axis] - max, 0);
            size[lane] += max - min;
        }
    }
    uint32_t best = 0;
    for (uint32_t lane = 1; lane < node->count; lane++)
        if (growth[lane] < growth[best] ||
            (growth[lane] == growth[best] && size[lane] < size[best]))
            best = lane;
    return node->id[best] & ~LEAF_BIT;
}

// Moves the root's children down into a new node, which then has a parent to split into.
static wbr_status lower_root(structure *base, uint32_t *node, wbr_error *error)
{
    TRY(wbr_blocks_take(base->context, &base->blocks, node, error));
    box_block *root = base->blocks.data;
    float_box bounds = block_bounds(root);
    for (; root->count > 0; block_drop_last(root)) {
        float_box box = block_get(root, root->count - 1);
        append(base, *node, &box, root->id[root->count - 1]);
    }
    append(base, 0, &bounds, *node);
    if (++((bvh *)base)->most_depth == MOST_DEPTH) base->sound = false;
    return WBR_OK;
}

// Shares the entries of a full node, and one more, between it and an empty sibling.
static void share(structure *base, uint32_t node, uint32_t sibling, const float_box *box,
                  uint32_t id)
{
    box_block *block = &base->blocks.data[node], old = *block;
    box_ref refs[LANES + 1];
    for (uint32_t lane = 0; lane <= LANES; lane++) {
        float_box entry = lane < LANES ? block_get(&old, lane) : *box;
        refs[lane] = ref_of(&entry, lane);
    }
    wbr_partition_widest(refs, LANES + 1, LANES / 2);
    while (block->count > 0) block_drop_last(block);
    base->blocks.data[sibling].leaf = block->leaf;
    for (uint32_t i = 0; i <= LANES; i++) {
        uint32_t lane = refs[i].id;
        float_box entry = lane < LANES ? block_get(&old, lane) : *box;
        append(base, i < LANES / 2 ? node : sibling, &entry, lane < LANES ? old.id[lane] : id);
    }
}

static wbr_status insert(structure *base, uint32_t node, float_box box, uint32_t id,
                         wbr_error *error)
{
    while (base->blocks.data[node].count == LANES) {
        if (node == 0) TRY(lower_root(base, &node, error));
        uint32_t sibling;
        TRY(wbr_blocks_take(base->context, &base->blocks, &sibling, error));
        share(base, node, sibling, &box, id);

        box_block *nodes = base->blocks.data;
        uint32_t slot = nodes[node].link;
        float_box kept = block_bounds(&nodes[node]);
        block_set(&nodes[slot / LANES], slot % LANES, &kept);
        box = block_bounds(&nodes[sibling]);
        id = child_id(&nodes[sibling], sibling);
        node = slot / LANES;
    }
    append(base, node, &box, id);
    return WBR_OK;
}

static wbr_status add(structure *base, uint32_t handle, wbr_error *error)
{
    box_block *nodes = base->blocks.data;
    if (nodes[0].count == 0) {
        base->sound = false;
        return WBR_OK;
    }
    const float_box *box = &base->boxes->data[handle];
    uint32_t node = 0;
    while (!nodes[node].leaf) node = best_child(&nodes[node], box);
    stretch(nodes, node, box);
    return insert(base, node, *box, handle, error);
}

static wbr_status drop(structure *base, uint32_t handle, wbr_error *error)
{
    (void)error;
    uint32_t slot = base->slots.data[handle];
    for (;;) {
        uint32_t node = slot / LANES, lane = slot % LANES;
        box_block *block = &base->blocks.data[node];
        float_box last = block_get(block, block->count - 1);
        block_set(block, lane, &last);
        block->id[lane] = block->id[block->count - 1];
        block_drop_last(block);
        if (lane < block->count) link_slot(base, node, lane);
        if (block->count > 0 || node == 0) break;
        slot = block->link;
        wbr_blocks_give_back(&base->blocks, node);
    }
    base->slots.data[handle] = WBR_NONE;
    return WBR_OK;
}

static bool is_near(const float_box *box, const float_box *leaf)
{
    double reach = box_longest_side(leaf, 3) / 4;
    bool near = true;
    for (int axis = 0; axis < 3; axis++)
        near &= (box->min[axis] <= leaf->max[axis] + reach) &
                (box->max[axis] >= leaf->min[axis] - reach);
    return near;
}

static bool stay(structure *base, uint32_t handle)
{
    box_block *nodes = base->blocks.data;
    const float_box *box = &base->boxes->data[handle];
    uint32_t slot = base->slots.data[handle], above = nodes[slot / LANES].link;
    float_box bounds = block_get(&nodes[above / LANES], above % LANES);
    if (!is_near(box, &bounds)) return false;
    block_set(&nodes[slot / LANES], slot % LANES, box);
    stretch(nodes, slot / LANES, box);
    return true;
}

static void search(const structure *base, probe *probe)
{
    DISPATCH(base->isa, wbr_wide_tree_search)(&base->blocks, probe);
}

const structure_kind wbr_bvh_kind = {.size = sizeof(bvh),
                                     .endurance = 0.5,
                                     .build = build,
                                     .add = add,
                                     .drop = drop,
                                     .stay = stay,
                                     .tighten = tighten,
                                     .search = search};
