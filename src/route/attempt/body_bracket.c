#include "route/attempt/body_bracket.h"

enum { QUICK, FINE };
enum { OUTER, INNER };

// Inner prisms can be thin, and then take long to prove blocked. This bounds cells times prisms.
enum { INNER_EFFORT = 10000000 };

static attempt *attempt_for(body_bracket *bracket, int detail, int role)
{
    attempt *made = &bracket->attempts[detail][role];
    const body *whole = detail == FINE ? &bracket->fine : bracket->body;
    if (!made->question)
        wbr_attempt_init(made, bracket->question, role == INNER ? whole->inner : body_outer(whole),
                         bracket->question->rules);
    if (role == INNER)
        made->most_cells = made->cells.count + INNER_EFFORT / (made->body.prism_count + 20);
    return made;
}

static decision decide_at(body_bracket *bracket, int detail, bracket_search *search, void *data)
{
    attempt *outer = attempt_for(bracket, detail, OUTER);
    outcome found = search(outer, true, data);
    bool stuck = found.verdict == WBR_BLOCKED || found.doubt == WBR_DOUBT_RESOLUTION;
    if (!stuck || outer->body.slack == 0) return (decision){found, outer, false};

    if (found.verdict == WBR_BLOCKED) {
        attempt *inner = attempt_for(bracket, detail, INNER);
        found = search(inner, false, data);
        if (found.verdict == WBR_BLOCKED || found.doubt == WBR_DOUBT_TIME)
            return (decision){found, inner, false};
    }
    return (decision){{WBR_UNDECIDED, WBR_DOUBT_RESOLUTION}, outer, true};
}

// Whether there are finer prisms to try.
static bool refine(body_bracket *bracket)
{
    question *question = bracket->question;
    body_detail detail = body_fine_detail(question->options.resolution);
    if (bracket->body->slack <= detail.tolerance || work_stopped(&question->work)) return false;
    return bracket->fine.prism_count > 0 ||
           work_ok(&question->work,
                   wbr_body_make_in_detail(&question->work, &question->scenery.arena,
                                           &question->load, detail, &bracket->fine));
}

decision wbr_bracket_decide(body_bracket *bracket, bracket_search *search, void *data)
{
    decision quick = decide_at(bracket, QUICK, search, data);
    return quick.between && refine(bracket) ? decide_at(bracket, FINE, search, data) : quick;
}

void wbr_bracket_free(body_bracket *bracket)
{
    for (int detail = QUICK; detail <= FINE; detail++)
        for (int role = OUTER; role <= INNER; role++)
            if (bracket->attempts[detail][role].question)
                wbr_attempt_free(&bracket->attempts[detail][role]);
}
