#include "route/attempt/attempt.h"

#include "route/smooth/smooth.h"
#include "route/space/solid.h"

#define POSITION_UNITS 1e5             // in a metre
#define HEADING_UNITS (1e4 * 180 / PI) // in a radian
#define GREATEST_TURN (PI / 2)         // between two poses, so that the shorter arc is the true one
#define SECOND_THOUGHTS 1.03 // a route this much longer than the guide's is searched again
#define SECOND_GAIN 1.01     // less is the same way again, with less room
#define CRAMPED_GAIN 1.04    // for a way with under half of the slack
#define ROOMY 0.1            // more slack than this is no better
#define SECOND_WARINESS 0.1
enum { SECOND_SEARCH_CELLS = 60000 };

// Where a load's two ends are alike, half a turn of headings is enough, unless two headings are
// given: then it matters whether there is room to turn it round.
static double heading_period(const question *question, const body *body)
{
    size_t headings = 0;
    for (size_t i = 0; i < question->place_count; i++)
        headings += question->regions[i].kind == REGION_POSE;
    return body->symmetric && headings < 2 ? PI : 2 * PI;
}

void wbr_attempt_init(attempt *attempt, question *question, const body *body, space_rules rules)
{
    *attempt = (struct attempt){.question = question,
                                .body = *body,
                                .resolution = question->options.resolution,
                                .most_cells = MOST_CELLS};
    wbr_space_init(&attempt->space, &question->scenery, &attempt->body, rules, question->origin);
    wbr_cells_init(&attempt->cells, &attempt->space, heading_period(question, body), question->cars,
                   question->car_count);
    attempt->walk.cells = &attempt->cells;
}

void wbr_attempt_free(attempt *attempt)
{
    ARRAY_FREE(attempt->question->work.context, attempt->path);
    wbr_walk_free(&attempt->walk);
    wbr_cells_free(&attempt->cells);
    wbr_space_free(&attempt->space);
}

// Appends poses that begin where the path ends, give or take whole periods of heading.
static void append(attempt *attempt, waypoint_array *path, const waypoint *poses, size_t count)
{
    bool joins = path->count > 0 && count > 0;
    double shift = joins ? path->data[path->count - 1].heading - poses[0].heading : 0;
    shift = attempt->cells.period * round(shift / attempt->cells.period);
    for (size_t i = joins && !poses[0].by_lift; i < count; i++) {
        waypoint pose = poses[i];
        pose.heading += shift;
        PUSH(&attempt->question->work, *path, pose);
    }
}

// Treats each stretch between rides on its own. `ends` are those of the whole path.
static void treat_between_rides(attempt *attempt, waypoint_array *path, const region *const ends[2],
                                void (*treat)(const leg *, waypoint_array *))
{
    work *work = &attempt->question->work;
    waypoint_array treated = {0}, stretch = {0};
    for (size_t i = 0; i < path->count; i++) {
        PUSH(work, stretch, path->data[i]);
        bool last = i + 1 == path->count;
        if (stretch.count == 0 || (!last && !path->data[i + 1].by_lift)) continue;
        bool alights = stretch.data[0].by_lift;
        treat(&(leg){&attempt->space,
                     attempt->cells.period,
                     {alights ? NULL : ends[0], last ? ends[1] : NULL}},
              &stretch);
        if (stretch.count > 0) stretch.data[0].by_lift = alights;
        append(attempt, &treated, stretch.data, stretch.count);
        stretch.count = 0;
    }
    ARRAY_FREE(work->context, stretch);
    ARRAY_FREE(work->context, *path);
    *path = treated;
}

// The ride's pose in the middle of the car and square to it, at both stops; if the load can get
// there.
static bool square_ride(attempt *attempt, const waypoint ride[2], bool across, waypoint squared[2])
{
    for (const car *car = attempt->cells.cars; car < attempt->cells.cars + attempt->cells.car_count;
         car++) {
        if (!wbr_area_holds(&car->area, ride[0].at)) continue;
        // Lengthways through the door if it fits so, as it would be pushed in.
        double axis = atan2(car->lift->axis.y, car->lift->axis.x) +
                      (attempt->body.length < attempt->body.width) * PI / 2;
        double square = ride[0].heading + remainder(axis - ride[0].heading, across ? PI / 2 : PI);
        pose_box box = pose_box_at(car->lift->centre, square, LEAST_CLEARANCE, 0);
        bool clear = wbr_area_overlap(&car->area, &attempt->body.plan, &box) == OVERLAP_WHOLE;
        for (int stop = 0; stop < 2 && clear; stop++) {
            waypoint from = ride[stop];
            squared[stop] = (waypoint){car->lift->centre, square, from.z, stop == 1};
            wbr_judge_pose(&attempt->space, &from, &(inquiry){0});
            clear = wbr_motion_is_clear(&attempt->space, from, &squared[stop],
                                        &(motion_test){.slack = 2 * LEAST_CLEARANCE});
        }
        if (clear) return true;
    }
    return false;
}

static void square_rides(attempt *attempt, waypoint_array *path)
{
    for (size_t i = 1; i < path->count; i++) {
        waypoint squared[2];
        size_t count = path->count;
        const waypoint *ride = &path->data[i - 1];
        if (!ride[1].by_lift || !(square_ride(attempt, ride, false, squared) ||
                                  square_ride(attempt, ride, true, squared)))
            continue;
        if (!RESIZE(&attempt->question->work, *path, count + 2)) return;
        path->data[i].by_lift = false;
        memmove(path->data + i + 2, path->data + i, (count - i) * sizeof *path->data);
        memcpy(path->data + i, squared, sizeof squared);
        i += 2;
    }
}

static void smooth_between_rides(attempt *attempt, waypoint_array *path, bool start_is_free)
{
    const region *ends[2] = {start_is_free ? attempt->walk.ends[END_START] : NULL,
                             attempt->walk.ends[END_GOAL]};
    square_rides(attempt, path);
    treat_between_rides(attempt, path, ends, wbr_smooth);
}

static double price_of(attempt *attempt, const waypoint_array *path)
{
    double price = 0;
    for (size_t i = 1; i < path->count; i++) {
        waypoint from = path->data[i - 1], to = path->data[i];
        price += to.by_lift ? RIDE_COST : wbr_motion_price(&attempt->space, from, to);
    }
    return price;
}

static double least_slack(attempt *attempt, const waypoint_array *path)
{
    double least = ROOMY;
    for (size_t i = 0; i < path->count; i++) {
        waypoint pose = path->data[i];
        least =
            min2(least,
                 wbr_judge_pose(&attempt->space, &pose, &(inquiry){.horizon = ROOMY}).slack.middle);
    }
    return least;
}

static bool is_better(attempt *attempt, const waypoint_array *other, const waypoint_array *path)
{
    bool cramped = 2 * least_slack(attempt, other) < least_slack(attempt, path);
    return (cramped ? CRAMPED_GAIN : SECOND_GAIN) * price_of(attempt, other) <
           price_of(attempt, path);
}

// The first search follows the guide and shuns tight places. Where the load could not go the
// guide's way, a patient search may find a shorter one than it did.
static void think_again(attempt *attempt, waypoint_array *path, bool start_is_free)
{
    walk *walk = &attempt->walk;
    work *work = &attempt->question->work;
    double guided[2] = {0, 0}, price = price_of(attempt, path);
    for (int end = 0; end < 2 && walk->guide && path->count > 0; end++) {
        waypoint pose = path->data[end ? path->count - 1 : 0];
        work_ok(work, wbr_guide_distance(walk->guide, (vec3){pose.at.x, pose.at.y, pose.z},
                                         2 * price + 50, &guided[end], work->error));
    }
    double direct = path->count ? v2_distance(path->data[0].at, path->data[path->count - 1].at) : 0;
    double least = isfinite(guided[1]) && isfinite(guided[0]) ? guided[1] - guided[0] : direct;
    if (price <= SECOND_THOUGHTS * least) return;

    walk->greed = 1;
    walk->wariness = SECOND_WARINESS;
    waypoint closest;
    waypoint_array other = {0};
    if (wbr_search(walk, attempt->cells.count + SECOND_SEARCH_CELLS, &closest).verdict ==
        WBR_FITS) {
        wbr_chain_waypoints(walk, &other);
        smooth_between_rides(attempt, &other, start_is_free);
    }
    if (other.count > 0 && !work_stopped(work) && is_better(attempt, &other, path)) {
        waypoint_array longer = *path;
        *path = other;
        other = longer;
    }
    ARRAY_FREE(work->context, other);
}

// A load can always go back the way that it came. So whichever pose it reaches a place in, it can
// go on from there if it can from any that it could have reached.
static void begin_leg(attempt *attempt, size_t place)
{
    question *question = attempt->question;
    attempt->leg = place;
    attempt->leg_start = attempt->start ? *attempt->start : question->regions[place];
    if (attempt->path.count > 0) {
        waypoint arrived = attempt->path.data[attempt->path.count - 1];
        vec3 point = {arrived.at.x, arrived.at.y, arrived.z};
        attempt->leg_start = (region){.kind = REGION_POSE,
                                      .item = WBR_NONE,
                                      .point = point,
                                      .heading = arrived.heading,
                                      .bounds = {point, point}};
    }
    wbr_walk_free(&attempt->walk);
    wbr_walk_init(&attempt->walk, &attempt->cells,
                  wbr_question_guide(question, place, &attempt->body), &attempt->leg_start,
                  attempt->resolution);
    attempt->walk.seeks_fit_only = attempt->seeks_fit_only;
}

// Turns the whole path round, if that is what it takes to arrive at the heading that was asked for.
static void face_as_asked(attempt *attempt, const region *place)
{
    waypoint_array *path = &attempt->path;
    if (place->kind != REGION_POSE || path->count == 0) return;
    if (fabs(remainder(path->data[path->count - 1].heading - place->heading, 2 * PI)) < PI / 2)
        return;
    for (size_t i = 0; i < path->count; i++) path->data[i].heading += PI;
}

outcome wbr_attempt_run(attempt *attempt, size_t first, size_t last, finish finish)
{
    work *work = &attempt->question->work;
    waypoint_array found = {0};
    attempt->path.count = 0;
    for (size_t place = first; place < last; place++) {
        begin_leg(attempt, place);
        wbr_walk_set_goal(&attempt->walk, &attempt->question->regions[place + 1]);
        attempt->outcome = wbr_search(&attempt->walk, attempt->most_cells, &attempt->closest);
        if (attempt->outcome.verdict != WBR_FITS) break;

        // Time limits the search. A route that it has found is always finished.
        double deadline = work->deadline;
        work->deadline = 0;
        wbr_chain_waypoints(&attempt->walk, &found);
        if (finish != FINISH_ROUGH) smooth_between_rides(attempt, &found, place == first);
        work->deadline = deadline;
        if (finish == FINISH_BEST) think_again(attempt, &found, place == first);
        work->out_of_time = false;

        if (place == first && found.count > 0 && attempt->leg_start.kind == REGION_POSE) {
            double turned_by = found.data[0].heading - attempt->leg_start.heading;
            for (size_t i = 0; i < found.count; i++) found.data[i].heading -= turned_by;
        }
        append(attempt, &attempt->path, found.data, found.count);
        face_as_asked(attempt, &attempt->question->regions[place + 1]);
    }
    ARRAY_FREE(work->context, found);
    return attempt->outcome;
}

outcome wbr_attempt_visit(attempt *attempt, size_t place, const region *goal)
{
    attempt->path.count = 0;
    if (!attempt->walk.ends[END_START] || attempt->leg != place) begin_leg(attempt, place);
    wbr_walk_set_goal(&attempt->walk, goal);
    attempt->outcome = wbr_search(&attempt->walk, attempt->most_cells, &attempt->closest);
    if (attempt->outcome.verdict == WBR_FITS) wbr_chain_waypoints(&attempt->walk, &attempt->path);
    return attempt->outcome;
}

void wbr_attempt_smooth(attempt *attempt, waypoint_array *path, bool centre)
{
    treat_between_rides(attempt, path, (const region *[2]){NULL, NULL},
                        centre ? wbr_centre : wbr_cut_corners);
}

static waypoint rounded(waypoint pose)
{
    pose.at = (vec2){round(pose.at.x * POSITION_UNITS) / POSITION_UNITS,
                     round(pose.at.y * POSITION_UNITS) / POSITION_UNITS};
    pose.heading = round(pose.heading * HEADING_UNITS) / HEADING_UNITS;
    return pose;
}

static void round_path(attempt *attempt, waypoint_array *path)
{
    work *work = &attempt->question->work;
    waypoint_array written = {0};
    for (size_t i = 0; i < path->count; i++) {
        waypoint pose = path->data[i], before = path->data[i - (i > 0)];
        int parts = 1 + (int)(fabs(pose.heading - before.heading) / GREATEST_TURN);
        for (int part = 1; part < parts; part++)
            PUSH(work, written, rounded(waypoint_between(before, pose, (double)part / parts)));
        if (i == 0 || pose.by_lift ||
            v2_distance(before.at, pose.at) + fabs(pose.heading - before.heading) > 0)
            PUSH(work, written, rounded(pose));
    }
    ARRAY_FREE(work->context, *path);
    *path = written;
}

bool wbr_attempt_visits(const attempt *attempt, const region *start, const region *goals,
                        size_t goal_count)
{
    const space *space = &attempt->space;
    const waypoint *poses = attempt->path.data;
    size_t count = attempt->path.count, at = 0;
    if (count == 0 || (start && !wbr_written_pose_is_at(space, start, poses[0]))) return false;
    for (size_t i = 0; i + 1 < goal_count; i++)
        while (at < count && !wbr_written_pose_is_at(space, &goals[i], poses[at])) at++;
    return at < count && wbr_written_pose_is_at(space, &goals[goal_count - 1], poses[count - 1]);
}

bool wbr_attempt_prove(attempt *attempt, const region *start, const region *goals,
                       size_t goal_count)
{
    waypoint_array *path = &attempt->path;
    round_path(attempt, path);
    motion_test test = {.certify = true};
    return wbr_path_is_clear(&attempt->space, path, &test) &&
           wbr_attempt_visits(attempt, start, goals, goal_count) &&
           wbr_path_solid(&attempt->space, path) == WBR_NONE &&
           attempt->question->work.status == WBR_OK;
}
