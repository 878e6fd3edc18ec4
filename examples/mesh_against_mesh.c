// Two octahedra: how far apart they are, when they first touch, and which triangles then cross.
#include <wideberth/mesh.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const double vertices[] = {1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0, 1, 0, 0, -1};
static const uint32_t indices[] = {0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4,
                                   2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5};

static wbr_error error;

static void check(wbr_status status)
{
    if (status == WBR_OK) return;
    fprintf(stderr, "%s\n", error.message);
    exit(1);
}

int main(void)
{
    wbr_triangles triangles = {
        .vertices = vertices, .vertex_count = 6, .indices = indices, .triangle_count = 8};
    wbr_mesh *mesh;
    check(wbr_mesh_create(NULL, &triangles, &mesh, &error));

    // One mesh serves as both. The first stays at the origin, which a NULL pose means; the second
    // comes in along x, and makes an eighth of a turn about it.
    wbr_motion motion = {.from = {{5, 0, 0}, {0, 0, 0, 1}},
                         .to = {{1, 0, 0}, {0.3826834, 0, 0, 0.9238795}}};

    wbr_mesh_gap gap;
    check(wbr_mesh_distance(mesh, NULL, mesh, &motion.from, INFINITY, &gap, &error));
    printf("they start %.3f m apart, nearest at x = %.3f and %.3f\n", gap.distance, gap.point_a.x,
           gap.point_b.x);

    wbr_mesh_impact impact;
    check(wbr_mesh_sweep(mesh, NULL, mesh, &motion, 1e-6, &impact, &error));
    printf("they first touch %.0f%% of the way\n", 100 * impact.time);

    wbr_pairs crossing = {0};
    check(wbr_mesh_pairs(mesh, NULL, mesh, &motion.to, &crossing, &error));
    printf("at the end %zu pairs of triangles meet:", crossing.count);
    for (size_t i = 0; i < crossing.count; i++)
        printf(" %u-%u", crossing.data[i].a, crossing.data[i].b);
    printf("\n");

    wbr_pairs_free(&crossing);
    wbr_mesh_destroy(mesh);
    return 0;
}
