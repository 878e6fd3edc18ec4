#include "support/scene.h"

#include "base/array.h"
#include "geom/vec.h"
#include "support/check.h"

typedef struct draft {
    wbr_item item;
    ARRAY(wbr_part) parts;
} draft;

struct scene {
    wbr_builder *builder;
    wbr_transform placement;
    ARRAY(draft) drafts;
};

// Bits 0, 1 and 2 of a corner's number say whether it is at the high end of X, Y and Z.
static const uint32_t BOX_INDICES[] = {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4,
                                       2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5};

scene *scene_create(wbr_context *context)
{
    scene *made = NEW_ZEROED(NULL, scene, 1);
    assert_non_null(made);
    made->placement = transform_identity();
    assert_ok(wbr_builder_create(context, &made->builder, &error));
    return made;
}

void scene_place(scene *scene, double angle, wbr_vec3 offset)
{
    double c = cos(angle), s = sin(angle);
    scene->placement =
        transform_from_axes((vec3){c, s, 0}, (vec3){-s, c, 0}, (vec3){0, 0, 1}, offset);
}

wbr_vec3 scene_point(const scene *scene, wbr_vec3 point)
{
    return transform_point(&scene->placement, point);
}

static wbr_item_kind kind_of(const wbr_item *item)
{
    if (wbr_item_is_a(item, "IfcSpace")) return WBR_ITEM_ROOM;
    if (wbr_item_is_a(item, "IfcOpeningElement")) return WBR_ITEM_OPENING;
    return wbr_item_is_a(item, "IfcBuildingStorey") ? WBR_ITEM_STOREY : WBR_ITEM_SOLID;
}

uint32_t scene_group(scene *scene, const char *name, const char *class_name)
{
    draft fresh = {.item = wbr_item_default()};
    fresh.item.id = fresh.item.name = name;
    fresh.item.class_name = class_name;
    fresh.item.kind = kind_of(&fresh.item);
    fresh.item.placement = scene->placement;
    assert_ok(ARRAY_PUSH(NULL, scene->drafts, fresh, &error));
    return (uint32_t)scene->drafts.count - 1;
}

static void add_part(scene *scene, uint32_t item, const wbr_triangles *triangles)
{
    wbr_part part = {.transform = scene->placement};
    assert_ok(wbr_builder_add_shape(scene->builder, triangles, &part.shape, &error));
    assert_ok(ARRAY_PUSH(NULL, scene->drafts.data[item].parts, part, &error));
}

uint32_t scene_triangles(scene *scene, const char *name, const char *class_name,
                         const wbr_triangles *triangles)
{
    uint32_t item = scene_group(scene, name, class_name);
    add_part(scene, item, triangles);
    return item;
}

// A box whose high end in X is lifted by `rise`.
static void add_sheared_box(scene *scene, uint32_t item, wbr_bounds box, double rise)
{
    double xyz[24];
    for (size_t i = 0; i < 8; i++) {
        xyz[3 * i] = i & 1 ? box.max.x : box.min.x;
        xyz[3 * i + 1] = i & 2 ? box.max.y : box.min.y;
        xyz[3 * i + 2] = (i & 4 ? box.max.z : box.min.z) + (i & 1 ? rise : 0);
    }
    add_part(scene, item, &(wbr_triangles){xyz, 8, 0, BOX_INDICES, 12, 0});
}

void scene_add_box(scene *scene, uint32_t item, wbr_bounds box)
{
    add_sheared_box(scene, item, box, 0);
}

uint32_t scene_box(scene *scene, const char *name, const char *class_name, wbr_bounds box)
{
    uint32_t item = scene_group(scene, name, class_name);
    scene_add_box(scene, item, box);
    return item;
}

uint32_t scene_ramp(scene *scene, const char *name, const char *class_name, wbr_bounds box,
                    double thickness)
{
    uint32_t item = scene_group(scene, name, class_name);
    double rise = box.max.z - box.min.z;
    box.max.z = box.min.z;
    box.min.z -= thickness;
    add_sheared_box(scene, item, box, rise);
    return item;
}

uint32_t scene_sheet(scene *scene, const char *name, const char *class_name,
                     const wbr_vec3 corners[4])
{
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    double xyz[12];
    memcpy(xyz, corners, sizeof xyz);
    return scene_triangles(scene, name, class_name, &(wbr_triangles){xyz, 4, 0, indices, 2, 0});
}

wbr_item *scene_item(scene *scene, uint32_t item)
{
    assert_true(item < scene->drafts.count);
    return &scene->drafts.data[item].item;
}

wbr_model *scene_finish(scene *scene)
{
    for (size_t i = 0; i < scene->drafts.count; i++) {
        draft *next = &scene->drafts.data[i];
        next->item.parts = next->parts.data;
        next->item.part_count = next->parts.count;
        assert_ok(wbr_builder_add_item(scene->builder, &next->item, NULL, &error));
        ARRAY_FREE(NULL, next->parts);
    }
    wbr_model *model;
    assert_ok(wbr_builder_finish(scene->builder, &model, &error));
    wbr_builder_destroy(scene->builder);
    ARRAY_FREE(NULL, scene->drafts);
    wbr_free(NULL, scene);
    return model;
}
