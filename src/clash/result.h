// A result, and the steps of making one: begin, add, finish.
#ifndef WBR_CLASH_RESULT_H
#define WBR_CLASH_RESULT_H

#include "base/arena.h"
#include "base/array.h"

#include <wideberth/clash.h>

typedef ARRAY(wbr_clash) clash_array;

struct wbr_clashes {
    wbr_context *context;
    arena memory; // all text, and the elements
    wbr_clash_run run;
    clash_array current, resolved;
    ARRAY(wbr_clash_skip) skips;
    ARRAY(wbr_clash_group) groups;
    wbr_clash_grouping grouping;
    double radius;
};

wbr_status wbr_clashes_begin(wbr_context *context, const wbr_clash_run *run, wbr_clashes **made,
                             wbr_error *error);

// These copy all that the record points to.
wbr_status wbr_clashes_add(wbr_clashes *all, const wbr_clash *clash, wbr_error *error);
wbr_status wbr_clashes_add_skip(wbr_clashes *all, const wbr_clash_skip *skip, wbr_error *error);

// Adds the skips of another result, and if `clashes` its clashes too.
wbr_status wbr_clashes_add_from(wbr_clashes *all, const wbr_clashes *other, bool clashes,
                                wbr_error *error);

// If `status` is WBR_OK, puts the records in an order that does not depend on how they came, groups
// them and hands the result over. On any failure it destroys the result, which may be NULL.
wbr_status wbr_clashes_finish(wbr_clashes *all, wbr_status status, wbr_clashes **finished,
                              wbr_error *error);

// Fills `groups`, and reorders `current`, which comes sorted by id.
wbr_status wbr_clashes_make_groups(wbr_clashes *all, wbr_error *error);

#endif
