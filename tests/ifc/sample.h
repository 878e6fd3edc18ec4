// Small IFC files from a shorthand: "[IFCX(...)]" is a reference to a new entity, and "{1,2}" is a
// list of reals. Each file is saved under its name, so that other viewers can open it.
#ifndef TESTS_IFC_SAMPLE_H
#define TESTS_IFC_SAMPLE_H

#include "base/memory.h"
#include "geom/vec.h"
#include "support/check.h"

#include <wideberth/read.h>

#define POINT(...) "[IFCCARTESIANPOINT({" #__VA_ARGS__ "})]"
#define DIRECTION(...) "[IFCDIRECTION({" #__VA_ARGS__ "})]"
#define AT(...) "[IFCAXIS2PLACEMENT3D(" POINT(__VA_ARGS__) ",$,$)]"
#define AT2(...) "[IFCAXIS2PLACEMENT2D(" POINT(__VA_ARGS__) ",$)]"
#define AXES(origin, z, x) "[IFCAXIS2PLACEMENT3D(" origin "," z "," x ")]"
#define X_AXIS DIRECTION(1, 0, 0)
#define Y_AXIS DIRECTION(0, 1, 0)
#define Z_AXIS DIRECTION(0, 0, 1)
#define POINTS2(list) "[IFCCARTESIANPOINTLIST2D({" list "})]"
#define POINTS3(list) "[IFCCARTESIANPOINTLIST3D({" list "})]"
#define CHAIN2(list) "[IFCINDEXEDPOLYCURVE(" POINTS2(list) ",$,$)]"
#define CHAIN3(list) "[IFCINDEXEDPOLYCURVE(" POINTS3(list) ",$,$)]"
#define PROFILE(type, sizes) "[IFC" type "PROFILEDEF(.AREA.,$," AT2(0, 0) "," sizes ")]"
#define OUTLINE(curve) "[IFCARBITRARYCLOSEDPROFILEDEF(.AREA.,$," curve ")]"
#define EXTRUDE(profile, depth)                                                                    \
    "[IFCEXTRUDEDAREASOLID(" profile "," AT(0, 0, 0) "," Z_AXIS "," depth ")]"
#define BLOCK(corner, size) "[IFCBLOCK(" corner "," size ")]"
#define BOOLEAN(operator, a, b) "[IFCBOOLEANRESULT(." operator".," a "," b ")]"
#define SHAPE(label, type, items) "[IFCSHAPEREPRESENTATION(#2," label "," type ",(" items "))]"
#define SHAPES(list) "[IFCPRODUCTDEFINITIONSHAPE($,$,(" list "))]"
#define BODY(items) SHAPES(SHAPE("'Body'", "'SolidModel'", items))
#define PLACED(axes) "[IFCLOCALPLACEMENT($," axes ")]"
#define HERE PLACED(AT(0, 0, 0))

// The id is also the entity's number, its GlobalId and its name.
#define PRODUCT(id, type, placement, shape)                                                        \
    "#" #id "=IFC" type "('" #id "',$,'" #id "',$,$," placement "," shape ",$,$);\n"
#define RELATE(type, ends) "[IFCREL" type "('r',$,$,$," ends ")]"

// What is left out is IFC4, metres and degrees. Entities 1 to 9 and from 1000 up are taken.
typedef struct sample {
    const char *name, *data;
    const char *schema, *units;
} sample;

// The file's text, to be freed.
char *sample_text(sample s);

wbr_status read_text(wbr_context *context, const char *text, const wbr_reader_options *options,
                     wbr_model **model, wbr_error *error);
wbr_model *read_sample(sample s);

uint32_t index_of(const wbr_model *model, const char *id);
const wbr_item *item_of(const wbr_model *model, const char *id);

typedef struct extent {
    double volume; // NaN unless each edge is run as often one way as the other
    double area;
    wbr_bounds box;
} extent;

extent extent_of(const wbr_model *model, const char *id);

// Of the shape of product 10.
typedef struct shape_case {
    const char *name, *items;
    double volume, share; // NaN for an open shape; how far it may be off
    wbr_bounds box;
    const char *others; // more entities
} shape_case;

// The two corners of the box are six numbers. Any more entities follow them.
#define CASE(title, shape, size, off, x0, y0, z0, x1, y1, z1, more)                                \
    {                                                                                              \
        title, shape, size, off, {{x0, y0, z0}, {x1, y1, z1}}, more                                \
    }

void check_shapes(const shape_case *cases, size_t count, const char *schema);

// A shape that is listed as skipped, for a reason with these words, and whose stand-in holds the
// box.
typedef struct unread_case {
    const char *name, *items, *reason;
    wbr_bounds box;
    const char *others;
} unread_case;

void check_unread(const unread_case *cases, size_t count, const char *schema);

#endif
