// Building a model from boxes, sheets and ramps. Any failure fails the test.
//
//     scene *s = scene_create(NULL);
//     scene_place(s, PI / 6, (wbr_vec3){500000, 4000000, 12});
//     scene_box(s, "floor", "IfcSlab", (wbr_bounds){{0, 0, -0.2}, {8, 6, 0}});
//     uint32_t room = scene_box(s, "Plant", "IfcSpace", (wbr_bounds){{0, 0, 0}, {8, 6, 3}});
//     scene_item(s, room)->long_name = "Plant room";
//     wbr_model *model = scene_finish(s);
//
// Each item's id is its name. The classes IfcSpace, IfcOpeningElement and IfcBuildingStorey set the
// item's kind. A class may be NULL. Text is not copied until scene_finish.
#ifndef TESTS_SUPPORT_SCENE_H
#define TESTS_SUPPORT_SCENE_H

#include <wideberth/model.h>

typedef struct scene scene;

scene *scene_create(wbr_context *context);

// What is added from now on is turned by `angle` about Z, then moved by `offset`.
void scene_place(scene *scene, double angle, wbr_vec3 offset);

// Where that puts a point.
wbr_vec3 scene_point(const scene *scene, wbr_vec3 point);

// These add an item and give its index. Solids are wound outward.
uint32_t scene_box(scene *scene, const char *name, const char *class_name, wbr_bounds box);

// Two triangles over four corners, given in order round the sheet.
uint32_t scene_sheet(scene *scene, const char *name, const char *class_name,
                     const wbr_vec3 corners[4]);

// A slab whose top rises along X from box.min.z to box.max.z, `thickness` deep measured vertically.
uint32_t scene_ramp(scene *scene, const char *name, const char *class_name, wbr_bounds box,
                    double thickness);

uint32_t scene_triangles(scene *scene, const char *name, const char *class_name,
                         const wbr_triangles *triangles);

// An item with no parts: an assembly, or a storey.
uint32_t scene_group(scene *scene, const char *name, const char *class_name);

// Gives an item one more solid.
void scene_add_box(scene *scene, uint32_t item, wbr_bounds box);

// For setting links, properties and the rest. Valid until the next item is added.
wbr_item *scene_item(scene *scene, uint32_t item);

// Frees the scene.
wbr_model *scene_finish(scene *scene);

#endif
