#include "index/probe.h"

#include "geom/vec.h"

// Up to this many of the best are kept in order. More are kept as a heap, worst first.
enum { MOST_IN_ORDER = 64 };

ray_span wbr_probe_ray_span(const probe *probe, const float_box *box)
{
    ray_span span = {0, DBL_MAX};
    for (int axis = 0; axis < 3; axis++) {
        double low = (double)box->min[axis] - probe->origin[axis];
        double high = (double)box->max[axis] - probe->origin[axis];
        double step = probe->direction[axis];
        if (step == 0) {
            if (low > 0 || high < 0) return (ray_span){1, 0};
            continue;
        }
        // Division gives equal ratios equal values, so a ray through an edge meets the box.
        span.enter = max2((step > 0 ? low : high) / step, span.enter);
        span.leave = min2((step > 0 ? high : low) / step, span.leave);
    }
    return span;
}

static bool ranks_before(ranked_box a, ranked_box b)
{
    return a.distance < b.distance || (a.distance == b.distance && a.id < b.id);
}

static void sift_down(ranked_box *heap, size_t count, size_t at, ranked_box box)
{
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        if (child + 1 < count && ranks_before(heap[child], heap[child + 1])) child++;
        if (!ranks_before(box, heap[child])) break;
        heap[at] = heap[child];
    }
    heap[at] = box;
}

static void rank_in_heap(probe *probe, ranked_box box)
{
    ranked_box *heap = probe->best->data;
    if (probe->best->count < probe->most) {
        size_t at = probe->best->count++;
        for (; at > 0 && ranks_before(heap[(at - 1) / 2], box); at = (at - 1) / 2)
            heap[at] = heap[(at - 1) / 2];
        heap[at] = box;
    } else if (ranks_before(box, heap[0])) {
        sift_down(heap, probe->most, 0, box);
    }
    if (probe->best->count == probe->most) probe->limit = heap[0].distance;
}

static void rank_in_order(probe *probe, ranked_box box)
{
    ranked_box *list = probe->best->data;
    size_t at = probe->best->count;
    for (; at > 0 && ranks_before(box, list[at - 1]); at--) list[at] = list[at - 1];
    list[at] = box;
    probe->best->count += probe->best->count < probe->most;
    if (probe->best->count == probe->most) probe->limit = list[probe->most - 1].distance;
}

void wbr_probe_rank(probe *probe, ranked_box box)
{
    if (!PROBE_ROOM(probe, *probe->best, 1)) return;
    if (probe->most <= MOST_IN_ORDER)
        rank_in_order(probe, box);
    else
        rank_in_heap(probe, box);
}

void wbr_probe_finish(probe *probe)
{
    if (probe->most <= MOST_IN_ORDER) return;
    ranked_box *heap = probe->best->data;
    for (size_t count = probe->best->count; count > 1; count--) {
        ranked_box last = heap[count - 1];
        heap[count - 1] = heap[0];
        sift_down(heap, count - 1, 0, last);
    }
}

void wbr_probe_offer(probe *probe, const float_box *box, uint32_t id)
{
    double distance = probe_distance(probe, box);
    if (distance > probe->limit) return;
    if (probe_is_ranked(probe))
        wbr_probe_rank(probe, (ranked_box){distance, id});
    else if (PROBE_ROOM(probe, *probe->found, 1))
        probe->found->data[probe->found->count++] = id;
}
