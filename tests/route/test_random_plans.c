// What must hold on any plan. Every route that fits is also replayed, as `ask` does.
//
// SEEDS=100,500 in the environment tries seeds 100 to 499 in place of the usual ones.
#include "plans.h"

enum { USUAL_SEEDS = 10 };

static wbr_verdict verdict_when_grown(random_plan *plan, double each_side)
{
    wbr_load load = plan->load;
    load.length += 2 * each_side;
    load.width += 2 * each_side;
    load.height += each_side;
    return ask(&plan->trial, load, plan->from, plan->to)->verdict;
}

static void assert_no_contradiction(uint64_t seed, const char *change, wbr_verdict a, wbr_verdict b)
{
    if (a != b && a != WBR_UNDECIDED && b != WBR_UNDECIDED)
        fail_msg("seed %d: %s turns verdict %d into %d", (int)seed, change, a, b);
}

static void check_other_sizes(uint64_t seed, random_plan *plan, wbr_verdict verdict)
{
    double resolution = plan->trial.options.resolution;
    if (verdict == WBR_FITS)
        assert_no_contradiction(seed, "shrinking", verdict, verdict_when_grown(plan, -0.02));
    else if (verdict == WBR_BLOCKED)
        assert_no_contradiction(seed, "growing", verdict, verdict_when_grown(plan, 0.02));
    else if (verdict_when_grown(plan, resolution) == WBR_FITS ||
             verdict_when_grown(plan, -resolution) == WBR_BLOCKED)
        fail_msg("seed %d: undecided, though the resolution makes no difference", (int)seed);
}

static void check_elsewhere(uint64_t seed, wbr_verdict verdict)
{
    uint64_t bits = ~seed;
    siting far = {random_between(&bits, 0, 2 * PI), MAP_GRID.offset};
    random_plan plan = draw_plan(seed, far);
    wbr_grid_options options = wbr_grid_options_default();
    options.cell = random_between(&bits, 0.05, 0.6);
    assert_ok(wbr_grid_create(trial_site(&plan.trial), &options, &plan.trial.options.grid, &error));
    assert_no_contradiction(seed, "moving the scene and changing the cell", verdict,
                            verdict_when_grown(&plan, 0));
    wbr_grid_destroy(plan.trial.options.grid);
    trial_end(&plan.trial);
}

static wbr_verdict check_plan(uint64_t seed)
{
    random_plan plan = draw_plan(seed, PLAIN);
    wbr_verdict verdict = verdict_when_grown(&plan, 0);
    const wbr_route *route = plan.trial.route;
    if (verdict == WBR_UNDECIDED && route->doubt != WBR_DOUBT_RESOLUTION)
        fail_msg("seed %d: doubt %d", (int)seed, route->doubt);
    if (verdict != WBR_FITS && route->blocker_count == 0)
        fail_msg("seed %d: nothing is named", (int)seed);
    check_other_sizes(seed, &plan, verdict);
    check_elsewhere(seed, verdict);
    trial_end(&plan.trial);
    return verdict;
}

TEST(verdicts_agree_with_each_other_and_with_the_replay)
{
    uint64_t first = 0, end = USUAL_SEEDS;
    char *seeds = getenv("SEEDS");
    if (seeds) {
        first = strtoull(seeds, &seeds, 10);
        end = *seeds ? strtoull(seeds + 1, NULL, 10) : first + 1;
    }
    int counts[3] = {0};
    for (uint64_t seed = first; seed < end; seed++) counts[check_plan(seed)]++;
    print_message("%d fit, %d blocked, %d undecided\n", counts[0], counts[1], counts[2]);
    if (!seeds) assert_true(counts[WBR_FITS] >= 2 && counts[WBR_BLOCKED] >= 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(verdicts_agree_with_each_other_and_with_the_replay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
