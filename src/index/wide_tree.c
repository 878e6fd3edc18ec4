#include "index/wide_tree.h"

#include "base/context.h"

enum {
    // Runs this short fill one node of leaves, and are halved so that the leaves are full.
    TWIG = LANES * LANES,
    // Halving takes at most ten more levels to finish any run.
    AREA_DEPTH = 14,
    LONG_RUN = 1 << 14
};

typedef struct builder {
    const wbr_context *context;
    const float_box *boxes;
    uint32_t dimensions;
    tree_split split;
    block_pool *nodes;
    wbr_error *error;
} builder;

typedef struct run {
    box_ref *refs;
    size_t count;
} run;

// The most boxes that a child of a full tree over `count` boxes holds.
static size_t child_capacity(size_t count)
{
    size_t capacity = LANES;
    while (capacity * LANES < count) capacity *= LANES;
    return capacity;
}

// Halves a run at a multiple of `unit`, and gives the size of the first part.
static size_t halve(run whole, size_t unit)
{
    size_t first = (whole.count + unit - 1) / unit / 2 * unit;
    wbr_partition_widest(whole.refs, whole.count, first);
    return first;
}

// Cuts the longest run again and again, until there is one for each child.
static uint32_t divide(const builder *builder, run whole, int depth, run runs[LANES])
{
    bool by_area = builder->split == SPLIT_BY_AREA && whole.count > TWIG && depth < AREA_DEPTH;
    size_t unit = by_area ? TWIG : child_capacity(whole.count);
    runs[0] = whole;
    uint32_t count = 1;
    for (; count < LANES; count++) {
        run *longest = runs;
        for (uint32_t i = 1; i < count; i++)
            if (runs[i].count > longest->count) longest = &runs[i];
        if (longest->count <= unit) break;

        size_t first = by_area ? wbr_partition_by_area(longest->refs, longest->count,
                                                       builder->boxes, builder->dimensions)
                               : 0;
        if (first == 0) first = halve(*longest, unit);
        runs[count] = (run){longest->refs + first, longest->count - first};
        longest->count = first;
    }
    return count;
}

static void fill_leaf(const builder *builder, run boxes, box_block *leaf)
{
    leaf->leaf = true;
    for (size_t i = 0; i < boxes.count; i++)
        block_append(leaf, &builder->boxes[boxes.refs[i].id], boxes.refs[i].id);
}

static wbr_status fill_node(const builder *builder, run whole, int depth, uint32_t node)
{
    if (whole.count > LONG_RUN) TRY(wbr_check_cancelled(builder->context, builder->error));
    run runs[LANES];
    uint32_t count = divide(builder, whole, depth, runs);
    for (uint32_t lane = 0; lane < count; lane++) {
        uint32_t child;
        TRY(wbr_blocks_take(builder->context, builder->nodes, &child, builder->error));
        if (runs[lane].count <= LANES)
            fill_leaf(builder, runs[lane], &builder->nodes->data[child]);
        else
            TRY(fill_node(builder, runs[lane], depth + 1, child));

        box_block *block = &builder->nodes->data[child];
        block->link = node * LANES + lane;
        float_box bounds = block_bounds(block);
        block_append(&builder->nodes->data[node], &bounds, child_id(block, child));
    }
    return WBR_OK;
}

wbr_status wbr_wide_tree_build(const wbr_context *context, const float_box *boxes, size_t count,
                               uint32_t dimensions, tree_split split, ref_array *refs,
                               block_pool *nodes, wbr_error *error)
{
    blocks_clear(nodes);
    TRY(wbr_list_refs(context, boxes, count, refs, error));
    // Enough for most trees, so that the pool seldom moves.
    size_t expected = refs->count / (split == SPLIT_BY_AREA ? 5 : 6) + 2;
    TRY(wbr_blocks_reserve(context, nodes, expected, error));
    uint32_t root;
    TRY(wbr_blocks_take(context, nodes, &root, error));
    if (refs->count == 0) return WBR_OK;
    builder builder = {context, boxes, dimensions, split, nodes, error};
    return fill_node(&builder, (run){refs->data, refs->count}, 0, root);
}
