#include "clash/result.h"

#include "base/options.h"
#include "geom/vec.h"

#include <stdlib.h>

// Makes `*text` the result's own.
static wbr_status own_text(wbr_clashes *all, const char **text, wbr_error *error)
{
    *text = *text && **text ? wbr_arena_text(&all->memory, *text, strlen(*text)) : "";
    return *text ? WBR_OK : OUT_OF_MEMORY(error);
}

static wbr_status own_element(wbr_clashes *all, const wbr_clash_element **element, wbr_error *error)
{
    if (!*element) return FAIL(error, WBR_ERROR_ARGUMENT, "an element is NULL");
    wbr_clash_element *copy = ARENA_NEW(&all->memory, wbr_clash_element, 1);
    if (!copy) return OUT_OF_MEMORY(error);
    *copy = wbr_clash_element_default();
    TRY(wbr_read_options(copy, sizeof *copy, *element, error));
    const char **texts[] = {&copy->id, &copy->name, &copy->class_name, &copy->storey, &copy->file};
    for (size_t i = 0; i < COUNT_OF(texts); i++) TRY(own_text(all, texts[i], error));
    *element = copy;
    return WBR_OK;
}

wbr_status wbr_clashes_begin(wbr_context *context, const wbr_clash_run *run, wbr_clashes **made,
                             wbr_error *error)
{
    wbr_clashes *all = *made = NEW(context, wbr_clashes, 1);
    if (!all) return OUT_OF_MEMORY(error);
    *all = (wbr_clashes){.context = context, {.context = context}, wbr_clash_run_default()};
    TRY(wbr_read_options(&all->run, sizeof all->run, run, error));
    if (all->run.shard > all->run.shard_count || (all->run.shard_count && !all->run.shard))
        return FAIL(error, WBR_ERROR_ARGUMENT, "there is no shard %u of %u", all->run.shard,
                    all->run.shard_count);
    return own_text(all, &all->run.fingerprint, error);
}

// To the decimals that reports keep, so that a result that is saved and read is the same result.
static double rounded(double length)
{
    return fabs(length) < 1e10 ? round(length * 1e4) / 1e4 + 0.0 : length;
}

wbr_status wbr_clashes_add(wbr_clashes *all, const wbr_clash *clash, wbr_error *error)
{
    wbr_clash copy = wbr_clash_default();
    TRY(wbr_read_options(&copy, sizeof copy, clash, error));
    if (!copy.id || !*copy.id) return FAIL(error, WBR_ERROR_ARGUMENT, "a clash has no id");
    if (!wbr_clash_kind_name(copy.kind) || !wbr_clash_status_name(copy.status) ||
        !v3_is_finite(copy.at) || !isfinite(copy.depth) || !isfinite(copy.distance))
        return FAIL(error, WBR_ERROR_ARGUMENT, "clash %s has an impossible kind, status or number",
                    copy.id);
    TRY(own_text(all, &copy.id, error));
    TRY(own_text(all, &copy.rule, error));
    TRY(own_text(all, &copy.comment, error));
    TRY(own_element(all, &copy.a, error));
    TRY(own_element(all, &copy.b, error));
    copy.group = WBR_NONE;
    copy.depth = rounded(copy.depth);
    copy.distance = rounded(copy.distance);
    copy.at = (vec3){rounded(copy.at.x), rounded(copy.at.y), rounded(copy.at.z)};
    clash_array *list = copy.status == WBR_CLASH_RESOLVED ? &all->resolved : &all->current;
    return ARRAY_PUSH(all->context, *list, copy, error);
}

wbr_status wbr_clashes_add_skip(wbr_clashes *all, const wbr_clash_skip *skip, wbr_error *error)
{
    wbr_clash_skip copy = wbr_clash_skip_default();
    TRY(wbr_read_options(&copy, sizeof copy, skip, error));
    TRY(own_text(all, &copy.reason, error));
    TRY(own_element(all, &copy.element, error));
    return ARRAY_PUSH(all->context, all->skips, copy, error);
}

wbr_status wbr_clashes_add_from(wbr_clashes *all, const wbr_clashes *other, bool clashes,
                                wbr_error *error)
{
    for (size_t i = 0; i < other->skips.count; i++)
        TRY(wbr_clashes_add_skip(all, &other->skips.data[i], error));
    for (size_t i = 0; clashes && i < other->current.count; i++)
        TRY(wbr_clashes_add(all, &other->current.data[i], error));
    for (size_t i = 0; clashes && i < other->resolved.count; i++)
        TRY(wbr_clashes_add(all, &other->resolved.data[i], error));
    return WBR_OK;
}

static int by_id(const void *a, const void *b)
{
    return strcmp(((const wbr_clash *)a)->id, ((const wbr_clash *)b)->id);
}

static wbr_status sort_by_id(clash_array *list, wbr_error *error)
{
    if (list->count) qsort(list->data, list->count, sizeof *list->data, by_id);
    for (size_t i = 1; i < list->count; i++)
        if (by_id(&list->data[i - 1], &list->data[i]) == 0)
            return FAIL(error, WBR_ERROR_ARGUMENT, "two clashes have the id %s", list->data[i].id);
    return WBR_OK;
}

static int by_element(const void *first, const void *second)
{
    const wbr_clash_skip *a = first, *b = second;
    int order = strcmp(a->element->id, b->element->id);
    if (!order) order = strcmp(a->element->file, b->element->file);
    if (!order) order = strcmp(a->element->name, b->element->name);
    if (!order) order = strcmp(a->element->class_name, b->element->class_name);
    if (!order) order = strcmp(a->element->storey, b->element->storey);
    return order ? order : strcmp(a->reason, b->reason);
}

// Several shards may tell of one element.
static void sort_skips(wbr_clashes *all)
{
    if (!all->skips.count) return;
    wbr_clash_skip *skips = all->skips.data;
    qsort(skips, all->skips.count, sizeof *skips, by_element);
    size_t last = 0;
    for (size_t i = 1; i < all->skips.count; i++) {
        if (by_element(&skips[last], &skips[i]) == 0)
            skips[last].matters |= skips[i].matters;
        else
            skips[++last] = skips[i];
    }
    all->skips.count = last + 1;
}

wbr_status wbr_clashes_finish(wbr_clashes *all, wbr_status status, wbr_clashes **finished,
                              wbr_error *error)
{
    if (status == WBR_OK) status = sort_by_id(&all->current, error);
    if (status == WBR_OK) status = sort_by_id(&all->resolved, error);
    if (status == WBR_OK) status = wbr_clashes_make_groups(all, error);
    if (status != WBR_OK) {
        wbr_clashes_destroy(all);
        return status;
    }
    sort_skips(all);
    *finished = all;
    return WBR_OK;
}

wbr_status wbr_clashes_create(wbr_context *context, const wbr_clash_run *run,
                              const wbr_clash *const *list, size_t count,
                              const wbr_clash_skip *const *skips, size_t skip_count,
                              wbr_clashes **clashes, wbr_error *error)
{
    CLEAR_OUTPUT(clashes);
    REQUIRE_ARRAY(list, count);
    REQUIRE_ARRAY(skips, skip_count);
    wbr_clashes *all;
    wbr_status status = wbr_clashes_begin(context, run, &all, error);
    for (size_t i = 0; i < count && status == WBR_OK; i++)
        status = wbr_clashes_add(all, list[i], error);
    for (size_t i = 0; i < skip_count && status == WBR_OK; i++)
        status = wbr_clashes_add_skip(all, skips[i], error);
    return wbr_clashes_finish(all, status, clashes, error);
}

void wbr_clashes_destroy(wbr_clashes *clashes)
{
    if (!clashes) return;
    ARRAY_FREE(clashes->context, clashes->current);
    ARRAY_FREE(clashes->context, clashes->resolved);
    ARRAY_FREE(clashes->context, clashes->skips);
    ARRAY_FREE(clashes->context, clashes->groups);
    wbr_arena_free(&clashes->memory);
    wbr_free(clashes->context, clashes);
}

wbr_context *wbr_clashes_context(const wbr_clashes *clashes)
{
    return clashes ? clashes->context : NULL;
}

const wbr_clash_run *wbr_clashes_run(const wbr_clashes *clashes)
{
    return &clashes->run;
}

wbr_clash_verdict wbr_clashes_verdict(const wbr_clashes *clashes)
{
    if (!clashes) return WBR_CLASHES_UNDECIDED;
    for (size_t i = 0; i < clashes->current.count; i++)
        if (!(clashes->current.data[i].flags & WBR_CLASH_UNCHECKED)) return WBR_CLASHES_FOUND;
    for (size_t i = 0; i < clashes->skips.count && !clashes->run.accept_skipped; i++)
        if (clashes->skips.data[i].matters) return WBR_CLASHES_UNDECIDED;
    return WBR_CLASHES_NONE;
}

size_t wbr_clashes_count(const wbr_clashes *clashes)
{
    return clashes ? clashes->current.count : 0;
}

size_t wbr_clashes_resolved_count(const wbr_clashes *clashes)
{
    return clashes ? clashes->resolved.count : 0;
}

size_t wbr_clashes_group_count(const wbr_clashes *clashes)
{
    return clashes ? clashes->groups.count : 0;
}

size_t wbr_clashes_skip_count(const wbr_clashes *clashes)
{
    return clashes ? clashes->skips.count : 0;
}

const wbr_clash *wbr_clashes_at(const wbr_clashes *clashes, size_t index)
{
    return clashes && index < clashes->current.count ? &clashes->current.data[index] : NULL;
}

const wbr_clash *wbr_clashes_resolved(const wbr_clashes *clashes, size_t index)
{
    return clashes && index < clashes->resolved.count ? &clashes->resolved.data[index] : NULL;
}

const wbr_clash_group *wbr_clashes_group(const wbr_clashes *clashes, size_t index)
{
    return clashes && index < clashes->groups.count ? &clashes->groups.data[index] : NULL;
}

const wbr_clash_skip *wbr_clashes_skip(const wbr_clashes *clashes, size_t index)
{
    return clashes && index < clashes->skips.count ? &clashes->skips.data[index] : NULL;
}

const char *wbr_clash_kind_name(wbr_clash_kind kind)
{
    static const char *const names[] = {"hard", "duplicate", "clearance"};
    return (size_t)kind < COUNT_OF(names) ? names[kind] : NULL;
}

const char *wbr_clash_status_name(wbr_clash_status status)
{
    static const char *const names[] = {"new", "active", "reviewed", "approved", "resolved"};
    return (size_t)status < COUNT_OF(names) ? names[status] : NULL;
}

const char *wbr_clash_verdict_name(wbr_clash_verdict verdict)
{
    static const char *const names[] = {"clear", "clashes", "undecided"};
    return (size_t)verdict < COUNT_OF(names) ? names[verdict] : NULL;
}
