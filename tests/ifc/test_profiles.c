// Each profile is extruded by one metre, so that its volume is its area.
#include "ifc/sample.h"

// clang-format off
#define AREA(name, profile, area, share, x0, y0, x1, y1) \
    CASE(name, EXTRUDE(profile, "1."), area, share, x0, y0, 0, x1, y1, 1, NULL)
#define CENTRED(name, profile, area, share, x, y) AREA(name, profile, area, share, -(x), -(y), x, y)
#define FILLET(r) ((1 - PI / 4) * (r) * (r))
#define SEGMENT(sense, curve) "[IFCCOMPOSITECURVESEGMENT(.CONTINUOUS.,." sense ".," curve ")]"
#define COMPOSITE(segments) OUTLINE("[IFCCOMPOSITECURVE((" segments "),.F.)]")
#define TRIMMED(curve, from, to, sense) "[IFCTRIMMEDCURVE(" curve ",(" from "),(" to "),." sense ".,.UNSPECIFIED.)]"
#define BY(parameter) "IFCPARAMETERVALUE(" parameter ")"
#define UNIT_CIRCLE "[IFCCIRCLE(" AT2(0, 0) ",1.)]"
#define LINE_OF(a, b) "[IFCPOLYLINE((" a "," b "))]"
#define DIAMETER LINE_OF(POINT(-1, 0), POINT(1, 0))
#define TRIANGLE OUTLINE(CHAIN2("(1,0),(3,0),(1,1),(1,0)"))

TEST(parameterised_profiles_have_their_areas)
{
    static const shape_case cases[] = {
        CENTRED("rectangle", PROFILE("RECTANGLE", "2.,4."), 8, 0, 1, 2),
        CENTRED("rounded", PROFILE("ROUNDEDRECTANGLE", "2.,4.,1."), 4 + PI, 0.001, 1, 2),
        CENTRED("box-section", PROFILE("RECTANGLEHOLLOW", "2.,4.,0.5,0.2,0.7"),
                5 - 4 * FILLET(0.7) + 4 * FILLET(0.2), 0.001, 1, 2),
        CENTRED("circle", PROFILE("CIRCLE", "2."), 4 * PI, 0.001, 2, 2),
        CENTRED("small-circle", PROFILE("CIRCLE", "0.01"), 12e-4 * 0.258819045, 0, 0.01, 0.01),
        CENTRED("tube", PROFILE("CIRCLEHOLLOW", "2.,1."), 3 * PI, 0.001, 2, 2),
        CENTRED("ellipse", PROFILE("ELLIPSE", "2.,1."), 2 * PI, 0.001, 2, 1),
        AREA("trapezium", PROFILE("TRAPEZIUM", "4.,2.,2.,3."), 6, 0, -2.5, -1, 2.5, 1),
        CENTRED("i", PROFILE("ISHAPE", "2.,4.,0.2,0.3,0.2,$,$"), 1.88 + 4 * FILLET(0.2), 0.001, 1, 2),
        CENTRED("i-sloped", PROFILE("ISHAPE", "2.,4.,0.2,0.3,$,$,5."), 1.88, 0, 1, 2),
        CENTRED("i-asymmetric", PROFILE("ASYMMETRICISHAPE", "2.,4.,0.2,0.3,$,1.,0.5,$,$,$,$,$"), 1.74, 0, 1, 2),
        CENTRED("l", PROFILE("LSHAPE", "4.,2.,0.5,0.3,0.1,$"), 2.75 + FILLET(0.3) - 2 * FILLET(0.1), 0.001, 1, 2),
        CENTRED("t", PROFILE("TSHAPE", "4.,2.,0.2,0.5,$,$,$,$,$"), 1.7, 0, 1, 2),
        CENTRED("u", PROFILE("USHAPE", "4.,2.,0.2,0.5,$,$,$"), 2.6, 0, 1, 2),
        CENTRED("c", PROFILE("CSHAPE", "4.,2.,0.2,1.,$"), 0.8 + 0.72 + 0.32, 0, 1, 2),
        CENTRED("z", PROFILE("ZSHAPE", "4.,2.,0.2,0.5,$,$"), 2.6, 0, 1.9, 2),
    };
    check_shapes(cases, COUNT_OF(cases), NULL);
}

TEST(profiles_of_the_older_schema_have_their_areas)
{
    static const shape_case cases[] = {
        CENTRED("rail-a", PROFILE("CRANERAILASHAPE", "4.,4.,$,2.,1.5,1.,1.,2.,0.5,1.5,1.,$"),
                2 + 1.5 + 0.75 + 1 + 0.75 + 2, 0, 2, 2),
        CENTRED("rail-f", PROFILE("CRANERAILFSHAPE", "4.,2.,$,1.5,1.,1.,1.,1.5,$"), 6.5, 0, 1, 2),
        CENTRED("i-with-centre", PROFILE("ASYMMETRICISHAPE", "2.,4.,0.2,0.3,$,1.,0.5,$,0.25"), 1.74, 0, 1, 2),
    };
    check_shapes(cases, COUNT_OF(cases), "IFC2X3");
}

TEST(profiles_are_built_from_other_profiles)
{
    static const shape_case cases[] = {
        AREA("voids", "[IFCARBITRARYPROFILEDEFWITHVOIDS(.AREA.,$," CHAIN2("(-2,-2),(-2,2),(4,2),(4,-2),(-2,-2)")
             ",(" UNIT_CIRCLE "," CHAIN2("(2,0),(3,0),(3,1),(2,0)") "))]", 23.5 - PI, 0.001, -2, -2, 4, 2),
        AREA("composite", "[IFCCOMPOSITEPROFILEDEF(.AREA.,$,(" TRIANGLE "," PROFILE("RECTANGLE", "1.,1.") "),$)]",
             2, 0, -0.5, -0.5, 3, 1),
        AREA("derived", "[IFCDERIVEDPROFILEDEF(.AREA.,$," TRIANGLE ",[IFCCARTESIANTRANSFORMATIONOPERATOR2DNONUNIFORM("
             DIRECTION(0, 1) "," DIRECTION(1, 0) "," POINT(5, 0) ",2.,3.)],$)]", 6, 0, 5, 2, 8, 6),
        AREA("mirrored", "[IFCMIRROREDPROFILEDEF(.AREA.,$," TRIANGLE ",*,$)]", 1, 0, -3, 0, -1, 1),
        AREA("centre-line", "[IFCCENTERLINEPROFILEDEF(.AREA.,$," CHAIN2("(0,0),(2,0),(2,3)") ",0.2)]",
             1, 0, 0, -0.1, 2.1, 3),
    };
    check_shapes(cases, COUNT_OF(cases), NULL);
}

TEST(curves_of_every_kind_bound_profiles)
{
    static const shape_case cases[] = {
        AREA("indexed-arc", OUTLINE("[IFCINDEXEDPOLYCURVE(" POINTS2("(1,0),(0,-1),(-1,0)")
             ",(IFCARCINDEX((1,2,3)),IFCLINEINDEX((3,1))),$)]"), PI / 2, 0.002, -1, -1, 1, 0),
        AREA("trimmed-by-angle", COMPOSITE(SEGMENT("T", TRIMMED(UNIT_CIRCLE, BY("0."), BY("180."), "T")) ","
             SEGMENT("T", DIAMETER)), PI / 2, 0.002, -1, 0, 1, 1),
        AREA("trimmed-by-points", COMPOSITE(SEGMENT("T", TRIMMED(UNIT_CIRCLE, POINT(1, 0), POINT(-1, 0), "F")) ","
             SEGMENT("T", DIAMETER)), PI / 2, 0.002, -1, -1, 1, 0),
        AREA("segment-turned-round", COMPOSITE(SEGMENT("F", TRIMMED(UNIT_CIRCLE, BY("270."), BY("90."), "T")) ","
             SEGMENT("T", LINE_OF(POINT(0, -1), POINT(0, 1)))), PI / 2, 0.002, 0, -1, 1, 1),
        AREA("trimmed-ellipse-and-line", COMPOSITE(SEGMENT("T", TRIMMED("[IFCELLIPSE(" AT2(0, 0) ",2.,1.)]", BY("0."), BY("180."), "T")) ","
             SEGMENT("T", TRIMMED("[IFCLINE(" POINT(0, 0) ",[IFCVECTOR(" DIRECTION(1, 0) ",2.)])]", BY("-1."), BY("1."), "T"))),
             PI, 0.002, -2, 0, 2, 1),
        AREA("parabola", COMPOSITE(SEGMENT("T", "[IFCBSPLINECURVEWITHKNOTS(2,(" POINT(1, 0) "," POINT(0, 2) "," POINT(-1, 0)
             "),.UNSPECIFIED.,.F.,.F.,(3,3),{0,1},.UNSPECIFIED.)]") "," SEGMENT("T", DIAMETER)), 4.0 / 3, 0.002, -1, 0, 1, 1),
        AREA("rational-quadrant", COMPOSITE(SEGMENT("T", "[IFCRATIONALBSPLINECURVEWITHKNOTS(2,(" POINT(1, 0) "," POINT(1, 1) "," POINT(0, 1)
             "),.UNSPECIFIED.,.F.,.F.,(3,3),{0,1},.UNSPECIFIED.,{1,0.70710678118655,1})]") ","
             SEGMENT("T", CHAIN2("(0,1),(0,0),(1,0)"))), PI / 4, 0.002, 0, 0, 1, 1),
        AREA("bezier", COMPOSITE(SEGMENT("T", "[IFCBEZIERCURVE(2,(" POINT(1, 0) "," POINT(0, 2) "," POINT(-1, 0)
             "),.UNSPECIFIED.,.F.,.F.)]") "," SEGMENT("T", DIAMETER)), 4.0 / 3, 0.002, -1, 0, 1, 1),
        AREA("offset", OUTLINE("[IFCOFFSETCURVE2D(" CHAIN2("(0,0),(4,0),(4,4),(0,4),(0,0)") ",1.,.F.)]"), 4, 0, 1, 1, 3, 3),
    };
    check_shapes(cases, COUNT_OF(cases), NULL);
}
// clang-format on

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parameterised_profiles_have_their_areas),
        cmocka_unit_test(profiles_of_the_older_schema_have_their_areas),
        cmocka_unit_test(profiles_are_built_from_other_profiles),
        cmocka_unit_test(curves_of_every_kind_bound_profiles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
