// What an index searches: a tree or grid over its boxes. Edits only note which boxes changed. The
// structure catches up when it is next asked, by moving those boxes or by building afresh.
#ifndef WBR_INDEX_STRUCTURE_H
#define WBR_INDEX_STRUCTURE_H

#include "index/blocks.h"
#include "index/partition.h"
#include "index/probe.h"

// The handles that were inserted, moved or removed. One may be there more than once.
typedef struct change_log {
    u32_array handles;
    bool all; // too many to list
} change_log;

// Each kind's own struct begins with this.
typedef struct structure {
    const struct structure_kind *kind;
    const wbr_context *context;
    wbr_isa isa;
    uint32_t dimensions;
    wbr_index_kind variant;
    const box_array *boxes; // by handle; empty where the handle is free
    block_pool blocks;      // its leaves hold every box once
    u32_array slots;        // by handle: where in `blocks`, or WBR_NONE
    ref_array refs;         // scratch
    size_t built;           // boxes at the last build
    size_t wear;            // boxes added or dropped since then
    size_t moves;           // changes since bounds were last tightened
    bool sound;             // false when only a build will do; a kind may clear it at any time
} structure;

// After a failure the structure need only be fit for `build` and `release`.
typedef struct structure_kind {
    size_t size;
    double endurance; // how much wear it takes before a build, for each box built
    // `blocks` and `slots` are clear.
    wbr_status (*build)(structure *base, wbr_error *error);
    wbr_status (*add)(structure *base, uint32_t handle, wbr_error *error);
    wbr_status (*drop)(structure *base, uint32_t handle, wbr_error *error);
    // Updates a box where it is, unless it belongs elsewhere now.
    bool (*stay)(structure *base, uint32_t handle);
    // Shrinks bounds that moves have stretched. May be NULL, as may `release`.
    void (*tighten)(structure *base);
    void (*search)(const structure *base, probe *probe);
    void (*release)(structure *base);
} structure_kind;

extern const structure_kind wbr_bvh_kind, wbr_cell_tree_kind, wbr_hash_grid_kind;

// `count` is the number of boxes that are not empty.
wbr_status wbr_structure_catch_up(structure *structure, const change_log *changes, size_t count,
                                  wbr_error *error);
void wbr_structure_destroy(structure *structure);

#endif
