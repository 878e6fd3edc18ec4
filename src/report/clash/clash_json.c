// A clash result as JSON, which import/clash/clash_result.c reads back.
#include "report/clash/clash_list.h"
#include "report/text/json.h"

// Leaves the object open.
static void write_element(writer *out, const char *before, const wbr_clash_element *element)
{
    wbr_write_text(out, before);
    wbr_json_write_text(out, "{\"id\": ", element->id);
    wbr_json_write_text(out, ", \"name\": ", element->name);
    wbr_json_write_text(out, ", \"class\": ", element->class_name);
    wbr_json_write_text(out, ", \"storey\": ", *element->storey ? element->storey : NULL);
    wbr_json_write_text(out, ", \"file\": ", *element->file ? element->file : NULL);
}

static void write_switch(writer *out, const char *before, bool on)
{
    wbr_write_text(out, before);
    wbr_write_text(out, on ? "true" : "false");
}

static void write_clash(writer *out, const wbr_clash *clash)
{
    wbr_json_write_text(out, "{\"id\": ", clash->id);
    wbr_json_write_text(out, ", \"kind\": ", wbr_clash_kind_name(clash->kind));
    wbr_json_write_text(out, ", \"status\": ", wbr_clash_status_name(clash->status));
    wbr_json_write_text(out, ", \"comment\": ", clash->comment);
    write_element(out, ", \"a\": ", clash->a);
    write_element(out, "}, \"b\": ", clash->b);
    wbr_json_write_number(out, "}, \"depth\": ", clash->depth, CLASH_DECIMALS);
    wbr_json_write_number(out, ", \"distance\": ", clash->distance, CLASH_DECIMALS);
    wbr_json_write_number(out, ", \"at\": [", clash->at.x, CLASH_DECIMALS);
    wbr_json_write_number(out, ", ", clash->at.y, CLASH_DECIMALS);
    wbr_json_write_number(out, ", ", clash->at.z, CLASH_DECIMALS);
    write_switch(out, "], \"estimate\": ", clash->flags & WBR_CLASH_ESTIMATE);
    write_switch(out, ", \"crossing\": ", clash->flags & WBR_CLASH_CROSSING);
    write_switch(out, ", \"unchecked\": ", clash->flags & WBR_CLASH_UNCHECKED);
    wbr_json_write_text(out, ", \"rule\": ", clash->rule);
    if (clash->group == WBR_NONE)
        wbr_write_text(out, ", \"group\": null}");
    else
        wbr_write_format(out, ", \"group\": %u}", (unsigned)clash->group);
}

static void write_skip(writer *out, const wbr_clash_skip *skip)
{
    write_element(out, "", skip->element);
    wbr_json_write_text(out, ", \"reason\": ", skip->reason);
    write_switch(out, ", \"matters\": ", skip->matters);
    wbr_write_text(out, "}");
}

static json_t *shard_json(const wbr_clash_run *run)
{
    if (!run->shard_count) return json_null();
    return json_pack("{s:I, s:I, s:o}", "index", (json_int_t)run->shard, "count",
                     (json_int_t)run->shard_count, "fingerprint", wbr_json_text(run->fingerprint));
}

static void write_run(json_report *report, const wbr_clash_run *run)
{
    wbr_json_member(report, "options",
                    json_pack("{s:o, s:o, s:b}", "tolerance", wbr_json_given(run->tolerance),
                              "clearance", wbr_json_given(run->clearance), "accept_skipped",
                              run->accept_skipped != 0));
    wbr_json_member(report, "elements", json_integer((json_int_t)run->elements));
    wbr_json_member(report, "excused",
                    json_pack("{s:I, s:I, s:I}", "assembly", (json_int_t)run->excused_assembly,
                              "hosted", (json_int_t)run->excused_hosted, "connected",
                              (json_int_t)run->excused_connected));
    wbr_json_member(report, "ignored", json_integer((json_int_t)run->ignored));
    wbr_json_member(report, "shard", shard_json(run));
}

static void write_clashes(json_report *report, const char *key, const wbr_clashes *clashes,
                          const wbr_clash *(*at)(const wbr_clashes *, size_t))
{
    wbr_json_open_list(report, key);
    for (size_t i = 0; at(clashes, i); i++)
        write_clash(wbr_json_next_element(report), at(clashes, i));
    wbr_json_close_list(report);
}

wbr_status wbr_clashes_json(const wbr_clashes *clashes, wbr_buffer *json, wbr_error *error)
{
    CLEAR_OUTPUT(json);
    REQUIRE(clashes);
    json_report report = wbr_json_start(wbr_clashes_context(clashes));
    wbr_json_member(&report, "verdict",
                    json_string(wbr_clash_verdict_name(wbr_clashes_verdict(clashes))));
    write_run(&report, wbr_clashes_run(clashes));

    wbr_json_open_list(&report, "groups");
    const wbr_clash_group *group;
    for (size_t i = 0; (group = wbr_clashes_group(clashes, i)); i++)
        wbr_json_element(&report, json_pack("{s:o, s:I}", "name", wbr_json_text(group->name),
                                            "count", (json_int_t)group->count));
    wbr_json_close_list(&report);
    write_clashes(&report, "clashes", clashes, wbr_clashes_at);
    write_clashes(&report, "resolved", clashes, wbr_clashes_resolved);

    wbr_json_open_list(&report, "skipped");
    const wbr_clash_skip *skip;
    for (size_t i = 0; (skip = wbr_clashes_skip(clashes, i)); i++)
        write_skip(wbr_json_next_element(&report), skip);
    wbr_json_close_list(&report);
    return wbr_json_finish(&report, json, error);
}
