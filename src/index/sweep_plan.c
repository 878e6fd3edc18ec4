// Chooses the axes and cuts of a sweep from a sample of the boxes. Cuts lie at quantiles, so
// clusters and outliers cannot crowd the boxes into a few parts.
#include "base/sort.h"
#include "geom/vec.h"
#include "index/sweep.h"

enum {
    MOST_SAMPLES = 512,
    PROBES = 16,
    PROBED_SAMPLES = 256,
    CORE_GROUPS = 4,
    CORE_SAMPLES = 64,
    LEAST_PART = 64,
    // Slabs are cut to this size where that costs little: it fits a core's cache, and shares the
    // work among threads.
    EASY_SLAB = 8192
};

// In steps of the sweep: what it costs to bring a box into a column, and to pass over it in picking
// the boxes of another.
#define ENTRY_COST 2.0
#define PASS_COST 0.08

typedef struct sample {
    float min[3][MOST_SAMPLES], max[3][MOST_SAMPLES];
    size_t count;
    double crossing[3]; // the share of the boxes that a typical cut along each axis passes through
    int axes[3];        // from the least crossed to the most
} sample;

static size_t least_size(size_t a, size_t b)
{
    return a < b ? a : b;
}

static double measure_crossing(const sample *sample, int axis)
{
    const float *min = sample->min[axis], *max = sample->max[axis];
    size_t count = least_size(sample->count, PROBED_SAMPLES),
           probes = least_size(count / 2, PROBES);
    uint32_t crossed = 1;
    for (size_t probe = 0; probe < probes; probe++)
        for (size_t i = probes; i < count; i++)
            crossed += (min[i] <= min[probe]) & (min[probe] <= max[i]);
    return crossed / (double)(probes * (count - probes) + 1);
}

// NULL `handles` are 0, 1, 2 and so on.
static void take_sample(const float_box *boxes, const uint32_t *handles, size_t count,
                        size_t wanted, sample *sample)
{
    sample->count = 0;
    for (size_t i = 0; i < least_size(least_size(wanted, count), MOST_SAMPLES); i++) {
        // Steps of the golden ratio spread evenly, and fall in with no lattice.
        size_t at = (size_t)((uint32_t)(i * 0x9E3779B9u) * (uint64_t)count >> 32);
        const float_box *box = &boxes[handles ? handles[at] : at];
        if (box_is_empty(box)) continue;
        for (int axis = 0; axis < 3; axis++) {
            sample->min[axis][sample->count] = box->min[axis];
            sample->max[axis][sample->count] = box->max[axis];
        }
        sample->count++;
    }
    for (int axis = 0; axis < 3; axis++) {
        double crossing = sample->crossing[axis] = measure_crossing(sample, axis);
        int at = axis;
        for (; at > 0 && crossing < sample->crossing[sample->axes[at - 1]]; at--)
            sample->axes[at] = sample->axes[at - 1];
        sample->axes[at] = axis;
    }
}

// Cutting into p parts makes 1 + p * crossing entries of each box, and leaves each entry
// steps * (1 / p + crossing) steps of the sweep. This p makes the whole cost least.
static double best_parts(double steps, double crossing)
{
    double parts = sqrt(steps / (crossing * (ENTRY_COST + steps * crossing) + PASS_COST));
    return clamp(parts, 1, MOST_PARTS);
}

static void cut_at_quantiles(const sample *sample, int axis, double parts, cuts *cuts)
{
    uint64_t order[MOST_SAMPLES], scratch[MOST_SAMPLES];
    size_t wanted = sample->count ? (size_t)min2(parts + 0.5, MOST_PARTS) : 1;
    if (wanted > 1) {
        for (size_t i = 0; i < sample->count; i++)
            order[i] = (uint64_t)float_sort_key(sample->min[axis][i]) << 32 | i;
        wbr_sort_u64(order, scratch, sample->count, 32);
    }
    *cuts = (struct cuts){.axis = axis, .parts = 1, .at = {-FLT_MAX}};
    for (size_t i = 1; i < wanted; i++) {
        float at = sample->min[axis][(uint32_t)order[i * sample->count / wanted]];
        if (at > cuts->at[cuts->parts - 1]) cuts->at[cuts->parts++] = at;
    }
    cuts->at[cuts->parts] = INFINITY;
}

static double sweep_steps(const sample *sample, size_t count)
{
    return (double)count * sample->crossing[sample->axes[0]] / STEP;
}

void wbr_plan_slabs(const box_array *boxes, cuts *slabs)
{
    sample sample;
    size_t count = boxes->count;
    take_sample(boxes->data, NULL, count, count < EASY_SLAB / 4 ? 0 : count / 16, &sample);
    // The best numbers of slabs and of columns each depend on the other.
    double steps = sweep_steps(&sample, count), parts = 1;
    double across = sample.crossing[sample.axes[1]], last = sample.crossing[sample.axes[2]];
    for (int round = 0; round < 3; round++) {
        double columns = best_parts(steps * min2(1 / parts + across, 1), last);
        parts = best_parts(steps * min2(1 / columns + last, 1), across);
    }
    parts = max2(parts, min2((double)count / EASY_SLAB, 0.25 / across));
    cut_at_quantiles(&sample, sample.axes[1], parts, slabs);
}

// The range that several groups of samples all span has no outlier in it. Twice that range takes in
// nearly all the other boxes.
static float_box find_core(const sample *sample)
{
    float_box core;
    size_t count = least_size(sample->count, CORE_SAMPLES);
    size_t groups = count >= CORE_SAMPLES / 2 ? CORE_GROUPS : 1, size = count / groups;
    for (int axis = 0; axis < 3; axis++) {
        float low = -FLT_MAX, high = FLT_MAX;
        for (size_t group = 0; group < groups; group++) {
            float least = FLT_MAX, greatest = -FLT_MAX;
            for (size_t i = group * size; i < (group + 1) * size; i++) {
                least = least_float(least, sample->min[axis][i]);
                greatest = greatest_float(greatest, sample->min[axis][i]);
            }
            low = greatest_float(low, least);
            high = least_float(high, greatest);
        }
        double margin = fabs((double)high - low) / 2;
        core.min[axis] = finite_float(least_float(low, high) - margin);
        core.max[axis] = finite_float(greatest_float(low, high) + margin);
    }
    return core;
}

static ruler ruler_over(const float_box *range, int axis, size_t marks)
{
    double scale = (double)marks / max2(box_side(range, axis), DBL_MIN * SORT_MARKS);
    return (ruler){axis, range->min[axis], (float)clamp(scale, FLT_MIN, FLT_MAX), (float)marks - 1};
}

void wbr_plan_slab(const float_box *boxes, const uint32_t *handles, size_t count, slab_plan *plan)
{
    sample sample;
    take_sample(boxes, handles, count, least_size(count / 64 + 32, PROBED_SAMPLES), &sample);
    int along = sample.axes[0], across = sample.axes[1];
    double parts = best_parts(sweep_steps(&sample, count), sample.crossing[across]);
    cut_at_quantiles(&sample, across, min2(parts, (double)count / LEAST_PART), &plan->columns);

    plan->core = find_core(&sample);
    plan->along =
        ruler_over(&plan->core, along, least_size(count / plan->columns.parts + STEP, SORT_MARKS));
    plan->crossing = sample.crossing[along];
}

static void narrow(float_box *range, const cuts *cuts, size_t part)
{
    range->min[cuts->axis] = greatest_float(range->min[cuts->axis], cuts->at[part]);
    range->max[cuts->axis] = least_float(range->max[cuts->axis], cuts->at[part + 1]);
}

column_plan wbr_plan_column(const cuts *slabs, size_t slab, const slab_plan *plan, size_t number)
{
    float_box range = plan->core;
    narrow(&range, slabs, slab);
    narrow(&range, &plan->columns, number);
    return (column_plan){.slab = plan,
                         .slab_axis = slabs->axis,
                         .slab_start = slabs->at[slab],
                         .start = plan->columns.at[number],
                         .end = plan->columns.at[number + 1],
                         .across = {ruler_over(&range, (plan->along.axis + 1) % 3, CODE_MARKS),
                                    ruler_over(&range, (plan->along.axis + 2) % 3, CODE_MARKS)}};
}
