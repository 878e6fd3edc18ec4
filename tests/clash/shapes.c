#include "clash/shapes.h"

#include "support/check.h"

wbr_bounds box_of(double x0, double x1, double y0, double y1, double z0, double z1)
{
    return (wbr_bounds){{x0, y0, z0}, {x1, y1, z1}};
}

static uint32_t add_vertex(shape *to, vec3 point)
{
    assert_true(to->vertex_count < SHAPE_ROOM);
    to->vertices[to->vertex_count] = point;
    return to->vertex_count++;
}

static void add_corners(shape *to, uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    assert_true(to->triangle_count + 2 <= SHAPE_ROOM);
    uint32_t both[2][3] = {{a, b, c}, {a, c, d}};
    memcpy(to->indices[to->triangle_count], both, sizeof both);
    to->triangle_count += 2;
}

void add_quad(shape *to, vec3 a, vec3 b, vec3 c, vec3 d)
{
    uint32_t first = add_vertex(to, a);
    add_vertex(to, b);
    add_vertex(to, c);
    add_vertex(to, d);
    add_corners(to, first, first + 1, first + 2, first + 3);
}

void add_box(shape *to, wbr_bounds box, bool indexed)
{
    static const uint32_t faces[6][4] = {{0, 2, 3, 1}, {4, 5, 7, 6}, {0, 1, 5, 4},
                                         {2, 6, 7, 3}, {0, 4, 6, 2}, {1, 3, 7, 5}};
    vec3 p[8];
    uint32_t first = to->vertex_count;
    for (int i = 0; i < 8; i++) {
        p[i] = (vec3){i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                      i & 4 ? box.max.z : box.min.z};
        if (indexed) add_vertex(to, p[i]);
    }
    for (int i = 0; i < 6; i++) {
        const uint32_t *f = faces[i];
        if (indexed)
            add_corners(to, first + f[0], first + f[1], first + f[2], first + f[3]);
        else
            add_quad(to, p[f[0]], p[f[1]], p[f[2]], p[f[3]]);
    }
}

void add_pipe(shape *to, vec3 centre, double half_length, double outer, double inner, int sides)
{
    const vec2 section[4] = {
        {inner, -half_length}, {outer, -half_length}, {outer, half_length}, {inner, half_length}};
    for (int i = 0; i < sides; i++) {
        vec3 p[2][4];
        for (int k = 0; k < 8; k++) {
            double angle = 2 * PI * ((i + (k >= 4)) % sides) / sides;
            vec2 at = section[k % 4];
            p[k / 4][k % 4] = v3_add(centre, (vec3){at.x * cos(angle), at.y, at.x * sin(angle)});
        }
        for (int k = 0; k < (inner > 0 ? 4 : 3); k++)
            add_quad(to, p[0][k], p[0][(k + 1) % 4], p[1][(k + 1) % 4], p[1][k]);
    }
}

void flip_from(shape *one, uint32_t first)
{
    for (uint32_t i = first; i < one->triangle_count; i++) {
        uint32_t corner = one->indices[i][0];
        one->indices[i][0] = one->indices[i][1];
        one->indices[i][1] = corner;
    }
}

void move_shape(shape *one, const wbr_transform *by)
{
    for (uint32_t i = 0; i < one->vertex_count; i++)
        one->vertices[i] = transform_point(by, one->vertices[i]);
}

// Rodrigues' formula.
wbr_transform turn_about(vec3 axis, double angle, vec3 then_move)
{
    vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    axis = v3_unit(axis);
    for (int i = 0; i < 3; i++) {
        vec3 along = v3_scale(axis, v3_dot(axis, axes[i]));
        axes[i] = v3_add(along, v3_add(v3_scale(v3_sub(axes[i], along), cos(angle)),
                                       v3_scale(v3_cross(axis, axes[i]), sin(angle))));
    }
    return transform_from_axes(axes[0], axes[1], axes[2], then_move);
}

uint32_t add_shape(scene *to, const char *name, const shape *one)
{
    wbr_triangles triangles = {.vertices = (const double *)one->vertices,
                               .vertex_count = one->vertex_count,
                               .indices = (const uint32_t *)one->indices,
                               .triangle_count = one->triangle_count};
    return scene_triangles(to, name, NULL, &triangles);
}

outcome meet(const shape *a, const shape *b, double angle, vec3 offset)
{
    scene *both = scene_create(NULL);
    scene_place(both, angle, offset);
    add_shape(both, "a", a);
    add_shape(both, "b", b);
    wbr_model *model = scene_finish(both);
    wbr_clash_options options = wbr_clash_options_default();
    options.clearance = 0.05;
    wbr_clashes *clashes;
    assert_ok(wbr_clashes_find(model, &options, &clashes, &error));
    assert_int_equal(wbr_clashes_skip_count(clashes), 0);
    const wbr_clash *clash = wbr_clashes_at(clashes, 0);
    outcome found = {.kind = NO_CLASH};
    if (clash)
        found = (outcome){clash->kind, clash->flags, clash->depth, clash->distance, clash->at};
    wbr_clashes_destroy(clashes);
    wbr_model_destroy(model);
    return found;
}

outcome meet_anywhere(const shape *a, const shape *b)
{
    outcome plain = meet(a, b, 0, (vec3){0, 0, 0});
    uint64_t seed = 5;
    for (int i = 0; i < 6; i++) {
        vec3 offset = {random_between(&seed, 3e5, 7e5), random_between(&seed, 5e6, 6e6), 431.7};
        outcome moved = meet(i % 2 ? a : b, i % 2 ? b : a, random_between(&seed, 0, 2 * PI),
                             v3_scale(offset, i < 4 ? 1 : -1e-5));
        assert_int_equal(moved.kind, plain.kind);
        assert_int_equal(moved.flags, plain.flags);
        assert_near(moved.depth, plain.depth, 0.001);
        assert_near(moved.distance, plain.distance, 0.0002);
    }
    return plain;
}
