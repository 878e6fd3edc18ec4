// Reading a saved result. Members that are not known are passed over, and those that are absent
// take their defaults, so that files stay readable as the format grows.
#include "base/arena.h"
#include "base/array.h"
#include "import/text/scan.h"
#include "import/text/text_file.h"

#include <wideberth/clash_files.h>

typedef struct saved {
    arena memory;
    ARRAY(const wbr_clash *) clashes;
    ARRAY(const wbr_clash_skip *) skips;
    wbr_error *error;
} saved;

// NULL also for null.
static const json_t *member(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

static wbr_status wrong(const saved *s, const char *key, const char *wanted)
{
    return FAIL(s->error, WBR_ERROR_FORMAT, "\"%s\" must be %s", key, wanted);
}

static wbr_status get_text(const saved *s, const json_t *object, const char *key, const char **text)
{
    const json_t *value = member(object, key);
    *text = value ? json_string_value(value) : "";
    return *text ? WBR_OK : wrong(s, key, "text");
}

static wbr_status get_number(const saved *s, const json_t *object, const char *key, double *number)
{
    const json_t *value = member(object, key);
    *number = json_number_value(value);
    return !value || json_is_number(value) ? WBR_OK : wrong(s, key, "a number");
}

static wbr_status get_count(const saved *s, const json_t *object, const char *key, uint64_t *count)
{
    double number;
    TRY(get_number(s, object, key, &number));
    if (number < 0 || number > 0x1p53 || number != floor(number)) return wrong(s, key, "a count");
    *count = (uint64_t)number;
    return WBR_OK;
}

static wbr_status get_switch(const saved *s, const json_t *object, const char *key, bool *on)
{
    const json_t *value = member(object, key);
    *on = json_is_true(value);
    return !value || json_is_boolean(value) ? WBR_OK : wrong(s, key, "true or false");
}

static wbr_status read_element(saved *s, const json_t *object, const wbr_clash_element **made)
{
    wbr_clash_element *element = ARENA_NEW(&s->memory, wbr_clash_element, 1);
    if (!element) return OUT_OF_MEMORY(s->error);
    *element = wbr_clash_element_default();
    *made = element;
    if (!json_is_object(object)) return FAIL(s->error, WBR_ERROR_FORMAT, "an element is missing");
    TRY(get_text(s, object, "id", &element->id));
    TRY(get_text(s, object, "name", &element->name));
    TRY(get_text(s, object, "class", &element->class_name));
    TRY(get_text(s, object, "storey", &element->storey));
    return get_text(s, object, "file", &element->file);
}

static bool is_word(const char *text, const char *word)
{
    scanner scan = {text, 1};
    return span_is(wbr_scan_rest(&scan), word);
}

static wbr_status read_words(const saved *s, const json_t *object, wbr_clash *clash)
{
    const char *kind, *status, *name;
    TRY(get_text(s, object, "kind", &kind));
    TRY(get_text(s, object, "status", &status));
    while ((name = wbr_clash_kind_name(clash->kind)) && !is_word(kind, name)) clash->kind++;
    if (!name)
        return FAIL(s->error, WBR_ERROR_FORMAT,
                    "the kind \"%s\" is not hard, duplicate or clearance", kind);
    while (*status && (name = wbr_clash_status_name(clash->status)) && !is_word(status, name))
        clash->status++;
    if (name) return WBR_OK;
    return FAIL(s->error, WBR_ERROR_FORMAT,
                "the status \"%s\" is not new, active, reviewed, approved or resolved", status);
}

static wbr_status read_measures(const saved *s, const json_t *object, wbr_clash *clash)
{
    static const char *const flags[] = {"estimate", "crossing", "unchecked"}; // bit by bit
    for (unsigned i = 0; i < COUNT_OF(flags); i++) {
        bool on;
        TRY(get_switch(s, object, flags[i], &on));
        clash->flags |= (uint32_t)on << i;
    }
    json_t *at = json_object_get(object, "at");
    if (at && json_unpack(at, "[FFF!]", &clash->at.x, &clash->at.y, &clash->at.z) != 0)
        return wrong(s, "at", "three numbers");
    TRY(get_number(s, object, "depth", &clash->depth));
    return get_number(s, object, "distance", &clash->distance);
}

static wbr_status read_clash(saved *s, const json_t *object, bool resolved)
{
    wbr_clash *clash = ARENA_NEW(&s->memory, wbr_clash, 1);
    if (!clash) return OUT_OF_MEMORY(s->error);
    *clash = wbr_clash_default();
    TRY(get_text(s, object, "id", &clash->id));
    if (!*clash->id) return FAIL(s->error, WBR_ERROR_FORMAT, "it has no \"id\"");
    TRY(get_text(s, object, "rule", &clash->rule));
    TRY(get_text(s, object, "comment", &clash->comment));
    TRY(read_words(s, object, clash));
    TRY(read_measures(s, object, clash));
    TRY(read_element(s, member(object, "a"), &clash->a));
    TRY(read_element(s, member(object, "b"), &clash->b));
    if (resolved) clash->status = WBR_CLASH_RESOLVED;
    return ARRAY_PUSH(s->memory.context, s->clashes, clash, s->error);
}

static wbr_status read_skip(saved *s, const json_t *object)
{
    wbr_clash_skip *skip = ARENA_NEW(&s->memory, wbr_clash_skip, 1);
    if (!skip) return OUT_OF_MEMORY(s->error);
    *skip = wbr_clash_skip_default();
    TRY(read_element(s, object, &skip->element));
    TRY(get_text(s, object, "reason", &skip->reason));
    TRY(get_switch(s, object, "matters", &skip->matters));
    return ARRAY_PUSH(s->memory.context, s->skips, skip, s->error);
}

static wbr_status read_lists(saved *s, const json_t *root)
{
    static const char *const keys[] = {"clashes", "resolved", "skipped"};
    for (size_t k = 0; k < COUNT_OF(keys); k++) {
        const json_t *list = member(root, keys[k]);
        if (list && !json_is_array(list)) return wrong(s, keys[k], "a list");
        for (size_t i = 0; i < json_array_size(list); i++) {
            const json_t *entry = json_array_get(list, i);
            wbr_status status = k == 2 ? read_skip(s, entry) : read_clash(s, entry, k == 1);
            if (status == WBR_OK) continue;
            wbr_error_prefix(s->error, "entry %zu of \"%s\"", i + 1, keys[k]);
            return status;
        }
    }
    return WBR_OK;
}

static wbr_status read_run(const saved *s, const json_t *root, wbr_clash_run *run)
{
    const json_t *options = member(root, "options"), *excused = member(root, "excused"),
                 *shard = member(root, "shard");
    TRY(get_number(s, options, "tolerance", &run->tolerance));
    TRY(get_number(s, options, "clearance", &run->clearance));
    TRY(get_switch(s, options, "accept_skipped", &run->accept_skipped));
    TRY(get_count(s, root, "elements", &run->elements));
    TRY(get_count(s, root, "ignored", &run->ignored));
    TRY(get_count(s, excused, "assembly", &run->excused_assembly));
    TRY(get_count(s, excused, "hosted", &run->excused_hosted));
    TRY(get_count(s, excused, "connected", &run->excused_connected));
    uint64_t index, count;
    TRY(get_count(s, shard, "index", &index));
    TRY(get_count(s, shard, "count", &count));
    if (index > count || count > UINT32_MAX) return wrong(s, "shard", "an index up to a count");
    run->shard = (uint32_t)index;
    run->shard_count = (uint32_t)count;
    return get_text(s, shard, "fingerprint", &run->fingerprint);
}

static wbr_status read_root(saved *s, wbr_context *context, const json_t *root,
                            wbr_clashes **clashes)
{
    const char *what = "the JSON result of a clash run";
    TRY(wbr_check_saved_format(root, what, s->error));
    if (!member(root, "clashes")) return FAIL(s->error, WBR_ERROR_FORMAT, "it is not %s", what);
    wbr_clash_run run = wbr_clash_run_default();
    TRY(read_run(s, root, &run));
    TRY(read_lists(s, root));
    return wbr_clashes_create(context, &run, s->clashes.data, s->clashes.count, s->skips.data,
                              s->skips.count, clashes, s->error);
}

wbr_status wbr_clashes_read(wbr_context *context, const char *path, wbr_clashes **clashes,
                            wbr_error *error)
{
    CLEAR_OUTPUT(clashes);
    REQUIRE(path);
    wbr_buffer text;
    TRY(wbr_read_saved_text(context, path, &text, error));
    json_t *root;
    wbr_status status =
        wbr_parse_json(text.data, text.length, JSON_REJECT_DUPLICATES, &root, error);
    wbr_buffer_free(&text);

    saved s = {.memory = {.context = context}, .error = error};
    if (status == WBR_OK) status = read_root(&s, context, root, clashes);
    if (status != WBR_OK) wbr_error_prefix(error, "%s", path);
    json_decref(root);
    ARRAY_FREE(context, s.clashes);
    ARRAY_FREE(context, s.skips);
    wbr_arena_free(&s.memory);
    return status;
}
