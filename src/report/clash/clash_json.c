#include "report/clash/clash_list.h"
#include "report/json.h"

// Enough to give back any tolerance that is typed.
enum { OPTION_DECIMALS = 9 };

static json_t *element_json(const wbr_clash_element *element)
{
    return json_pack("{s:o, s:o, s:o, s:o, s:o}", "id", wbr_json_text(element->id), "name",
                     wbr_json_text(element->name), "class", wbr_json_text(element->class_name),
                     "storey", wbr_json_text(element->storey), "file",
                     wbr_json_text(element->file));
}

static json_t *length_json(double metres)
{
    return wbr_json_number(metres, CLASH_DECIMALS);
}

static json_t *clash_json(const wbr_clash *clash)
{
    json_t *object = json_pack(
        "{s:o, s:s, s:s, s:o, s:o, s:o}", "id", wbr_json_text(clash->id), "kind",
        wbr_clash_kind_name(clash->kind), "status", wbr_clash_status_name(clash->status), "comment",
        wbr_json_text(clash->comment), "a", element_json(clash->a), "b", element_json(clash->b));
    object = wbr_json_with(object, "depth", length_json(clash->depth));
    object = wbr_json_with(object, "distance", length_json(clash->distance));
    object = wbr_json_with(object, "at",
                           json_pack("[o, o, o]", length_json(clash->at.x),
                                     length_json(clash->at.y), length_json(clash->at.z)));
    object = wbr_json_with(object, "estimate", json_boolean(clash->flags & WBR_CLASH_ESTIMATE));
    object = wbr_json_with(object, "crossing", json_boolean(clash->flags & WBR_CLASH_CROSSING));
    object = wbr_json_with(object, "unchecked", json_boolean(clash->flags & WBR_CLASH_UNCHECKED));
    object = wbr_json_with(object, "rule", wbr_json_text(clash->rule));
    return wbr_json_with(object, "group",
                         clash->group == WBR_NONE ? json_null() : json_integer(clash->group));
}

static void write_run(json_report *report, const wbr_clash_run *run)
{
    wbr_json_member(report, "tolerance", wbr_json_number(run->tolerance, OPTION_DECIMALS));
    wbr_json_member(report, "clearance", wbr_json_number(run->clearance, OPTION_DECIMALS));
    wbr_json_member(report, "accept_skipped", json_boolean(run->accept_skipped));
    wbr_json_member(report, "elements", json_integer((json_int_t)run->elements));
    wbr_json_member(report, "excused",
                    json_pack("{s:I, s:I, s:I}", "assembly", (json_int_t)run->excused_assembly,
                              "hosted", (json_int_t)run->excused_hosted, "connected",
                              (json_int_t)run->excused_connected));
    wbr_json_member(report, "ignored", json_integer((json_int_t)run->ignored));
    if (!run->shard_count) return;
    wbr_json_member(report, "shard",
                    json_pack("{s:I, s:I, s:o}", "index", (json_int_t)run->shard, "count",
                              (json_int_t)run->shard_count, "fingerprint",
                              wbr_json_text(run->fingerprint)));
}

static void write_clashes(json_report *report, const char *key, const wbr_clashes *clashes,
                          const wbr_clash *(*at)(const wbr_clashes *, size_t))
{
    wbr_json_open_list(report, key);
    for (size_t i = 0; at(clashes, i); i++) wbr_json_element(report, clash_json(at(clashes, i)));
    wbr_json_close_list(report);
}

wbr_status wbr_clashes_json(const wbr_clashes *clashes, wbr_buffer *json, wbr_error *error)
{
    json_report report = wbr_json_start(wbr_clashes_context(clashes));
    wbr_json_member(&report, "verdict",
                    json_string(wbr_clash_verdict_name(wbr_clashes_verdict(clashes))));
    write_run(&report, wbr_clashes_run(clashes));

    wbr_json_open_list(&report, "groups");
    const wbr_clash_group *group;
    for (size_t i = 0; (group = wbr_clashes_group_at(clashes, i)); i++)
        wbr_json_element(&report, json_pack("{s:o, s:I}", "name", wbr_json_text(group->name),
                                            "count", (json_int_t)group->count));
    wbr_json_close_list(&report);
    write_clashes(&report, "clashes", clashes, wbr_clashes_at);
    write_clashes(&report, "resolved", clashes, wbr_clashes_resolved_at);

    wbr_json_open_list(&report, "skipped");
    const wbr_clash_skip *skip;
    for (size_t i = 0; (skip = wbr_clashes_skip_at(clashes, i)); i++) {
        json_t *entry =
            wbr_json_with(element_json(skip->element), "reason", wbr_json_text(skip->reason));
        wbr_json_element(&report, wbr_json_with(entry, "matters", json_boolean(skip->matters)));
    }
    wbr_json_close_list(&report);
    return wbr_json_finish(&report, json, error);
}
