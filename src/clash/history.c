// One result seen against the one before it.
#include "clash/result.h"

#include "base/map.h"
#include "clash/keys.h"

typedef struct comparison {
    const wbr_clashes *current, *previous;
    index_map before;  // by id: its place among the previous clashes, and then the resolved ones
    index_map now;     // the ids of the current clashes
    index_map skipped; // the ids of the elements that were skipped now
} comparison;

static uint64_t key_of(const char *id)
{
    return wbr_key_add_text(0, id);
}

static const wbr_clash *earlier(const wbr_clashes *previous, size_t index)
{
    size_t count = previous->current.count;
    return index < count ? &previous->current.data[index]
                         : wbr_clashes_resolved(previous, index - count);
}

static wbr_status index_ids(comparison *c, wbr_error *error)
{
    const wbr_context *context = c->current->context;
    for (size_t i = c->previous->current.count + c->previous->resolved.count; i-- > 0;)
        TRY(wbr_map_put(context, &c->before, key_of(earlier(c->previous, i)->id), (uint32_t)i,
                        error));
    for (size_t i = 0; i < c->current->current.count; i++)
        TRY(wbr_map_put(context, &c->now, key_of(c->current->current.data[i].id), 0, error));
    for (size_t i = 0; i < c->current->skips.count; i++) {
        const wbr_clash_skip *skip = &c->current->skips.data[i];
        if (skip->matters)
            TRY(wbr_map_put(context, &c->skipped, key_of(skip->element->id), 0, error));
    }
    return WBR_OK;
}

static wbr_clash_status next_status(wbr_clash_status last)
{
    if (last == WBR_CLASH_RESOLVED) return WBR_CLASH_NEW;
    return last == WBR_CLASH_NEW ? WBR_CLASH_ACTIVE : last;
}

static wbr_status add_current(const comparison *c, wbr_clashes *all, wbr_error *error)
{
    for (size_t i = 0; i < c->current->current.count; i++) {
        wbr_clash clash = c->current->current.data[i];
        uint32_t index = map_get(&c->before, key_of(clash.id));
        const wbr_clash *last = index == WBR_NONE ? NULL : earlier(c->previous, index);
        clash.status = last ? next_status(last->status) : WBR_CLASH_NEW;
        if (last) clash.comment = last->comment;
        TRY(wbr_clashes_add(all, &clash, error));
    }
    return WBR_OK;
}

// A clash of an element that could not be read is not known to be gone.
static wbr_status add_gone(const comparison *c, wbr_clashes *all, wbr_error *error)
{
    for (size_t i = 0; i < c->previous->current.count; i++) {
        wbr_clash clash = c->previous->current.data[i];
        if (map_get(&c->now, key_of(clash.id)) != WBR_NONE) continue;
        bool unchecked = map_get(&c->skipped, key_of(clash.a->id)) != WBR_NONE ||
                         map_get(&c->skipped, key_of(clash.b->id)) != WBR_NONE;
        clash.status = unchecked ? next_status(clash.status) : WBR_CLASH_RESOLVED;
        clash.flags &= ~(uint32_t)WBR_CLASH_UNCHECKED;
        if (unchecked) clash.flags |= WBR_CLASH_UNCHECKED;
        wbr_clash_element a = *clash.a, b = *clash.b;
        a.item = b.item = WBR_NONE;
        clash.a = &a;
        clash.b = &b;
        TRY(wbr_clashes_add(all, &clash, error));
    }
    return WBR_OK;
}

static wbr_status compare(comparison *c, wbr_clashes *all, wbr_error *error)
{
    all->grouping = c->current->grouping;
    all->radius = c->current->radius;
    TRY(index_ids(c, error));
    TRY(wbr_clashes_add_from(all, c->current, false, error));
    TRY(add_current(c, all, error));
    return add_gone(c, all, error);
}

wbr_status wbr_clashes_compare(const wbr_clashes *current, const wbr_clashes *previous,
                               wbr_clashes **compared, wbr_error *error)
{
    CLEAR_OUTPUT(compared);
    REQUIRE(current);
    REQUIRE(previous);
    if (current->run.shard_count || previous->run.shard_count)
        return FAIL(error, WBR_ERROR_ARGUMENT,
                    "the %s result is one shard of a run; merge the shards before comparing",
                    current->run.shard_count ? "current" : "previous");
    comparison c = {.current = current, .previous = previous};
    wbr_clashes *all;
    wbr_status status = wbr_clashes_begin(current->context, &current->run, &all, error);
    if (status == WBR_OK) status = compare(&c, all, error);
    wbr_map_free(current->context, &c.before);
    wbr_map_free(current->context, &c.now);
    wbr_map_free(current->context, &c.skipped);
    return wbr_clashes_finish(all, status, compared, error);
}
