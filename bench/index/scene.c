#include "scene.h"

#include "geom/vec.h"

#include <stdlib.h>

enum { CLUSTERS = 32, FAR_BOXES = 100, ONE_MOVER_IN = 20 };

// Two boxes of mean side 1 overlap within a volume of 8, so this makes 1.5 pairs for each box.
#define BOXES_PER_VOLUME 0.375

static double gaussian(uint64_t *seed)
{
    double radius = sqrt(-2 * log(1 - random_between(seed, 0, 1)));
    return radius * cos(random_between(seed, 0, 2 * PI));
}

static void set_extent(float *box, int axis, double centre, double side)
{
    box[axis] = (float)(centre - side / 2);
    box[3 + axis] = (float)(centre + side / 2);
}

static void draw_uniform(scene *scene, uint64_t *seed)
{
    for (size_t i = 0; i < scene->count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            double centre = random_between(seed, 0, scene->width);
            set_extent(scene->boxes + 6 * i, axis, centre, random_between(seed, 0.5, 1.5));
        }
    }
}

// Sizes run from 1/8 to 4, as many in each octave. The clusters are as wide as keeps the number of
// pairs near that of the uniform scene.
static void draw_clustered(scene *scene, uint64_t *seed)
{
    double centres[CLUSTERS][3];
    for (int i = 0; i < CLUSTERS; i++)
        for (int axis = 0; axis < 3; axis++)
            centres[i][axis] = random_between(seed, 0, 4 * scene->width);
    for (size_t i = 0; i < scene->count; i++) {
        const double *centre = centres[random_bits(seed) % CLUSTERS];
        double side = exp2(random_between(seed, -3, 2));
        for (int axis = 0; axis < 3; axis++)
            set_extent(scene->boxes + 6 * i, axis, centre[axis] + gaussian(seed) * scene->width / 8,
                       side);
    }
}

static void add_outliers(scene *scene, uint64_t *seed)
{
    for (size_t i = 0; i < FAR_BOXES; i++) {
        double way[3];
        for (int axis = 0; axis < 3; axis++) way[axis] = gaussian(seed);
        double scale = 1000 * scene->width / v3_length((vec3){way[0], way[1], way[2]});
        for (int axis = 0; axis < 3; axis++)
            set_extent(scene->boxes + 6 * i * (scene->count / FAR_BOXES), axis, way[axis] * scale,
                       1);
    }
    for (int axis = 0; axis < 3; axis++) set_extent(scene->boxes + 6, axis, 0, 2002 * scene->width);
}

scene scene_create(scene_shape shape, size_t count)
{
    uint64_t seed = 1;
    scene scene = {.count = count, .width = cbrt((double)count / BOXES_PER_VOLUME)};
    scene.mover_boxes = scene.boxes = bench_allocate(count, 6 * sizeof(float));
    (shape == SCENE_CLUSTERED ? draw_clustered : draw_uniform)(&scene, &seed);
    if (shape == SCENE_OUTLIERS) add_outliers(&scene, &seed);

    scene.mover_count = shape == SCENE_RESTING ? count / ONE_MOVER_IN : count;
    if (shape == SCENE_RESTING) {
        scene.mover_boxes = bench_allocate(scene.mover_count, 6 * sizeof(float));
        scene.movers = bench_allocate(scene.mover_count, sizeof(uint32_t));
        for (size_t i = 0; i < scene.mover_count; i++)
            scene.movers[i] = (uint32_t)(i * ONE_MOVER_IN + random_bits(&seed) % ONE_MOVER_IN);
    }
    scene.speeds = bench_allocate(scene.mover_count, 3 * sizeof(float));
    for (size_t i = 0; i < 3 * scene.mover_count; i++)
        scene.speeds[i] = (float)random_between(&seed, -0.05, 0.05);
    return scene;
}

void scene_step(scene *scene)
{
    for (size_t i = 0; i < scene->mover_count; i++) {
        float *box = scene->boxes + 6 * (scene->movers ? scene->movers[i] : i);
        for (int k = 0; k < 6; k++) box[k] += scene->speeds[3 * i + k % 3];
        if (scene->movers) memcpy(scene->mover_boxes + 6 * i, box, 6 * sizeof *box);
    }
}

void scene_destroy(scene *scene)
{
    if (scene->movers) free(scene->mover_boxes);
    free(scene->movers);
    free(scene->boxes);
    free(scene->speeds);
}
