#include "route/smooth.h"

#include "route/band.h"

// The barrier's weight falls by this factor until the route stops getting shorter. Length beyond
// the shortest is in proportion to the weight, so the last gain says how much is left.
#define FIRST_WEIGHT 0.08
#define WEIGHT_FALL 4
#define ACCEPTED_GAIN 0.018
enum {
    WEIGHTS = 4,
    FIRST_STEPS = 60,
    LATER_STEPS = 25,
    CENTRING_STEPS = 12,
    MENDING_STEPS = 4,
    MENDING_ROUNDS = 12
};

static void read_band(const band *band, waypoint_array *path)
{
    if (!RESIZE(band->leg->space->work, *path, band->beads.count)) return;
    for (size_t i = 0; i < path->count; i++) path->data[i] = band->beads.data[i].pose;
}

// Beads are clear one by one, but the motion between two may clip a corner. Adds a bead at each
// such place, and says whether there were none.
static bool find_clips(band *band)
{
    bool clear = true;
    for (size_t i = 1; i < band->beads.count && !work_stopped(band->leg->space->work); i++) {
        bead *beads = band->beads.data;
        waypoint to = beads[i].pose;
        motion_test test = {
            .slack = max2(0.5 * min2(beads[i - 1].pressure.least, beads[i].pressure.least),
                          2 * LEAST_CLEARANCE)};
        if (wbr_motion_is_clear(band->leg->space, beads[i - 1].pose, &to, &test) &&
            fabs(to.z - beads[i].pose.z) < 1e-3)
            continue;
        clear = false;
        waypoint middle = waypoint_between(beads[i - 1].pose, beads[i].pose, 0.5);
        middle.z = beads[i - 1].pose.z;
        wbr_band_insert(band, i++, middle);
    }
    return clear && !work_stopped(band->leg->space->work);
}

static bool mend(const leg *leg, double weight, waypoint_array *path)
{
    band band;
    wbr_band_init(&band, leg, path);
    bool clear = find_clips(&band);
    for (int round = 0;
         round < MENDING_ROUNDS && !clear && band.beads.count < 4 * path->count + 100; round++) {
        wbr_band_settle(&band, weight, MENDING_STEPS);
        clear = find_clips(&band);
    }
    if (clear) read_band(&band, path);
    wbr_band_free(&band);
    return clear;
}

void wbr_centre(const leg *leg, waypoint_array *path)
{
    band band;
    wbr_cut_corners(leg, path);
    wbr_band_init(&band, leg, path);
    wbr_band_settle(&band, FIRST_WEIGHT, CENTRING_STEPS);
    read_band(&band, path);
    wbr_band_free(&band);
}

void wbr_smooth(const leg *leg, waypoint_array *path)
{
    work *work = leg->space->work;
    wbr_cut_corners(leg, path);
    if (path->count < 2) return;

    band band;
    waypoint_array drafts[WEIGHTS] = {{0}};
    int count = 0, chosen = WEIGHTS - 1;
    wbr_band_init(&band, leg, path);
    for (; count < WEIGHTS && chosen >= count; count++) {
        wbr_band_settle(&band, FIRST_WEIGHT / pow(WEIGHT_FALL, count),
                        count == 0 ? FIRST_STEPS : LATER_STEPS);
        read_band(&band, &drafts[count]);
        if (count > 0 && wbr_path_length(&drafts[count - 1]) <=
                             (1 + ACCEPTED_GAIN) * wbr_path_length(&drafts[count]))
            chosen = count - 1;
    }
    wbr_band_free(&band);

    // The others in turn if that one cannot be mended, and the path as it is if none can.
    for (int i = 0; i < count; i++) {
        int draft = (chosen + i) % count;
        if (!mend(leg, FIRST_WEIGHT / pow(WEIGHT_FALL, draft), &drafts[draft])) continue;
        waypoint_array old = *path;
        *path = drafts[draft];
        drafts[draft] = old;
        wbr_thin_out(leg->space, path);
        break;
    }
    for (int i = 0; i < count; i++) ARRAY_FREE(work->context, drafts[i]);
}
