#include "index/lanes.h"

void KERNEL(wbr_probe_visit)(probe *probe, const box_block *leaf)
{
    if (probe->type == PROBE_BLOCK && leaf < probe->block) return;
    wide_box box = widen(&probe->box);
    unsigned lanes = overlapping_lanes(&box, leaf, probe->dimensions);
    if (probe->type == PROBE_BOX) {
        take_lanes(probe, leaf, lanes);
    } else if (lanes && probe->type == PROBE_BLOCK) {
        take_pairs(probe, leaf, lanes, 3);
    } else if (lanes) {
        wide_ray ray = widen_ray(probe, probe->type);
        take_within_limit(probe, &ray, leaf, probe->type, 3);
    }
}
