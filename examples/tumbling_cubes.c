// Cubes tumble down a column onto a floor, and the world tells when they meet and part.
#include <wideberth/world.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { CUBES = 6, FRAMES = 120 };

static wbr_error error;

static void check(wbr_status status)
{
    if (status == WBR_OK) return;
    fprintf(stderr, "%s\n", error.message);
    exit(1);
}

// Higher cubes fall faster, and so pass through those below.
static wbr_pose cube_pose(int cube, int frame)
{
    double time = (double)frame / FRAMES, half_angle = time * (1 + cube);
    wbr_vec3 position = {0.6 * cube, 0, (2 + 2 * cube) * (1 - time) + 0.1 * cube};
    wbr_quat rotation = {0.6 * sin(half_angle), 0.8 * sin(half_angle), 0, cos(half_angle)};
    return (wbr_pose){position, rotation};
}

static void report(const wbr_world *world, const wbr_step *step, int frame)
{
    for (size_t i = 0; i < step->begun_count; i++) {
        wbr_pair pair = step->begun[i];
        wbr_separation contact;
        check(wbr_world_distance(world, pair.a, pair.b, &contact, &error));
        printf("frame %3d: %u meets %u, %.1f mm deep\n", frame, pair.a, pair.b,
               -1000 * contact.distance);
    }
    for (size_t i = 0; i < step->ended_count; i++)
        printf("frame %3d: %u leaves %u\n", frame, step->ended[i].a, step->ended[i].b);
}

int main(void)
{
    wbr_shape *cube, *slab;
    wbr_world *world;
    check(wbr_shape_create_box(NULL, (wbr_vec3){0.5, 0.5, 0.5}, &cube, &error));
    check(wbr_shape_create_box(NULL, (wbr_vec3){10, 10, 0.5}, &slab, &error));
    check(wbr_world_create(NULL, NULL, &world, &error));

    // The cubes share a shape, and are bodies 0 to CUBES - 1.
    uint32_t body;
    for (int i = 0; i < CUBES; i++) check(wbr_world_add(world, cube, NULL, &body, &error));
    wbr_body_options ground = wbr_body_options_default();
    ground.kind = WBR_BODY_STATIC;
    ground.pose.position.z = -0.5;
    check(wbr_world_add(world, slab, &ground, &body, &error));
    printf("the floor is body %u\n", body);

    for (int frame = 0; frame < FRAMES; frame++) {
        wbr_pose poses[CUBES];
        for (int i = 0; i < CUBES; i++) poses[i] = cube_pose(i, frame);
        check(wbr_world_move_batch(world, NULL, poses, CUBES, 0, &error));

        const wbr_step *step;
        check(wbr_world_step(world, &step, &error));
        report(world, step, frame);
    }

    wbr_world_destroy(world);
    wbr_shape_destroy(cube);
    wbr_shape_destroy(slab);
    return 0;
}
