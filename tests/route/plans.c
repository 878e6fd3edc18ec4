#include "plans.h"

variation draw_variation(blueprint *plan)
{
    variation made = {.siting = happens(plan, 0.5) ? MAP_GRID : TURNED};
    made.siting.angle = draw(plan, 0, 2 * PI);
    made.siting.offset.z += draw(plan, 0, 1);
    made.mirrored = happens(plan, 0.5);
    made.reversed = happens(plan, 0.5);
    made.shuffle = random_bits(&plan->seed);
    made.priced = made.shuffle % 4 == 0;
    made.cell = happens(plan, 0.5) ? draw(plan, 0.05, 0.6) : 0;
    return made;
}

void for_each_seed(const uint64_t *usual, size_t usual_count, void (*check)(uint64_t seed))
{
    const char *first = getenv("WBR_SEED"), *asked = getenv("WBR_SEED_COUNT");
    size_t count = asked ? strtoull(asked, NULL, 10) : first ? 1 : usual_count;
    for (size_t i = 0; i < count; i++) {
        uint64_t seed = first ? strtoull(first, NULL, 10) + i : asked ? i : usual[i];
        print_message("seed %llu:", (unsigned long long)seed);
        check(seed);
        print_message("\n");
    }
}
