// Elements that place shared shapes. Their placements are used to save work, and may change
// nothing.
#include "base/error.h"
#include "base/memory.h"
#include "clash/shapes.h"
#include "support/allocator.h"
#include "support/check.h"

#include <stdio.h>

enum { SIDES = 32 };
static const double RADIUS = 0.1;

// Each is a rod along Y, with a thin collar that it may have anywhere along it.
typedef struct rod {
    wbr_transform place;
    double collar;
} rod;

static wbr_status add_part(wbr_builder *builder, const shape *one, bool baked, wbr_part *part,
                           wbr_error *error)
{
    static shape placed;
    placed = *one;
    if (baked) {
        move_shape(&placed, &part->transform);
        part->transform = transform_identity();
    }
    wbr_triangles triangles = {.vertices = (const double *)placed.vertices,
                               .vertex_count = placed.vertex_count,
                               .indices = (const uint32_t *)placed.indices,
                               .triangle_count = placed.triangle_count};
    return wbr_builder_add_shape(builder, &triangles, &part->shape, error);
}

// `baked` gives each rod shapes of its own, in the model's axes.
static wbr_status add_rods(wbr_builder *builder, const rod *rods, size_t count, bool baked,
                           wbr_error *error)
{
    static shape shapes[2];
    memset(shapes, 0, sizeof shapes);
    add_pipe(&shapes[0], (vec3){0, 0, 0}, 0.5, RADIUS, 0, SIDES);
    add_box(&shapes[1], box_of(-0.15, 0.15, -0.005, 0.005, -0.15, 0.15), true);
    for (size_t i = 0; i < count; i++) {
        wbr_transform shift = turn_about((vec3){0, 0, 1}, 0, (vec3){0, rods[i].collar, 0});
        wbr_part parts[2] = {{0, rods[i].place}, {1, transform_compose(&rods[i].place, &shift)}};
        for (int k = 0; k < 2 && (baked || i == 0); k++)
            TRY(add_part(builder, &shapes[k], baked, &parts[k], error));
        char id[24];
        snprintf(id, sizeof id, "%zu", i);
        wbr_item item = wbr_item_default();
        item.id = id;
        item.parts = parts;
        item.part_count = 2;
        TRY(wbr_builder_add_item(builder, &item, NULL, error));
    }
    return WBR_OK;
}

static wbr_status clash_rods(wbr_context *context, const rod *rods, size_t count, bool baked,
                             double clearance, wbr_clashes **clashes, wbr_error *error)
{
    wbr_builder *builder;
    wbr_model *model = NULL;
    TRY(wbr_builder_create(context, &builder, error));
    wbr_status status = add_rods(builder, rods, count, baked, error);
    if (status == WBR_OK) status = wbr_builder_finish(builder, &model, error);
    wbr_builder_destroy(builder);
    wbr_clash_options options = wbr_clash_options_default();
    options.clearance = clearance;
    if (status == WBR_OK) status = wbr_clashes_find(model, &options, clashes, error);
    wbr_model_destroy(model);
    return status;
}

static vec3 random_point(uint64_t *seed, double half)
{
    double x = random_between(seed, -half, half), y = random_between(seed, -half, half);
    return (vec3){x, y, random_between(seed, -half, half)};
}

// Turned at random and far from the origin, after a stretch, a mirror or a shear along X.
static wbr_transform random_place(uint64_t *seed, vec3 at, vec3 x_axis)
{
    vec3 axis = random_point(seed, 1);
    wbr_transform turn =
        turn_about(axis, random_between(seed, 0, 2 * PI), v3_add(at, (vec3){4e5, 5e6, 100}));
    wbr_transform shaped =
        transform_from_axes(x_axis, (vec3){0, 1, 0}, (vec3){0, 0, 1}, (vec3){0, 0, 0});
    return transform_compose(&turn, &shaped);
}

TEST(instances_clash_as_their_baked_triangles_do)
{
    static const vec3 x_axes[] = {{1, 0, 0}, {-1, 0, 0}, {2, 0, 0}, {1, 0.7, 0}, {0.3, 2, 0}};
    uint64_t seed = 9;
    rod rods[30];
    for (size_t i = 0; i < COUNT_OF(rods); i++)
        rods[i] = (rod){random_place(&seed, random_point(&seed, 1), x_axes[i % 5]),
                        0.1 * (double)(i % 4)};
    for (int spaced = 0; spaced < 2; spaced++) {
        wbr_clashes *found[2];
        for (int baked = 0; baked < 2; baked++)
            assert_ok(
                clash_rods(NULL, rods, COUNT_OF(rods), baked, 0.1 * spaced, &found[baked], &error));
        assert_true(wbr_clashes_count(found[1]) > 10);
        assert_int_equal(wbr_clashes_count(found[0]), wbr_clashes_count(found[1]));
        for (size_t i = 0; i < wbr_clashes_count(found[0]); i++) {
            const wbr_clash *a = wbr_clashes_at(found[0], i), *b = wbr_clashes_at(found[1], i);
            assert_string_equal(a->id, b->id);
            assert_near(a->depth, b->depth, 0.001);
            assert_near(a->distance, b->distance, 0.0002);
        }
        for (int baked = 0; baked < 2; baked++) wbr_clashes_destroy(found[baked]);
    }
}

static void make_twins(rod *rods, size_t count)
{
    static const vec3 x_axes[] = {{1, 0, 0}, {1, 0, 0}, {-1, 0, 0}, {0.5, 0, 0}};
    uint64_t seed = 2;
    for (size_t i = 0; i < count; i += 2)
        rods[i] = rods[i + 1] = (rod){
            random_place(&seed, (vec3){5 * (double)i, 0, 0}, x_axes[i / 2 % 4]), i < 8 ? 0 : 0.3};
}

TEST(each_duplicate_has_its_own_deepest_point)
{
    rod rods[16];
    make_twins(rods, COUNT_OF(rods));
    wbr_clashes *clashes;
    assert_ok(clash_rods(NULL, rods, COUNT_OF(rods), false, 0, &clashes, &error));
    assert_int_equal(wbr_clashes_count(clashes), 8);
    const wbr_clash *clash;
    for (size_t i = 0; (clash = wbr_clashes_at(clashes, i)); i++) {
        const wbr_transform *place = &rods[clash->a->item].place;
        wbr_transform inverse = transform_inverse(place);
        vec3 at = transform_point(&inverse, clash->at);
        assert_int_equal(clash->kind, WBR_CLASH_DUPLICATE);
        assert_near(clash->depth, RADIUS * fabs(transform_determinant(place)), 0.0015);
        assert_true(hypot(at.x, at.z) < 0.02 && fabs(at.y) < 0.46);
    }
    wbr_clashes_destroy(clashes);
}

static wbr_status clash_twins(wbr_context *context, void *data, wbr_error *error)
{
    wbr_clashes *clashes;
    TRY(clash_rods(context, data, 4, false, 0, &clashes, error));
    wbr_clashes_destroy(clashes);
    return WBR_OK;
}

TEST(any_allocation_may_fail)
{
    rod rods[4];
    make_twins(rods, COUNT_OF(rods));
    fail_each_allocation(clash_twins, rods);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(instances_clash_as_their_baked_triangles_do),
        cmocka_unit_test(each_duplicate_has_its_own_deepest_point),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
