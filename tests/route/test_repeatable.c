// Answers are the same however they are computed.
#include "rooms.h"

enum { MOST_NUMBERS = 4000 };

typedef struct record {
    double numbers[MOST_NUMBERS];
    size_t count;
} record;

static void keep(record *record, const double *numbers, size_t count)
{
    assert_true(record->count + count <= MOST_NUMBERS);
    memcpy(record->numbers + record->count, numbers, count * sizeof *numbers);
    record->count += count;
}

static void keep_findings(record *record, const wbr_finding *const *findings, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const wbr_finding *f = findings[i];
        keep(record, (double[]){f->item, f->cause, f->at.x, f->at.y, f->available, f->clearance},
             6);
    }
}

static void keep_route(record *record, const wbr_route *route)
{
    keep(record, (double[]){route->verdict, route->length, route->clearance}, 3);
    for (const wbr_route_pose *p = route->poses; p && p < route->poses + route->pose_count; p++)
        keep(record, (double[]){p->x, p->y, p->z, p->heading}, 4);
    keep_findings(record, route->blockers, route->blocker_count);
    keep_findings(record, route->pinches, route->pinch_count);
}

// False where the processor lacks the instructions.
static bool record_answers(uint32_t threads, wbr_isa isa, record *record)
{
    wbr_context_options options = wbr_context_options_default();
    options.threads = threads;
    options.isa = isa;
    wbr_context *context;
    if (wbr_context_create(&options, &context, NULL) == WBR_ERROR_UNSUPPORTED) return false;
    trial t = trial_begin_with(context, MAP_GRID);
    add_two_rooms(&t);
    scene_ramp(t.scene, "ramp", "IfcRamp", BOX(2, 6, -4, -2, 0, 0.3), 0.4);
    keep_route(record, assert_fits(&t, TROLLEY, at(-2, 2, 0), at(4, -3, 0.15)));
    keep_route(record, assert_verdict(ask(&t, box_load(1.2, 0.9, 1), WEST, EAST), WBR_BLOCKED));
    trial_end(&t);
    wbr_context_destroy(context);
    return true;
}

TEST(answers_are_the_same_bytes_on_any_threads_and_instruction_set)
{
    const uint32_t threads[] = {2, 7, 1};
    const wbr_isa sets[] = {WBR_ISA_BASELINE, WBR_ISA_AUTO, WBR_ISA_AVX2};
    static record first, other;
    assert_true(record_answers(1, WBR_ISA_PLAIN, &first));
    for (size_t i = 0; i < 3; i++) {
        other.count = 0;
        if (!record_answers(threads[i], sets[i], &other)) continue;
        assert_int_equal(other.count, first.count);
        assert_memory_equal(other.numbers, first.numbers, first.count * sizeof(double));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(answers_are_the_same_bytes_on_any_threads_and_instruction_set),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
