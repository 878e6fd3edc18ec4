// The main job: search, prove, and explain.
#include "route/route.h"

#include "route/answer.h"
#include "route/explain/body_explain.h"
#include "route/removals.h"
#include "route/steer/steer.h"

static outcome find_proved_path(attempt *attempt)
{
    size_t last = attempt->question->place_count - 1;
    const region *start = attempt->question->regions;
    outcome found = wbr_attempt_run(attempt, 0, last, FINISH_BEST);
    if (found.verdict != WBR_FITS || wbr_attempt_prove(attempt, start, start + 1, last))
        return found;

    // The chain itself keeps further from trouble than a path that has been pulled tight.
    found = wbr_attempt_run(attempt, 0, last, FINISH_ROUGH);
    if (found.verdict != WBR_FITS || wbr_attempt_prove(attempt, start, start + 1, last))
        return found;
    return (outcome){WBR_UNDECIDED, WBR_DOUBT_PROOF};
}

outcome wbr_find_route(attempt *attempt)
{
    const question *question = attempt->question;
    outcome found = find_proved_path(attempt);
    if (found.verdict != WBR_FITS || question->options.move != WBR_MOVE_STEERED) return found;
    return wbr_steer(attempt, question->regions + 1, question->place_count - 1);
}

static outcome search_places(attempt *attempt, bool needs_route, void *data)
{
    const question *question = data;
    return needs_route ? wbr_find_route(attempt)
                       : wbr_attempt_run(attempt, 0, question->place_count - 1, FINISH_ROUGH);
}

static void explain_answer(answer *answer, attempt *attempt, assumption_array *assumptions)
{
    question *question = attempt->question;
    probes probes = {.question = question};
    explanation explanation = {.wants_approach = true};
    wbr_explain_shape(&probes, attempt, &explanation);
    wbr_probes_free(&probes);
    answer->route.blockers = wbr_keep_findings(question, &answer->arena, &explanation.blockers);
    answer->route.blocker_count = explanation.blockers.count;
    wbr_answer_set_approach(answer, attempt, &explanation.approach);
    wbr_assume_for_blockers(question, &explanation.blockers, assumptions);
    wbr_explanation_free(&question->work, &explanation);
}

answer *wbr_answer_question(question *question, const body *body)
{
    answer *answer = wbr_answer_create(question, body);
    if (!answer) return NULL;
    body_bracket bracket = {.question = question, .body = body};
    assumption_array assumptions = {0};
    wbr_assume_for_site(question, &assumptions);

    decision decision = wbr_bracket_decide(&bracket, search_places, question);
    attempt *attempt = decision.attempt;
    outcome found = decision.outcome;
    wbr_assume_for_load(&decision, &assumptions);
    bool on_read_floors =
        found.verdict != WBR_FITS || wbr_assume_for_path(attempt, &attempt->path, &assumptions);
    found = wbr_allow_for_unread(attempt, found, on_read_floors);
    if (found.verdict == WBR_FITS)
        wbr_answer_set_path(answer, attempt, &attempt->path);
    else
        explain_answer(answer, attempt, &assumptions);

    answer->route.verdict = found.verdict;
    answer->route.doubt = found.doubt;
    answer->route.assumptions = wbr_keep_assumptions(&question->work, &answer->arena, &assumptions);
    answer->route.assumption_count = assumptions.count;
    ARRAY_FREE(question->work.context, assumptions);
    wbr_bracket_free(&bracket);
    return answer;
}

wbr_status wbr_route_find(const wbr_site *site, const wbr_load *load, const wbr_place *places,
                          size_t place_count, const wbr_route_options *options, wbr_route **route,
                          wbr_error *error)
{
    CLEAR_OUTPUT(route);
    REQUIRE(site);
    REQUIRE_ARRAY(places, place_count);
    if (place_count < 2) return FAIL(error, WBR_ERROR_ARGUMENT, "a route needs a start and a goal");
    question question;
    wbr_status status =
        wbr_question_open(&question, site, load, places, place_count, options, error);
    if (status == WBR_OK) {
        answer *answer = wbr_answer_question(&question, &question.body);
        wbr_suggest_removals(&question, answer);
        status = wbr_answer_finish(&question, answer, route);
    }
    wbr_question_close(&question);
    return status;
}
