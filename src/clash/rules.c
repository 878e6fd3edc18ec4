#include "clash/rules.h"

#include "base/options.h"

static wbr_status check_length(double value, const char *name, wbr_error *error)
{
    if (value >= 0 && isfinite(value)) return WBR_OK;
    return FAIL(error, WBR_ERROR_ARGUMENT, "the %s must be a length of 0 or more", name);
}

static wbr_status read_rule(rulebook *book, const wbr_clash_rule *theirs, wbr_clash_rule *rule,
                            wbr_error *error)
{
    if (!theirs) return FAIL(error, WBR_ERROR_ARGUMENT, "it is NULL");
    *rule = wbr_clash_rule_default();
    TRY(wbr_read_options(rule, sizeof *rule, theirs, error));
    if (rule->tolerance < 0) rule->tolerance = book->options.tolerance;
    if (rule->clearance < 0) rule->clearance = book->options.clearance;
    TRY(check_length(rule->tolerance, "tolerance", error));
    TRY(check_length(rule->clearance, "clearance", error));
    if (!rule->ignore) book->reach = max2(book->reach, rule->clearance);
    return WBR_OK;
}

wbr_status wbr_rulebook_read(const wbr_model *model, const wbr_clash_options *options,
                             arena *memory, rulebook *book, wbr_error *error)
{
    *book = (rulebook){model, wbr_model_item_count(model), wbr_clash_options_default(), NULL, 0};
    wbr_clash_options *own = &book->options;
    TRY(wbr_read_options(own, sizeof *own, options, error));
    TRY(check_length(own->tolerance, "tolerance", error));
    TRY(check_length(own->clearance, "clearance", error));
    if (own->matching != WBR_MATCH_FIRST && own->matching != WBR_MATCH_EACH)
        return FAIL(error, WBR_ERROR_ARGUMENT, "%d is no way of matching rules",
                    (int)own->matching);
    if (own->rule_count && !own->rules)
        return FAIL(error, WBR_ERROR_ARGUMENT, "the rules are NULL");
    if ((own->shard_of || own->shard_count) && (own->shard < 1 || own->shard > own->shard_count))
        return FAIL(error, WBR_ERROR_ARGUMENT, "there is no shard %u of %u; they count from 1",
                    own->shard, own->shard_count);
    book->reach = max2(own->clearance, SAME_SOLID);

    book->rules = ARENA_NEW(memory, wbr_clash_rule, own->rule_count);
    if (!book->rules) return OUT_OF_MEMORY(error);
    for (size_t i = 0; i < own->rule_count; i++) {
        wbr_status status = read_rule(book, own->rules[i], &book->rules[i], error);
        if (status != WBR_OK) {
            wbr_error_prefix(error, "rule %zu", i + 1);
            return status;
        }
    }
    return WBR_OK;
}

static bool has(const bool *side, uint32_t item)
{
    return !side || side[item];
}

bool wbr_rulebook_takes(const rulebook *book, uint32_t item)
{
    return wbr_model_item(book->model, item)->kind == WBR_ITEM_SOLID &&
           (has(book->options.a, item) || has(book->options.b, item));
}

wbr_bounds *wbr_rulebook_boxes(const rulebook *book, arena *memory)
{
    wbr_bounds *boxes = ARENA_NEW(memory, wbr_bounds, book->item_count);
    for (uint32_t i = 0; boxes && i < book->item_count; i++)
        boxes[i] =
            wbr_rulebook_takes(book, i) ? wbr_model_item_bounds(book->model, i) : bounds_empty();
    return boxes;
}

// The nodes of a scene graph have no class, and are no assemblies: one may hold a whole building.
static uint32_t assembly_above(const wbr_model *model, uint32_t item)
{
    uint32_t parent = wbr_model_item(model, item)->parent;
    return parent != WBR_NONE && *wbr_model_item(model, parent)->class_name ? parent : WBR_NONE;
}

static uint32_t whole_of(const wbr_model *model, uint32_t item)
{
    for (uint32_t above; (above = assembly_above(model, item)) != WBR_NONE;) item = above;
    return item;
}

// Either may be a part: a window's sash, or a layer of the wall.
static bool is_set_in(const wbr_model *model, uint32_t guest, uint32_t host)
{
    for (; guest != WBR_NONE; guest = assembly_above(model, guest))
        for (uint32_t at = host; at != WBR_NONE; at = assembly_above(model, at))
            if (wbr_model_item(model, guest)->host == at) return true;
    return false;
}

static bool is_joined_to(const wbr_model *model, uint32_t from, uint32_t to)
{
    const wbr_item *item = wbr_model_item(model, from);
    for (size_t i = 0; i < item->connected_count; i++)
        if (item->connected[i] == to) return true;
    return false;
}

static uint32_t excuse_for(const rulebook *book, uint32_t a, uint32_t b)
{
    const wbr_model *model = book->model;
    uint32_t allowed = book->options.excuses;
    if (allowed & WBR_EXCUSE_HOSTED && (is_set_in(model, a, b) || is_set_in(model, b, a)))
        return WBR_EXCUSE_HOSTED;
    if (allowed & WBR_EXCUSE_CONNECTED && (is_joined_to(model, a, b) || is_joined_to(model, b, a)))
        return WBR_EXCUSE_CONNECTED;
    if (allowed & WBR_EXCUSE_ASSEMBLY && whole_of(model, a) == whole_of(model, b))
        return WBR_EXCUSE_ASSEMBLY;
    return 0;
}

static void apply(const wbr_clash_rule *rule, bool is_first, ruling *made)
{
    made->fate = rule->ignore ? PAIR_IGNORED : PAIR_TESTED;
    if (is_first || rule->tolerance < made->test.tolerance) {
        made->test.tolerance = rule->tolerance;
        made->hard_rule = rule->name;
    }
    if (is_first || rule->clearance > made->test.clearance) {
        made->test.clearance = rule->clearance;
        made->clearance_rule = rule->name;
    }
}

ruling wbr_rulebook_rule(const rulebook *book, uint32_t first, uint32_t second)
{
    const wbr_clash_options *options = &book->options;
    bool as_given = has(options->a, first) && has(options->b, second);
    bool reversed = has(options->a, second) && has(options->b, first);
    ruling made = {.test = {options->tolerance, options->clearance, false}, .reversed = !as_given};
    if (!as_given && !reversed) return made;
    if (options->matching == WBR_MATCH_FIRST) made.fate = PAIR_TESTED;

    bool is_first = true;
    for (const wbr_clash_rule *rule = book->rules; rule < book->rules + options->rule_count;
         rule++) {
        bool forward = has(rule->a, first) && has(rule->b, second);
        if (!forward && !(has(rule->a, second) && has(rule->b, first))) continue;
        if (is_first && as_given && reversed) made.reversed = !forward;
        apply(rule, is_first, &made);
        is_first = false;
        if (options->matching == WBR_MATCH_FIRST || rule->ignore) break;
    }
    if (made.fate == PAIR_TESTED) made.excuse = excuse_for(book, first, second);
    made.test.excused = made.excuse != 0;
    return made;
}
