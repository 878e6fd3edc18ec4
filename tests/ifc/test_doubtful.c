// Shapes that pass through themselves or have no one reading. Each is filled, or listed as skipped.
#include "ifc/sample.h"

// clang-format off
#define SQUARE PROFILE("RECTANGLE", "1.,1.")
#define BAR_AT(x, sizes) "[IFCRECTANGLEPROFILEDEF(.AREA.,$," AT2(x, 0) "," sizes ")]"
#define ABOUT(direction) "[IFCAXIS1PLACEMENT(" POINT(0, 0, 0) "," direction ")]"
#define REVOLVE(profile, axis, angle) "[IFCREVOLVEDAREASOLID(" profile ",$," ABOUT(axis) "," angle ")]"
#define UPRIGHT(profile, curve) "[IFCFIXEDREFERENCESWEPTAREASOLID(" profile ",$," curve ",$,$," Z_AXIS ")]"
#define ARC(radius, angle) "[IFCTRIMMEDCURVE([IFCCIRCLE(" AT(0, 0, 0) "," radius ")],(IFCPARAMETERVALUE(0.)),(IFCPARAMETERVALUE(" angle ")),.T.,.PARAMETER.)]"

// The volume is the sum over the solids, so what two of them share counts twice.
TEST(both_sides_of_an_axis_are_filled)
{
    static const shape_case cases[] = {
        CASE("turned-across-its-axis", REVOLVE(BAR_AT(0.5, "3.,1."), Y_AXIS, "90."), 5 * PI / 4, 0.002, -1, -0.5, -2, 2, 0.5, 1, NULL),
        CASE("turned-about-its-middle", REVOLVE(SQUARE, Y_AXIS, "180."), PI / 4, 0.003, -0.5, -0.5, -0.5, 0.5, 0.5, 0.5, NULL),
        CASE("bend-tighter-than-its-section", UPRIGHT(PROFILE("RECTANGLE", "1.,3."), ARC("0.5", "90.")),
             5 * PI / 4, 0.003, -1, -1, -0.5, 2, 2, 0.5, NULL),
    };
    check_shapes(cases, COUNT_OF(cases), NULL);
}

TEST(corners_keep_their_mitres_and_legs_their_width)
{
    static const shape_case cases[] = {
        // Three legs, and a square of 0.5 outside each corner.
        CASE("mitres-that-cross", UPRIGHT(SQUARE, CHAIN3("(0,0,0),(4,0,0),(4,0.25,0),(0,0.25,0)")), 8.25 + 0.5, 0, 0, -0.5, -0.5, 4.5, 0.75, 0.5, NULL),
        CASE("there-and-back", "[IFCSWEPTDISKSOLID(" CHAIN3("(0,0,0),(4,0,0),(1,0,0)") ",0.5,$,$,$)]",
             7 * PI / 4 + PI / 6, 0.004, 0, -0.5, -0.5, 4.5, 0.5, 0.5, NULL),
        // This path is not flat, and brings the section back turned by a right angle.
        CASE("closed-with-a-twist", "[IFCSWEPTDISKSOLID(" CHAIN3("(0,0,0),(4,0,0),(4,4,0),(4,4,4),(0,4,4),(0,4,2),(0,0,2),(0,0,0)") ",0.5,$,$,$)]",
             24 * PI / 4, 0.003, -0.5, -0.5, -0.5, 4.5, 4.5, 4.5, NULL),
    };
    check_shapes(cases, COUNT_OF(cases), NULL);
}

// The legs are 5 long. Their sections stay upright, so they cannot meet in one mitre.
TEST(a_rail_that_turns_and_climbs_stays_upright)
{
    wbr_model *model = read_sample((sample){.name = "rail", .data = PRODUCT(10, "RAILING", HERE,
        BODY(UPRIGHT(PROFILE("RECTANGLE", "0.2,0.02"), CHAIN3("(0,0,0),(5,0,0),(5,4,3)"))))});
    assert_near(extent_of(model, "10").volume, 10 * 0.2 * 0.02, 0.0004);
    assert_near(extent_of(model, "10").box.max.z, 3 + 0.1 * 0.8, 1e-9);
    wbr_model_destroy(model);
}

// At a share t of the way up, the square's area is (1 - t)^2 + t^2.
TEST(a_twisted_taper_has_curved_sides)
{
    static const shape_case twisted = CASE("twisted", "[IFCEXTRUDEDAREASOLIDTAPERED(" SQUARE ",$," Z_AXIS ",3.,[IFCRECTANGLEPROFILEDEF(.AREA.,$,"
        "[IFCAXIS2PLACEMENT2D(" POINT(0, 0) "," DIRECTION(0, 1) ")],1.,1.)])]", 2, 0.005, -0.5, -0.5, 0, 0.5, 0.5, 3, NULL);
    check_shapes(&twisted, 1, NULL);
}

// Simpson's rule. Half way up, the hull of the two is a square of 1 rounded by a radius of 0.5.
TEST(a_square_tapers_to_a_circle_without_a_twist)
{
    static const shape_case duct = CASE("square-to-round", "[IFCEXTRUDEDAREASOLIDTAPERED(" PROFILE("RECTANGLE", "2.,2.") ",$," Z_AXIS ",6.,"
        PROFILE("CIRCLE", "1.") ")]", 4 + 4 * (3 + PI / 4) + PI, 0.05, -1, -1, 0, 1, 1, 6, NULL);
    check_shapes(&duct, 1, NULL);
}

TEST(a_profile_of_no_width_is_a_pane)
{
    static const shape_case panes[] = {
        CASE("rectangle-of-no-width", EXTRUDE(PROFILE("RECTANGLE", "4.,0."), "2."), 8 * 2e-5, 0.01, -2, 0, 0, 2, 0, 2, NULL),
        CASE("outline-there-and-back", EXTRUDE(OUTLINE(CHAIN2("(0,0),(4,0),(0,0)")), "2."), NAN, 0, 0, 0, 0, 4, 0, 2, NULL),
    };
    check_shapes(panes, COUNT_OF(panes), NULL);
}

#define RINGS(points) "[IFCPOLYGONALFACESET(" POINTS3(points) ",.F.,([IFCINDEXEDPOLYGONALFACEWITHVOIDS((1,2,3,4),((5,6,7,8),(9,10,11,12)))]),$)]"
#define RING(a, b) "(" #a "," #a ",0),(" #b "," #a ",0),(" #b "," #b ",0),(" #a "," #b ",0)"

TEST(an_island_in_a_hole_is_part_of_its_face)
{
    wbr_model *model = read_sample((sample){.data = PRODUCT(10, "PLATE", HERE, BODY(RINGS(RING(0, 5) "," RING(1, 4) "," RING(2, 3))))});
    assert_near(extent_of(model, "10").area, 25 - 9 + 1, 1e-9);
    wbr_model_destroy(model);
}

TEST(fillets_too_large_shrink_to_fit)
{
    static const shape_case round = CASE("fillets-too-large", EXTRUDE(PROFILE("ROUNDEDRECTANGLE", "2.,2.,5."), "1."), PI, 0.002, -1, -1, 0, 1, 1, 1, NULL);
    check_shapes(&round, 1, NULL);
}

#define SEGMENT(curve) "[IFCCOMPOSITECURVE(([IFCCOMPOSITECURVESEGMENT(.CONTINUOUS.,.T.," curve ")]),.F.)]"

TEST(a_box_stands_in_for_every_reading)
{
    static const unread_case cases[] = {
        {"extruded-sideways", "[IFCEXTRUDEDAREASOLID(" SQUARE ",$," X_AXIS ",3.)]", "along its own plane", {{-0.5, -0.5, -3}, {3.5, 0.5, 3}}, NULL},
        {"turned-flat", REVOLVE(BAR_AT(2, "1.,1."), Z_AXIS, "90."), "within its own plane", {{-2.5, -2.5, -2.5}, {2.5, 2.5, 2.5}}, NULL},
        {"tapered-across-its-axis", "[IFCREVOLVEDAREASOLIDTAPERED(" SQUARE ",$," ABOUT(Y_AXIS) ",90.," SQUARE ")]", "runs through", {{-0.5, -0.5, -0.5}, {0.5, 0.5, 0.5}}, NULL},
        {"flanges-that-cross", EXTRUDE(PROFILE("ISHAPE", "1.,1.,0.1,0.7,$,$,$"), "1."), "cross itself", {{-0.5, -0.5, 0}, {0.5, 0.5, 1}}, NULL},
        {"spine-tighter-than-its-section", "[IFCSECTIONEDSPINE(" SEGMENT(ARC("0.25", "90.")) ",(" SQUARE "," SQUARE "),("
         AXES(POINT(0.25, 0, 0), Y_AXIS, Z_AXIS) "," AXES(POINT(0, 0.25, 0), DIRECTION(-1, 0, 0), Z_AXIS) "))]", "cross or turn over",
         {{-0.25, -0.25, -0.5}, {0.75, 0.75, 0.5}}, NULL},
        {"spine-that-turns-upright", "[IFCSECTIONEDSPINE(" SEGMENT(CHAIN3("(0,0,0),(0,4,0),(0,8,4),(0,8,8)")) ",(" SQUARE "," SQUARE "),("
         AXES(POINT(0, 0, 0), Y_AXIS, X_AXIS) "," AXES(POINT(0, 8, 8), Z_AXIS, X_AXIS) "))]", "cross or turn over", {{-0.5, 0, -0.5}, {0.5, 8.5, 8}}, NULL},
    };
    check_unread(cases, COUNT_OF(cases), NULL);
}
// clang-format on

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_sides_of_an_axis_are_filled),
        cmocka_unit_test(corners_keep_their_mitres_and_legs_their_width),
        cmocka_unit_test(a_rail_that_turns_and_climbs_stays_upright),
        cmocka_unit_test(a_twisted_taper_has_curved_sides),
        cmocka_unit_test(a_square_tapers_to_a_circle_without_a_twist),
        cmocka_unit_test(a_profile_of_no_width_is_a_pane),
        cmocka_unit_test(an_island_in_a_hole_is_part_of_its_face),
        cmocka_unit_test(fillets_too_large_shrink_to_fit),
        cmocka_unit_test(a_box_stands_in_for_every_reading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
