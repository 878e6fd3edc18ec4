// Tessellated bodies and random poses, for tests and benchmarks of shapes and worlds.
#ifndef TESTS_SUPPORT_BODIES_H
#define TESTS_SUPPORT_BODIES_H

#include "geom/vec.h"
#include "support/random.h"

#include <wideberth/mesh.h>

#define CUBE_VERTICES(cuts) (6 * ((cuts) + 1) * ((cuts) + 1))
#define CUBE_TRIANGLES(cuts) (12 * (cuts) * (cuts))

// Fills the arrays with the cube from -0.5 to 0.5, each face cut into `cuts` by `cuts` squares.
static inline wbr_triangles cut_cube(uint32_t cuts, vec3 *vertices, uint32_t *indices)
{
    uint32_t v = 0, *index = indices;
    for (uint32_t face = 0; face < 6; face++) {
        for (uint32_t i = 0; i <= cuts; i++) {
            for (uint32_t j = 0; j <= cuts; j++, v++) {
                double p[3];
                uint32_t axis = face % 3, top = face / 3;
                p[axis] = top - 0.5;
                p[(axis + 2 - top) % 3] = (double)i / cuts - 0.5;
                p[(axis + 1 + top) % 3] = (double)j / cuts - 0.5;
                vertices[v] = (vec3){p[0], p[1], p[2]};
                if (i == cuts || j == cuts) continue;
                uint32_t square[6] = {v, v + cuts + 1, v + cuts + 2, v, v + cuts + 2, v + 1};
                memcpy(index, square, sizeof square);
                index += 6;
            }
        }
    }
    return (wbr_triangles){&vertices->x, v, 0, indices, CUBE_TRIANGLES(cuts), 0};
}

// Takes a point of that cube to a ball whose radius, about 0.5, rises and falls by `bumps`.
static inline vec3 onto_ball(vec3 p, double bumps)
{
    vec3 d = v3_unit(p);
    return v3_scale(d, 0.5 + bumps * sin(5 * d.x) * sin(4 * d.y + 1) * cos(6 * d.z));
}

static inline vec3 vector_within(uint64_t *seed, double size)
{
    double x = random_between(seed, -size, size), y = random_between(seed, -size, size);
    return (vec3){x, y, random_between(seed, -size, size)};
}

static inline wbr_pose pose_within(uint64_t *seed, double size)
{
    vec3 position = vector_within(seed, size), q = vector_within(seed, 1);
    return (wbr_pose){position, {q.x, q.y, q.z, random_between(seed, -1, 1)}};
}

// Turns a pose by a small rotation vector, in radians, and moves it.
static inline wbr_pose nudged(wbr_pose pose, vec3 shift, vec3 turn)
{
    vec3 half = v3_scale(turn, 0.5), axis = {pose.rotation.x, pose.rotation.y, pose.rotation.z};
    double w = pose.rotation.w - v3_dot(half, axis);
    axis = v3_add(axis, v3_add(v3_scale(half, pose.rotation.w), v3_cross(half, axis)));
    double k = 1 / sqrt(v3_dot(axis, axis) + w * w);
    return (wbr_pose){v3_add(pose.position, shift), {axis.x * k, axis.y * k, axis.z * k, w * k}};
}

#endif
