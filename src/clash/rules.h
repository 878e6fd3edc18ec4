// Which pairs are tested, and by what terms.
#ifndef WBR_CLASH_RULES_H
#define WBR_CLASH_RULES_H

#include "base/arena.h"
#include "clash/measure.h"

// The caller's options, checked and completed.
typedef struct rulebook {
    const wbr_model *model;
    size_t item_count;
    wbr_clash_options options;
    wbr_clash_rule *rules;
    double reach; // no two elements further apart can clash
} rulebook;

typedef enum pair_fate { PAIR_UNASKED, PAIR_IGNORED, PAIR_TESTED } pair_fate;

typedef struct ruling {
    pair_fate fate;
    pair_test test;
    uint32_t excuse; // a wbr_clash_excuse, or 0
    bool reversed;   // the second element is the one on side `a`
    const char *hard_rule, *clearance_rule;
} ruling;

// The rules are kept in `memory`.
wbr_status wbr_rulebook_read(const wbr_model *model, const wbr_clash_options *options,
                             arena *memory, rulebook *book, wbr_error *error);

// Whether the item is solid and on either side of the options.
bool wbr_rulebook_takes(const rulebook *book, uint32_t item);

ruling wbr_rulebook_rule(const rulebook *book, uint32_t first, uint32_t second);

// The box of each item that takes part; the rest are empty. NULL on failure.
wbr_bounds *wbr_rulebook_boxes(const rulebook *book, arena *memory);

#endif
