// Each file holds the triangle 0 0 0, 100 0 0, 0 200 300, in its own unit and axes.
#include "import/reading.h"

#include <stdio.h>

static wbr_model *read_or_skip(const char *path, const char *text)
{
    wbr_model *model;
    wbr_error error = {0};
    if (try_bytes(path, text, strlen(text), NULL, &model, &error) == WBR_OK) return model;
    if (strstr(error.message, "this build lacks")) skip();
    fail_msg("%s", error.message);
    abort();
}

static void assert_part_of_plant(wbr_model *model, wbr_bounds expected, double unit)
{
    bool selected[2];
    assert_int_equal(wbr_model_item_count(model), 2);
    assert_ok(wbr_model_select(model, (const char *[]){"name:Plant"}, 1, selected, &error));
    assert_true(selected[1]);
    assert_string_equal(wbr_model_item(model, 1)->name, "Pump");
    assert_box(wbr_model_bounds(model), expected, 1e-9);
    assert_near(wbr_model_file(model, 0)->unit, unit, 1e-15);
    wbr_model_destroy(model);
}

// A plant, and a pump within it. Each has the given properties, and the pump has the triangle.
typedef struct fbx_file {
    int up_axis;
    const char *centimetres, *plant, *pump, *more_connections;
} fbx_file;

#define VECTOR(name, values) "P: \"" name "\", \"Vector3D\", \"Vector\", \"\"," values "\n"

static wbr_model *read_fbx(fbx_file file)
{
    char text[2048];
    snprintf(
        text, sizeof text,
        "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
        "GlobalSettings: {\nProperties70: {\nP: \"UpAxis\", \"int\", \"Integer\", \"\",%d\n"
        "P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",%s\n}\n}\nObjects: {\n"
        "Geometry: 1, \"Geometry::\", \"Mesh\" {\nVertices: *9 {\na: 0,0,0,100,0,0,0,200,300\n}\n"
        "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\n"
        "Model: 2, \"Model::Pump\", \"Mesh\" {\nProperties70: {\n%s}\n}\n"
        "Model: 3, \"Model::Plant\", \"Mesh\" {\nProperties70: {\n%s}\n}\n}\n"
        "Connections: {\nC: \"OO\",3,0\nC: \"OO\",2,3\nC: \"OO\",1,2\n%s}\n",
        file.up_axis, file.centimetres, file.pump, file.plant, file.more_connections);
    return read_or_skip("a.fbx", text);
}

// The pump is moved 10 along X by its parent, and its geometry another 5.
static wbr_model *fbx(int up_axis, const char *centimetres)
{
    return read_fbx((fbx_file){up_axis, centimetres, VECTOR("Lcl Translation", "10,0,0"),
                               VECTOR("GeometricTranslation", "5,0,0"), ""});
}

TEST(fbx_keeps_its_unit_up_axis_and_names)
{
    assert_part_of_plant(fbx(1, "1"), (wbr_bounds){{0.15, -3, 0}, {1.15, 0, 2}}, 0.01);
    assert_part_of_plant(fbx(2, "30.48"), (wbr_bounds){{4.572, 0, 0}, {35.052, 60.96, 91.44}},
                         0.3048);
}

// The plant turns a quarter about (100, 0), and its geometry alone is lifted. The pump mirrors.
TEST(fbx_instances_follow_their_pivots_and_share_their_mesh)
{
    wbr_model *model =
        read_fbx((fbx_file){2, "100",
                            VECTOR("RotationPivot", "100,0,0") VECTOR("Lcl Rotation", "0,0,90")
                                VECTOR("GeometricTranslation", "0,0,7"),
                            VECTOR("Lcl Scaling", "-1,1,1"), "C: \"OO\",1,3\n"});
    assert_int_equal(wbr_model_item_count(model), 2);
    assert_box(wbr_model_item_bounds(model, 0), (wbr_bounds){{-100, -100, 7}, {100, 0, 307}}, 1e-4);
    assert_box(wbr_model_item_bounds(model, 1), (wbr_bounds){{-100, -200, 0}, {100, -100, 300}},
               1e-4);
    assert_int_equal(wbr_model_item(model, 0)->parts->shape,
                     wbr_model_item(model, 1)->parts->shape);
    wbr_model_destroy(model);
    assert_text_refused("a.fbx", "; FBX 7.4.0\nNurbsSurfaceOrder: 4,4\n", "NURBS");
}

static wbr_model *collada(const char *up_axis)
{
    char text[2048];
    snprintf(text, sizeof text,
             "<?xml version='1.0'?><COLLADA version='1.4.1'><asset><unit meter='0.001'/><up_axis>%s"
             "</up_axis></asset><library_geometries><geometry id='g'><mesh><source id='p'>"
             "<float_array id='a' count='9'>0 0 0 100 0 0 0 200 300</float_array><technique_common>"
             "<accessor source='#a' count='3' stride='3'><param name='X'/><param name='Y'/>"
             "<param name='Z'/></accessor></technique_common></source><vertices id='v'>"
             "<input semantic='POSITION' source='#p'/></vertices><triangles count='1'>"
             "<input semantic='VERTEX' source='#v' offset='0'/><p>0 1 2</p></triangles></mesh>"
             "</geometry></library_geometries><library_visual_scenes><visual_scene id='s' "
             "name='Plant'><node id='n' name='Pump'><instance_geometry url='#g'/></node>"
             "</visual_scene></library_visual_scenes><scene><instance_visual_scene url='#s'/>"
             "</scene></COLLADA>",
             up_axis);
    return read_or_skip("a.dae", text);
}

TEST(collada_keeps_its_unit_up_axis_and_names)
{
    assert_part_of_plant(collada("Z_UP"), (wbr_bounds){{0, 0, 0}, {0.1, 0.2, 0.3}}, 0.001);
    assert_part_of_plant(collada("Y_UP"), (wbr_bounds){{0, -0.3, 0}, {0.1, 0, 0.2}}, 0.001);
}

TEST(collada_that_assimp_would_misread_is_refused)
{
    wbr_model_destroy(collada("Z_UP"));
    assert_text_refused("a.dae", "<COLLADA>\n<instance_node url='b.dae#b'/>", "line 2: Assimp");
    assert_text_refused("a.dae", "<COLLADA><node><skew>", "a skew");
    assert_text_refused("a.dae", "<COLLADA><mesh>\n<p>0 1\n2 x 3</p>", "line 3: expected an index");
}

#define DXF_START                                                                                  \
    "0\nSECTION\n2\nHEADER\n9\n$INSUNITS\n70\n4\n0\nENDSEC\n0\nSECTION\n2\nENTITIES\n0\n3DFACE\n"  \
    "10\n0\n20\n0\n30\n0\n11\n100\n21\n0\n31\n0\n12\n0\n22\n200\n32\n300\n"

TEST(dxf_keeps_its_unit_and_nothing_is_dropped_in_silence)
{
    wbr_model *model = read_or_skip("a.dxf", DXF_START "0\nENDSEC\n0\nEOF\n");
    assert_box(wbr_model_bounds(model), (wbr_bounds){{0, 0, 0}, {0.1, 0.2, 0.3}}, 1e-9);
    wbr_model_destroy(model);
    assert_text_refused("a.dxf", DXF_START, "cut short");
    assert_text_refused("a.dxf", DXF_START "0\n3DSOLID\n0\nENDSEC\n0\nEOF\n", "3DSOLID");
    assert_text_refused("a.dxf", DXF_START "0\nLINE\n39\n2.5\n", "with a thickness");
    assert_text_refused("a.dxf", DXF_START "0\nPOLYLINE\n70\n17\n", "polygon meshes");
}

#define DXF_BLOCK(insertion)                                                                       \
    "0\nSECTION\n2\nBLOCKS\n0\nBLOCK\n2\nB\n0\n3DFACE\n10\n0\n20\n0\n30\n0\n11\n100\n21\n0\n31\n0" \
    "\n"                                                                                           \
    "12\n0\n22\n200\n32\n300\n0\nENDBLK\n0\nENDSEC\n0\nSECTION\n2\nENTITIES\n0\nINSERT\n2\nB"      \
    "\n" insertion "0\nENDSEC\n0\nEOF\n"

TEST(a_dxf_block_may_only_be_shifted)
{
    wbr_model *model = read_or_skip("a.dxf", DXF_BLOCK("10\n5\n41\n1.0\n50\n0.0\n"));
    assert_box(wbr_model_bounds(model), (wbr_bounds){{5, 0, 0}, {105, 200, 300}}, 1e-4);
    wbr_model_destroy(model);
    assert_text_refused("a.dxf", DXF_BLOCK("50\n90\n"), "turned");
    assert_text_refused("a.dxf", DXF_BLOCK("41\n2\n"), "scaled");
}

TEST(off_must_hold_what_it_counts)
{
    wbr_model *model = read_or_skip("a.off", "OFF\n3 1 0\n0 0 0\n100 0 0\n0 200 300\n3 0 1 2\n");
    assert_box(wbr_model_bounds(model), (wbr_bounds){{0, 0, 0}, {100, 200, 300}}, 0);
    wbr_model_destroy(model);
    assert_text_refused("a.off", "OFF\n353535235358 1 0\n0 0 0\n", "cut short");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fbx_keeps_its_unit_up_axis_and_names),
        cmocka_unit_test(collada_keeps_its_unit_up_axis_and_names),
        cmocka_unit_test(collada_that_assimp_would_misread_is_refused),
        cmocka_unit_test(fbx_instances_follow_their_pivots_and_share_their_mesh),
        cmocka_unit_test(a_dxf_block_may_only_be_shifted),
        cmocka_unit_test(dxf_keeps_its_unit_and_nothing_is_dropped_in_silence),
        cmocka_unit_test(off_must_hold_what_it_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
