// route-door: a load of 2 x 0.88 x 1.9 m through a door of 0.9 m that is off the straight line.
// Each side is timed from triangles to a route. Ours is also smoothed and proved; the peer's is
// not. PLACEMENTS in the environment makes a shorter run.
#include "geom/vec.h"
#include "ompl_peer.h"
#include "workloads.h"

#include <wideberth/route.h>

#include <stdlib.h>

enum { PLACEMENTS = 10, REPEATS = 3, BOXES = 8 };

static const wbr_bounds HALL[BOXES] = {
    {{-6, -4, -0.2}, {6, 4, 0}},     {{-6, -4, 3}, {6, 4, 3.2}},    {{-6.2, -4, 0}, {-6, 4, 3}},
    {{6, -4, 0}, {6.2, 4, 3}},       {{-6, -4.2, 0}, {6, -4, 3}},   {{-6, 4, 0}, {6, 4.2, 3}},
    {{-0.1, -4, 0}, {0.1, 0.25, 3}}, {{-0.1, 1.15, 0}, {0.1, 4, 3}}};

// Bits 0, 1 and 2 of a corner's number say whether it is at the high end of X, Y and Z.
static const uint32_t FACES[] = {0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6, 0, 1, 5, 0, 5, 4,
                                 2, 6, 7, 2, 7, 3, 0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5};

typedef struct door_scene {
    vec3 corners[BOXES][8];
    wbr_triangles boxes[BOXES];
    ompl_question question;
} door_scene;

static void place_scene(door_scene *scene, uint64_t *seed)
{
    double angle = random_between(seed, 0, 2 * PI), c = cos(angle), s = sin(angle);
    vec3 offset = {0, 0, random_between(seed, -20, 0)};
    offset.x = random_between(seed, -90, 0);
    offset.y = random_between(seed, -90, 0);
    wbr_transform placement =
        transform_from_axes((vec3){c, s, 0}, (vec3){-s, c, 0}, (vec3){0, 0, 1}, offset);
    scene->question = (ompl_question){.obstacles = scene->boxes + 1, // all but the floor
                                      .obstacle_count = BOXES - 1,
                                      .area = bounds_empty(),
                                      .load = {2, 0.88, 1.9},
                                      .from = transform_point(&placement, (vec3){-3, -2, 0}),
                                      .to = transform_point(&placement, (vec3){3, 2, 0}),
                                      .stride = 0.005,
                                      .seconds = 30};
    for (size_t i = 0; i < BOXES; i++) {
        for (int j = 0; j < 8; j++) {
            vec3 low = HALL[i].min, high = HALL[i].max;
            vec3 corner = {j & 1 ? high.x : low.x, j & 2 ? high.y : low.y, j & 4 ? high.z : low.z};
            scene->corners[i][j] = transform_point(&placement, corner);
            if (i == 0)
                scene->question.area = bounds_with(scene->question.area, scene->corners[i][j]);
        }
        scene->boxes[i] = (wbr_triangles){&scene->corners[i]->x, 8, 0, FACES, 12, 0};
    }
}

static wbr_model *build_model(const door_scene *scene)
{
    wbr_builder *builder;
    BENCH_OK(wbr_builder_create(NULL, &builder, &error));
    for (size_t i = 0; i < BOXES; i++) {
        wbr_part part = {.transform = transform_identity()};
        BENCH_OK(wbr_builder_add_shape(builder, &scene->boxes[i], &part.shape, &error));
        wbr_item item = wbr_item_default();
        item.parts = &part;
        item.part_count = 1;
        BENCH_OK(wbr_builder_add_item(builder, &item, NULL, &error));
    }
    wbr_model *model;
    BENCH_OK(wbr_builder_finish(builder, &model, &error));
    wbr_builder_destroy(builder);
    return model;
}

static void plan(void *data)
{
    const door_scene *scene = data;
    wbr_model *model = build_model(scene);
    wbr_site *site;
    BENCH_OK(wbr_site_create(model, NULL, &site, &error));
    wbr_load load = wbr_load_default();
    load.length = scene->question.load.x;
    load.width = scene->question.load.y;
    load.height = scene->question.load.z;
    wbr_place places[] = {{.point = scene->question.from}, {.point = scene->question.to}};
    wbr_route *route;
    BENCH_OK(wbr_route_find(site, &load, places, 2, NULL, &route, &error));
    if (route->verdict != WBR_FITS) bench_fail("the load has 20 mm to spare, but does not fit");
    wbr_route_destroy(route);
    wbr_site_destroy(site);
    wbr_model_destroy(model);
}

static int compare(const void *a, const void *b)
{
    double x = *(const double *)a, y = *(const double *)b;
    return (x > y) - (x < y);
}

static double median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

// The peer is random, so its best of several would measure luck: the median stands for both.
void route_door(const bench_job *job)
{
    const char *asked = getenv("PLACEMENTS");
    size_t count = asked ? (size_t)clamp(strtod(asked, NULL), 1, PLACEMENTS) : PLACEMENTS;
    double ours[PLACEMENTS], theirs[PLACEMENTS];
    uint64_t seed = 1;
    ompl_seed(1);
    for (size_t i = 0; i < count; i++) {
        door_scene scene;
        place_scene(&scene, &seed);
        ours[i] = bench_best(REPEATS, plan, &scene);
        double start = bench_seconds();
        bool found = ompl_plan(&scene.question);
        theirs[i] = bench_seconds() - start;
        bench_note("placement %zu: %.4f s, OMPL %.4f s%s", i + 1, ours[i], theirs[i],
                   found ? "" : " with no route found");
    }
    bench_row(job->workload, "OMPL RRTConnect with FCL", median(ours, count),
              median(theirs, count));
}
