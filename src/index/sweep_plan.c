// Chooses the axes and cuts of a sweep from a sample of the boxes. Cuts lie at quantiles, so
// clusters and outliers cannot crowd the boxes into a few parts.
#include "base/sort.h"
#include "geom/vec.h"
#include "index/sweep.h"

enum {
    MOST_SAMPLES = 1024,
    PROBES = 16,
    PROBED_SAMPLES = 256,
    LEAST_PART = 64,
    // Slabs are cut to this size where that costs little: it fits a core's cache, and shares the
    // work among threads.
    EASY_SLAB = 8192
};

// What it costs to bring one more box into a column, in steps of the sweep.
#define ENTRY_COST 3.0

typedef struct sample {
    float min[3][MOST_SAMPLES], max[3][MOST_SAMPLES];
    size_t count;
    double crossing[3]; // the share of the boxes that a typical cut along each axis passes through
    int axes[3];        // from the least crossed to the most
} sample;

static double measure_crossing(const float *min, const float *max, size_t count)
{
    if (count > PROBED_SAMPLES) count = PROBED_SAMPLES;
    size_t probes = count / 2 < PROBES ? count / 2 : PROBES;
    uint32_t crossed = 1;
    for (size_t probe = 0; probe < probes; probe++)
        for (size_t i = probes; i < count; i++)
            crossed += (min[i] <= min[probe]) & (min[probe] <= max[i]);
    return crossed / (double)(probes * (count - probes) + 1);
}

static void take_sample(const void *boxes, size_t stride, size_t count, size_t wanted,
                        sample *sample)
{
    if (wanted > MOST_SAMPLES) wanted = MOST_SAMPLES;
    if (wanted > count) wanted = count;
    sample->count = 0;
    for (size_t i = 0; i < wanted; i++) {
        // Steps of the golden ratio spread evenly, and fall in with no lattice.
        size_t at = (size_t)((uint32_t)(i * 0x9E3779B9u) * (uint64_t)count >> 32);
        const float_box *box = (const void *)((const char *)boxes + at * stride);
        for (int axis = 0; axis < 3; axis++) {
            sample->min[axis][sample->count] = box->min[axis];
            sample->max[axis][sample->count] = box->max[axis];
        }
        sample->count += !box_is_empty(box);
    }
    for (int axis = 0; axis < 3; axis++) {
        double crossing = measure_crossing(sample->min[axis], sample->max[axis], sample->count);
        sample->crossing[axis] = crossing;
        int at = axis;
        for (; at > 0 && crossing < sample->crossing[sample->axes[at - 1]]; at--)
            sample->axes[at] = sample->axes[at - 1];
        sample->axes[at] = axis;
    }
}

// Cutting into p parts makes 1 + p * crossing entries of each box, and leaves each entry
// steps * (1 / p + crossing) steps of the sweep. This p makes the whole cost least. Each part also
// costs a pass over the boxes, which acts as a little more crossing.
static double best_parts(double steps, double crossing)
{
    double parts = sqrt(steps / (crossing * (ENTRY_COST + steps * crossing) + 1.0 / 32));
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
    return (double)count * sample->crossing[sample->axes[0]] / LANES;
}

void wbr_plan_slabs(const box_array *boxes, cuts *slabs)
{
    sample sample;
    size_t count = boxes->count;
    take_sample(boxes->data, sizeof(float_box), count, count < EASY_SLAB / 4 ? 0 : count / 16,
                &sample);
    if (sample.count == 0) {
        cut_at_quantiles(&sample, 0, 1, slabs);
        return;
    }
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

int wbr_plan_columns(const sweep_row *rows, size_t count, cuts *columns)
{
    sample sample;
    take_sample(rows, sizeof *rows, count, count / 32 + 24, &sample);
    int across = sample.axes[1];
    double parts = best_parts(sweep_steps(&sample, count), sample.crossing[across]);
    cut_at_quantiles(&sample, across, min2(parts, (double)count / LEAST_PART), columns);
    return sample.axes[0];
}
