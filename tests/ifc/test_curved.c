// Advanced breps, and the alignments of IFC4X3.
#include "ifc/sample.h"

// clang-format off
#define VERTEX(id, ...) "#" #id "=IFCVERTEXPOINT(" POINT(__VA_ARGS__) ");\n"
#define EDGE(id, from, to, curve) "#" #id "=IFCEDGECURVE(#" #from ",#" #to "," curve ",.T.);\n"
#define CIRCLE(axes, radius) "[IFCCIRCLE(" axes "," radius ")]"
#define STRAIGHT(a, b) "[IFCPOLYLINE((" a "," b "))]"
#define ALONG(id) "[IFCORIENTEDEDGE(*,*,#" #id ",.T.)]"
#define AGAINST(id) "[IFCORIENTEDEDGE(*,*,#" #id ",.F.)]"
#define BOUND(edges) "[IFCFACEBOUND([IFCEDGELOOP((" edges "))],.T.)]"
#define FACE(bounds, surface) "[IFCADVANCEDFACE((" bounds ")," surface ",.T.)]"
#define BREP(faces) "[IFCADVANCEDBREP([IFCCLOSEDSHELL((" faces "))])]"
#define FLAT(edges, origin, normal) FACE(BOUND(edges), "[IFCPLANE(" AXES(origin, normal, "$") ")]")
#define DOWN DIRECTION(0, 0, -1)
#define ORIGIN POINT(0, 0, 0)
#define SPHERE "[IFCSPHERICALSURFACE(" AT(0, 0, 0) ",1.)]"
#define TORUS "[IFCTOROIDALSURFACE(" AT(0, 0, 0) ",3.,1.)]"
#define CYLINDER "[IFCCYLINDRICALSURFACE(" AT(0, 0, 0) ",1.)]"
#define FACING_SOUTH(...) AXES(POINT(__VA_ARGS__), DIRECTION(0, -1, 0), X_AXIS)

// Circles at heights 0 and 2, and a seam between them.
#define DRUM_EDGES VERTEX(20, 1, 0, 0) VERTEX(21, 1, 0, 2) EDGE(30, 20, 20, CIRCLE(AT(0, 0, 0), "1.")) \
    EDGE(31, 21, 21, CIRCLE(AT(0, 0, 2), "1.")) EDGE(32, 20, 21, STRAIGHT(POINT(1, 0, 0), POINT(1, 0, 2)))
#define BASE FLAT(AGAINST(30), ORIGIN, DOWN)
#define DRUM(side) BREP(BASE "," FLAT(ALONG(31), POINT(0, 0, 2), Z_AXIS) "," side)
#define SEAMED BOUND(ALONG(30) "," ALONG(32) "," AGAINST(31) "," AGAINST(32))
#define RIMS BOUND(ALONG(30)) "," BOUND(AGAINST(31))

TEST(faces_run_right_round_their_surfaces)
{
    static const shape_case cases[] = {
        CASE("drum-with-seam", DRUM(FACE(SEAMED, CYLINDER)), 2 * PI, 0.002, -1, -1, 0, 1, 1, 2, DRUM_EDGES),
        CASE("drum-without-seam", DRUM(FACE(RIMS, CYLINDER)), 2 * PI, 0.002, -1, -1, 0, 1, 1, 2, DRUM_EDGES),
        CASE("drum-extruded", DRUM(FACE(SEAMED, "[IFCSURFACEOFLINEAREXTRUSION(" PROFILE("CIRCLE", "1.") ",$," Z_AXIS ",2.)]")),
             2 * PI, 0.002, -1, -1, 0, 1, 1, 2, DRUM_EDGES),
        CASE("cone-revolved", BREP(BASE "," FACE(BOUND(ALONG(30)), "[IFCSURFACEOFREVOLUTION([IFCARBITRARYOPENPROFILEDEF(.CURVE.,$,"
             STRAIGHT(POINT(1, 0, 0), POINT(0, 0, 3)) ")],$,[IFCAXIS1PLACEMENT(" ORIGIN "," Z_AXIS ")])]")),
             PI, 0.002, -1, -1, 0, 1, 1, 3, DRUM_EDGES),
        CASE("dome", BREP(BASE "," FACE(BOUND(ALONG(30)), SPHERE)), 2 * PI / 3, 0.003, -1, -1, 0, 1, 1, 1, DRUM_EDGES),
        CASE("bowl", BREP(FLAT(ALONG(30), ORIGIN, Z_AXIS) "," FACE(BOUND(AGAINST(30)), SPHERE)),
             2 * PI / 3, 0.003, -1, -1, -1, 1, 1, 0, DRUM_EDGES),
        CASE("ball", BREP(FACE("[IFCFACEBOUND([IFCVERTEXLOOP(#20)],.T.)]", SPHERE)), 4 * PI / 3, 0.003, -1, -1, -1, 1, 1, 1, DRUM_EDGES),
        CASE("pole-to-pole", BREP(FACE(BOUND(AGAINST(30) "," AGAINST(31)), SPHERE) "," FLAT(ALONG(30) "," ALONG(31), ORIGIN, DIRECTION(0, -1, 0))),
             2 * PI / 3, 0.003, -1, 0, -1, 1, 1, 1,
             VERTEX(20, 0, 0, -1) VERTEX(21, 0, 0, 1) EDGE(30, 20, 21, CIRCLE(FACING_SOUTH(0, 0, 0), "1.")) EDGE(31, 21, 20, CIRCLE(FACING_SOUTH(0, 0, 0), "1."))),
        CASE("elbow", BREP(FLAT(ALONG(30), POINT(3, 0, 0), DIRECTION(0, -1, 0)) "," FLAT(AGAINST(31), POINT(0, 3, 0), DIRECTION(-1, 0, 0)) ","
             FACE(BOUND(AGAINST(30)) "," BOUND(ALONG(31)), TORUS)), 1.5 * PI * PI, 0.003, 0, 0, -1, 4, 4, 1,
             VERTEX(20, 4, 0, 0) VERTEX(21, 0, 4, 0) EDGE(30, 20, 20, CIRCLE(FACING_SOUTH(3, 0, 0), "1."))
             EDGE(31, 21, 21, CIRCLE(AXES(POINT(0, 3, 0), X_AXIS, Y_AXIS), "1."))),
    };
    check_shapes(cases, COUNT_OF(cases), NULL);
}

#define POST_AT(x, y) "(" POINT(x, y, 0) "," POINT(x, y, 2) ")"
#define SPLINE_DRUM "[IFCRATIONALBSPLINESURFACEWITHKNOTS(2,1,(" POST_AT(1, 0) "," POST_AT(1, 1) "," POST_AT(0, 1) "," \
    POST_AT(-1, 1) "," POST_AT(-1, 0) "," POST_AT(-1, -1) "," POST_AT(0, -1) "," POST_AT(1, -1) "," POST_AT(1, 0) \
    "),.UNSPECIFIED.,.T.,.F.,.F.,(3,2,2,2,3),(2,2),{0,1,2,3,4},{0,1},.UNSPECIFIED.,{(1,1),(0.707106781,0.707106781),(1,1)," \
    "(0.707106781,0.707106781),(1,1),(0.707106781,0.707106781),(1,1),(0.707106781,0.707106781),(1,1)})]"

// A notch from height 0.5 to 1.5, across where the surface starts, cut back to x = 0.6.
#define NOTCH_EDGES VERTEX(22, 0.6, -0.8, 0.5) VERTEX(23, 0.6, 0.8, 0.5) VERTEX(24, 0.6, 0.8, 1.5) VERTEX(25, 0.6, -0.8, 1.5) \
    EDGE(40, 22, 23, CIRCLE(AT(0, 0, 0.5), "1.")) EDGE(41, 23, 24, STRAIGHT(POINT(0.6, 0.8, 0.5), POINT(0.6, 0.8, 1.5))) \
    EDGE(42, 25, 24, CIRCLE(AT(0, 0, 1.5), "1.")) EDGE(43, 22, 25, STRAIGHT(POINT(0.6, -0.8, 0.5), POINT(0.6, -0.8, 1.5))) \
    EDGE(44, 22, 23, STRAIGHT(POINT(0.6, -0.8, 0.5), POINT(0.6, 0.8, 0.5))) EDGE(45, 25, 24, STRAIGHT(POINT(0.6, -0.8, 1.5), POINT(0.6, 0.8, 1.5)))
#define NOTCH_FACES FLAT(ALONG(40) "," AGAINST(44), POINT(0, 0, 0.5), Z_AXIS) "," FLAT(ALONG(45) "," AGAINST(42), POINT(0, 0, 1.5), DOWN) "," \
    FLAT(ALONG(44) "," ALONG(41) "," AGAINST(45) "," AGAINST(43), POINT(0.6, 0, 0), X_AXIS)
#define NOTCH_HOLE BOUND(ALONG(43) "," ALONG(42) "," AGAINST(41) "," AGAINST(40))

TEST(closed_surfaces_may_be_splines_and_have_holes)
{
    static const shape_case cases[] = {
        CASE("spline-drum", DRUM(FACE(SEAMED, SPLINE_DRUM)), 2 * PI, 0.002, -1, -1, 0, 1, 1, 2, DRUM_EDGES),
        CASE("notched-drum", DRUM(FACE(RIMS "," NOTCH_HOLE, CYLINDER) "," NOTCH_FACES),
             2 * PI - (0.927295218 - 0.48), 0.002, -1, -1, 0, 1, 1, 2, DRUM_EDGES NOTCH_EDGES),
        CASE("notched-spline-drum", DRUM(FACE(RIMS "," NOTCH_HOLE, SPLINE_DRUM) "," NOTCH_FACES),
             2 * PI - (0.927295218 - 0.48), 0.002, -1, -1, 0, 1, 1, 2, DRUM_EDGES NOTCH_EDGES),
    };
    check_shapes(cases, COUNT_OF(cases), NULL);
}

#define ROW(y, z) "(" POINT(0, y, 0) "," POINT(1, y, z) "," POINT(2, y, 0) ")"
#define CUSHION "[IFCBSPLINESURFACEWITHKNOTS(2,2,(" ROW(0, 0) "," ROW(1, 4) "," ROW(2, 0) \
    "),.UNSPECIFIED.,.F.,.F.,.F.,(3,3),(3,3),{0,1},{0,1},.UNSPECIFIED.)]"

TEST(spline_surfaces_bulge_between_straight_edges)
{
    // Each Bernstein polynomial of degree 2 has a mean of a third.
    static const shape_case cases[] = {
        CASE("cushion", BREP(FLAT(AGAINST(33) "," AGAINST(32) "," AGAINST(31) "," AGAINST(30), ORIGIN, DOWN) ","
             "[IFCADVANCEDFACE((" BOUND(ALONG(30) "," ALONG(31) "," ALONG(32) "," ALONG(33)) ")," CUSHION ",.F.)]"),
             16.0 / 9, 0.005, 0, 0, 0, 2, 2, 1,
             VERTEX(20, 0, 0, 0) VERTEX(21, 2, 0, 0) VERTEX(22, 2, 2, 0) VERTEX(23, 0, 2, 0)
             EDGE(30, 20, 21, STRAIGHT(ORIGIN, POINT(2, 0, 0))) EDGE(31, 21, 22, STRAIGHT(POINT(2, 0, 0), POINT(2, 2, 0)))
             EDGE(32, 22, 23, STRAIGHT(POINT(2, 2, 0), POINT(0, 2, 0))) EDGE(33, 23, 20, STRAIGHT(POINT(0, 2, 0), ORIGIN))),
        CASE("spline-sheet", CUSHION, NAN, 0.01, 0, 0, 0, 2, 2, 1, NULL),
    };
    check_shapes(cases, COUNT_OF(cases), NULL);
}

#define METRES(length) "IFCLENGTHMEASURE(" length ")"
#define PIECE(origin, heading, length, parent) "[IFCCURVESEGMENT(.CONTINUOUS.,[IFCAXIS2PLACEMENT2D(" origin "," heading ")]," \
    METRES("0.") "," METRES(length) "," parent ")]"
#define LINE "[IFCLINE(" POINT(0, 0) ",[IFCVECTOR(" DIRECTION(1, 0) ",1.)])]"
#define EAST DIRECTION(1, 0)
#define PLAN(pieces) "[IFCCOMPOSITECURVE((" pieces "),.F.)]"
#define STATION(distance, offsets) "[IFCAXIS2PLACEMENTLINEAR([IFCPOINTBYDISTANCEEXPRESSION(" METRES(distance) "," offsets ",#20)],$,$)]"
#define SECTION OUTLINE("[IFCPOLYLINE((" POINT(0, 0) "," POINT(2, 0) "," POINT(2, 1) "," POINT(0, 1) "," POINT(0, 0) "))]")
#define DECK(to) "[IFCSECTIONEDSOLIDHORIZONTAL(#20,(" SECTION "," SECTION "),(" STATION("0.", "$,$,$") "," STATION(to, "$,$,$") "))]"
#define ROAD(pieces) "#20=IFCCOMPOSITECURVE((" pieces "),.F.);\n"
#define RISE(piece) "#20=IFCGRADIENTCURVE((" piece "),.F.," PLAN(PIECE(POINT(0, 0), EAST, "40.", LINE)) ",$);\n"

TEST(sections_follow_alignments)
{
    static const shape_case cases[] = {
        CASE("deck", DECK("41.41592653589793"), 2 * (10 + 21 * PI / 2), 0.001, 0, -20, 0, 32, 2, 1,
             ROAD(PIECE(POINT(0, 0), EAST, "10.", LINE) "," PIECE(POINT(10, 0), EAST, "-31.41592653589793", CIRCLE(AT2(0, 0), "20.")))),
        CASE("ramp", DECK("40."), 100, 0, -0.6, 0, 5, 40, 2, 35.8, RISE(PIECE(POINT(0, 5), DIRECTION(4, 3), "50.", LINE))),
        CASE("deck-round-a-corner", DECK("20."), 2 * 18, 0, 0, 0, 0, 10, 10, 1,
             "#20=IFCPOLYLINE((" ORIGIN "," POINT(10, 0, 0) "," POINT(10, 10, 0) "));\n"),
    };
    check_shapes(cases, COUNT_OF(cases), "IFC4X3_ADD2");
}

static void check_sheet(const char *name, const char *data, double area, wbr_bounds box)
{
    wbr_model *model = read_sample((sample){.name = name, .data = data, .schema = "IFC4X3_ADD2"});
    extent found = extent_of(model, "10");
    assert_string_equal(item_of(model, "10")->skipped, "");
    assert_near(found.area, area, 0.004 * area);
    assert_near(v3_distance(found.box.min, box.min), 0, 0.003);
    assert_near(v3_distance(found.box.max, box.max), 0, 0.003);
    wbr_model_destroy(model);
}

#define SHEET(item) PRODUCT(10, "ROOF", HERE, BODY(item))
#define TRIMMED(surface, trims) "[IFCRECTANGULARTRIMMEDSURFACE(" surface "," trims ")]"
#define ON(surface, points) "[IFCBOUNDARYCURVE(([IFCCOMPOSITECURVESEGMENT(.CONTINUOUS.,.T.,[IFCPCURVE(" surface "," CHAIN2(points) ")])]),.F.)]"
#define WITHIN(surface, curves, implicit) "[IFCCURVEBOUNDEDSURFACE(" surface ",(" curves ")," implicit ")]"
#define FLAT_SPLINE "[IFCBSPLINESURFACEWITHKNOTS(2,2,(" ROW(0, 0) "," ROW(1, 0) "," ROW(2, 0) \
    "),.UNSPECIFIED.,.F.,.F.,.F.,(3,3),(3,3),{0,1},{0,1},.UNSPECIFIED.)]"
#define PLANE "[IFCPLANE(" AT(0, 0, 1) ")]"

TEST(surfaces_are_bounded_in_their_own_parameters)
{
    check_sheet("vault", SHEET(TRIMMED(CYLINDER, "0.,1.,180.,3.,.T.,.T.")), 2 * PI, (wbr_bounds){{-1, 0, 1}, {1, 1, 3}});
    check_sheet("vault-across-the-seam", SHEET(TRIMMED(CYLINDER, "270.,1.,90.,3.,.T.,.T.")), 2 * PI, (wbr_bounds){{0, -1, 1}, {1, 1, 3}});
    check_sheet("vault-backwards", SHEET(TRIMMED(CYLINDER, "270.,1.,90.,3.,.F.,.T.")), 2 * PI, (wbr_bounds){{-1, -1, 1}, {0, 1, 3}});
    check_sheet("tube", SHEET(TRIMMED(CYLINDER, "0.,1.,360.,3.,.T.,.T.")), 4 * PI, (wbr_bounds){{-1, -1, 1}, {1, 1, 3}});
    check_sheet("cupola", SHEET(TRIMMED(SPHERE, "0.,0.,360.,90.,.T.,.T.")), 2 * PI, (wbr_bounds){{-1, -1, 0}, {1, 1, 1}});
    check_sheet("apse", SHEET(TRIMMED(SPHERE, "0.,0.,180.,90.,.T.,.T.")), PI, (wbr_bounds){{-1, 0, 0}, {1, 1, 1}});
    check_sheet("globe", SHEET(TRIMMED(SPHERE, "0.,-90.,360.,90.,.T.,.T.")), 4 * PI, (wbr_bounds){{-1, -1, -1}, {1, 1, 1}});
    check_sheet("gutter", SHEET(TRIMMED(TORUS, "0.,180.,90.,360.,.T.,.T.")), 1.5 * PI * PI, (wbr_bounds){{0, 0, -1}, {4, 4, 0}});
    check_sheet("gusset", SHEET(WITHIN(CYLINDER, ON(CYLINDER, "(0,0),(90,0),(90,2),(0,0)"), ".F.")), PI / 2, (wbr_bounds){{0, 0, 0}, {1, 1, 2}});
    check_sheet("plane-with-a-hole", SHEET(WITHIN(TRIMMED(PLANE, "0.,0.,4.,3.,.T.,.T."), ON(PLANE, "(1,1),(2,1),(2,2),(1,1)"), ".T.")),
                11.5, (wbr_bounds){{0, 0, 1}, {4, 3, 1}});
    check_sheet("spline-trimmed", SHEET(TRIMMED(FLAT_SPLINE, "0.25,0.,0.75,0.5,.T.,.T.")), 1, (wbr_bounds){{0, 0.5, 0}, {1, 1.5, 0}});
}

#define OPEN(points) "[IFCARBITRARYOPENPROFILEDEF(.CURVE.,$," CHAIN2(points) ")]"
#define SURFACE(a, b) "[IFCSECTIONEDSURFACE(#20,(" STATION("0.", "$,$,$") "," STATION("10.", "$,$,$") "),(" a "," b "))]"
#define LEVEL PLAN(PIECE(POINT(0, 0), EAST, "10.", LINE))
#define CROSS "[IFCOPENCROSSPROFILEDEF(.CURVE.,$,.T.,{3},{45},$,$)]"
#define NO_BOX {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}}
#define CANTED "#20=IFCSEGMENTEDREFERENCECURVE(([IFCCURVESEGMENT(.CONTINUOUS.," AT(0, 0.5, 0) "," METRES("0.") "," METRES("10.") "," LINE ")]),.F.," LEVEL ",$);\n"

TEST(open_sections_make_a_surface)
{
    check_sheet("camber", SHEET(SURFACE(OPEN("(-4,0),(0,3),(4,0)"), OPEN("(-4,0),(0,3),(4,0)"))) ROAD(PIECE(POINT(0, 0), EAST, "10.", LINE)),
                100, (wbr_bounds){{0, -4, 0}, {10, 4, 3}});
    check_sheet("verge", SHEET(SURFACE(OPEN("(0,0),(2,0)"), OPEN("(0,0),(1,0),(4,0)"))) ROAD(PIECE(POINT(0, 0), EAST, "10.", LINE)),
                30, (wbr_bounds){{0, 0, 0}, {10, 4, 0}});
}

TEST(what_programs_read_differently_is_skipped)
{
    static const unread_case cases[] = {
        {"widths-and-slopes", SURFACE(CROSS, CROSS), "to which side", {{0, -3, -3}, {10, 3, 3}}, ROAD(PIECE(POINT(0, 0), EAST, "10.", LINE))},
        {"trimmed-to-ten-turns", TRIMMED(SPHERE, "0.,0.,3600.,90.,.T.,.T."), "more than a turn", NO_BOX, NULL},
        {"trimmed-past-its-knots", TRIMMED(CUSHION, "0.5,0.,1.5,1.,.T.,.T."), "outside its own", NO_BOX, NULL},
        {"trimmed-across-a-seam", TRIMMED(CUSHION, "0.75,0.,0.25,1.,.T.,.T."), "seam", NO_BOX, NULL},
        {"canted-deck", DECK("10."), "cant", {{0, -2.23, -1.73}, {10, 2.23, 2.73}}, CANTED},
        {"canted-rail", "[IFCDIRECTRIXDERIVEDREFERENCESWEPTAREASOLID(" SECTION ",$,#20,$,$," Z_AXIS ")]", "cant", {{0, -2.23, -1.73}, {10, 2.23, 2.73}}, CANTED},
    };
    check_unread(cases, COUNT_OF(cases), "IFC4X3_ADD2");
}

static vec3 placed_at(const char *name, const char *data)
{
    wbr_model *model = read_sample((sample){.name = name, .data = data, .schema = "IFC4X3_ADD2"});
    vec3 origin = transform_column(&item_of(model, "10")->placement, 3);
    wbr_model_destroy(model);
    return origin;
}

#define POST(station) PRODUCT(10, "COLUMN", "[IFCLINEARPLACEMENT($," station ",$)]", BODY(BLOCK(AT(0, 0, 0), "1.,2.,3.")))

TEST(things_are_placed_along_alignments)
{
    // The Fresnel integrals at 1 are 0.7798934 and 0.4382591, and the curve has turned a right angle.
    vec3 at = placed_at("clothoid", POST(STATION("100.", "2.,3.,$"))
                        ROAD(PIECE(POINT(0, 0), EAST, "100.", "[IFCCLOTHOID(" AT2(0, 0) ",56.41895835)]")));
    assert_near(v3_distance(at, (vec3){77.98934 - 2, 43.82591, 3}), 0, 0.002);
    at = placed_at("crest", POST(STATION("20.", "$,$,$")) RISE(PIECE(POINT(0, 5), DIRECTION(1, 0.1), "40.1",
                   "[IFCPOLYNOMIALCURVE(" AT2(0, 0) ",{0,1},{5,0.1,-0.002},$)]")));
    assert_near(v3_distance(at, (vec3){20, 0, 5 + 2 - 0.8}), 0, 0.002);
    at = placed_at("offset-curve", POST(STATION("3.", "$,$,$")) "#21=IFCCOMPOSITECURVE((" PIECE(POINT(0, 0), EAST, "10.", LINE) "),.F.);\n"
                   "#20=IFCOFFSETCURVEBYDISTANCES(#21,([IFCPOINTBYDISTANCEEXPRESSION(" METRES("0.") ",4.,$,$,#21)]),$);\n");
    assert_near(v3_distance(at, (vec3){3, 4, 0}), 0, 1e-6);
}
// clang-format on

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faces_run_right_round_their_surfaces),
        cmocka_unit_test(closed_surfaces_may_be_splines_and_have_holes),
        cmocka_unit_test(spline_surfaces_bulge_between_straight_edges),
        cmocka_unit_test(sections_follow_alignments),
        cmocka_unit_test(surfaces_are_bounded_in_their_own_parameters),
        cmocka_unit_test(open_sections_make_a_surface),
        cmocka_unit_test(what_programs_read_differently_is_skipped),
        cmocka_unit_test(things_are_placed_along_alignments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
