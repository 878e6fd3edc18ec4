#include "route/explain/unread.h"

typedef struct unread {
    bool stand_ins, anywhere;    // some are only boxes, and some have not even that
    bool floors, floor_anywhere; // some might carry the load, and one of those has no box
} unread;

static bool may_carry(const question *question, const wbr_item *item)
{
    static const char *const classes[] = {
        "IfcSlab", "IfcCovering",         "IfcRamp", "IfcRampFlight", "IfcPavement",
        "IfcSite", "IfcGeographicElement"};
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        if (wbr_item_is_a(item, classes[i])) return true;
    bool stair = wbr_item_is_a(item, "IfcStair") || wbr_item_is_a(item, "IfcStairFlight");
    return stair ? question->rules.step >= LOWEST_STAIR : !*item->class_name;
}

static unread find_unread(const question *question)
{
    unread found = {0};
    for (size_t i = 0; i < question->unread.count; i++) {
        const wbr_item *item =
            wbr_model_item(wbr_site_model(question->given), question->unread.data[i]);
        found.stand_ins |= item->part_count > 0;
        found.anywhere |= item->part_count == 0;
        found.floors |= may_carry(question, item);
        found.floor_anywhere |= item->part_count == 0 && may_carry(question, item);
    }
    return found;
}

static bool may_join(attempt *attempt, const region *from, const region *to)
{
    walk walk;
    waypoint closest;
    wbr_walk_init(&walk, &attempt->cells, NULL, from, attempt->resolution);
    wbr_walk_set_goal(&walk, to);
    bool joins = wbr_search(&walk, attempt->most_cells, &closest).verdict != WBR_BLOCKED;
    wbr_walk_free(&walk);
    return joins;
}

// A box is no ramp, but what it stands for may be.
static bool comes_to_unread_floor(attempt *attempt, const region *from)
{
    question *question = attempt->question;
    const wbr_model *model = wbr_site_model(question->given);
    double around = 2 * (attempt->body.plan.outer + question->rules.margin) + question->rules.gap +
                    PATCH_SURROUND;
    for (size_t i = 0; i < question->unread.count; i++) {
        uint32_t item = question->unread.data[i];
        if (!may_carry(question, wbr_model_item(model, item))) continue;
        region near;
        wbr_region_round_box(&question->scenery, wbr_model_item_bounds(model, item), around, &near);
        if (may_join(attempt, from, &near)) return true;
    }
    return false;
}

// Whether the load could get through if the stand-ins were something else.
static bool may_pass_stand_ins(attempt *blocked)
{
    space_rules rules = blocked->space.rules;
    rules.passable |= PART_STAND_IN;
    attempt hopeful;
    wbr_attempt_init(&hopeful, blocked->question, &blocked->body, rules);
    const region *start = &blocked->question->regions[blocked->leg];
    const region *goal = blocked->walk.ends[END_GOAL];
    bool passes = wbr_attempt_visit(&hopeful, blocked->leg, goal).verdict != WBR_BLOCKED ||
                  (comes_to_unread_floor(&hopeful, goal) && comes_to_unread_floor(&hopeful, start));
    wbr_attempt_free(&hopeful);
    return passes;
}

outcome wbr_allow_for_unread(attempt *attempt, outcome found, bool on_read_floors)
{
    unread unread = find_unread(attempt->question);
    bool unsure = false;
    if (found.verdict == WBR_FITS)
        unsure = unread.anywhere || (unread.stand_ins && !on_read_floors);
    if (found.verdict == WBR_BLOCKED)
        unsure = unread.floor_anywhere || (unread.stand_ins && may_pass_stand_ins(attempt));
    return unsure ? (outcome){WBR_UNDECIDED, WBR_DOUBT_SKIPPED} : found;
}

bool wbr_blocks_for_certain(const question *question, const finding_array *blockers)
{
    bool floors = find_unread(question).floors;
    for (size_t i = 0; i < blockers->count; i++) {
        const wbr_item *item =
            wbr_model_item(wbr_site_model(question->given), blockers->data[i].item);
        bool of_floor = blockers->data[i].cause == WBR_CAUSE_NO_FLOOR || may_carry(question, item);
        if ((!*item->skipped || question->options.accept_skipped) && !(floors && of_floor))
            return true;
    }
    return false;
}
