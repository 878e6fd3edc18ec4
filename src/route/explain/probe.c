#include "route/explain/probe.h"

// A probe only explains a verdict, so it may be rougher than the search that gave it.
#define PROBE_RESOLUTION 0.015
enum { PROBE_CELLS = 200000 };

static bool is_same(const probe *probe, wbr_load load, space_rules rules)
{
    return probe->load.shape == load.shape && probe->load.length == load.length &&
           probe->load.width == load.width && probe->load.height == load.height &&
           space_rules_equal(probe->rules, rules);
}

static probe *find_probe(probes *probes, wbr_load load, space_rules rules)
{
    question *question = probes->question;
    work *work = &question->work;
    for (size_t i = 0; i < probes->made.count; i++)
        if (is_same(probes->made.data[i], load, rules)) return probes->made.data[i];

    body body;
    probe *made = TAKE(work, &question->scenery.arena, probe, 1);
    if (!made || !work_ok(work, wbr_body_make(work, &question->scenery.arena, &load, &body)) ||
        !PUSH(work, probes->made, made))
        return NULL;
    made->load = load;
    made->rules = rules;
    wbr_attempt_init(&made->attempt, question, &body, rules);
    wbr_space_borrow(&made->attempt.space, probes->lender);
    if (load.shape == WBR_LOAD_BOX)
        made->attempt.resolution =
            max2(made->attempt.resolution, min2(PROBE_RESOLUTION, 2 * made->attempt.resolution));
    return made;
}

attempt *wbr_probe_run(probes *probes, wbr_load load, space_rules rules, size_t place,
                       const region *goal)
{
    probe *probe = work_stopped(&probes->question->work) ? NULL : find_probe(probes, load, rules);
    if (!probe) return NULL;
    space_rules own = probes->question->rules;
    if (rules.step > own.step || rules.slope > own.slope) probe->attempt.start = probes->start;
    probe->attempt.most_cells = probe->attempt.cells.count + PROBE_CELLS;
    wbr_attempt_visit(&probe->attempt, place, goal);
    return work_stopped(&probes->question->work) ? NULL : &probe->attempt;
}

void wbr_probe_forget(attempt *attempt)
{
    body body = attempt->body;
    space_rules rules = attempt->space.rules;
    wbr_attempt_free(attempt);
    wbr_attempt_init(attempt, attempt->question, &body, rules);
}

void wbr_probes_free(probes *probes)
{
    for (size_t i = 0; i < probes->made.count; i++)
        wbr_attempt_free(&probes->made.data[i]->attempt);
    ARRAY_FREE(probes->question->work.context, probes->made);
    ARRAY_FREE(probes->question->work.context, probes->blamed);
}
