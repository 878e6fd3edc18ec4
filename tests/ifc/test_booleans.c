#include "ifc/sample.h"

#include "base/writer.h"

// clang-format off
#define CUBE BLOCK(AT(0, 0, 0), "4.,4.,4.")
#define PLANE(origin, normal) "[IFCPLANE(" AXES(origin, normal, "$") ")]"
#define CLIP(a, b) "[IFCBOOLEANCLIPPINGRESULT(.DIFFERENCE.," a "," b ")]"
#define HALF(plane, agreement) "[IFCHALFSPACESOLID(" plane ",." agreement ".)]"
#define SQUARE(a, b) "[IFCPOLYLINE((" POINT(a, a) "," POINT(b, a) "," POINT(b, b) "," POINT(a, b) "," POINT(a, a) "))]"
#define LESS(a, b) BOOLEAN("DIFFERENCE", a, b)

TEST(half_spaces_clip)
{
    static const shape_case cases[] = {
        CASE("clipped-above", CLIP(CUBE, HALF(PLANE(POINT(0, 0, 3), Z_AXIS), "F")), 48, 0, 0, 0, 0, 4, 4, 3, NULL),
        CASE("clipped-below", CLIP(CUBE, HALF(PLANE(POINT(0, 0, 3), Z_AXIS), "T")), 16, 0, 0, 0, 3, 4, 4, 4, NULL),
        CASE("clipped-flush", CLIP(CUBE, HALF(PLANE(POINT(0, 0, 4), Z_AXIS), "F")), 64, 0, 0, 0, 0, 4, 4, 4, NULL),
        CASE("clipped-through-edges", CLIP(CUBE, HALF(PLANE(POINT(0, 0, 4), DIRECTION(1, 0, 1)), "F")), 32, 0, 0, 0, 0, 4, 4, 4, NULL),
        CASE("clipped-through-corners", CLIP(CUBE, HALF(PLANE(POINT(0, 0, 4), DIRECTION(1, 1, 1)), "F")), 64.0 / 6, 0, 0, 0, 0, 4, 4, 4, NULL),
        CASE("clipped-in-bounds", CLIP(CUBE, "[IFCPOLYGONALBOUNDEDHALFSPACE(" PLANE(POINT(0, 0, 1), Z_AXIS) ",.F.," AT(0, 0, 9) "," SQUARE(0, 2) ")]"),
             52, 0, 0, 0, 0, 4, 4, 4, NULL),
    };
    check_shapes(cases, COUNT_OF(cases), NULL);
}

TEST(solids_are_subtracted_joined_and_intersected)
{
    static const shape_case cases[] = {
        CASE("cavity", LESS(CUBE, BLOCK(AT(1, 1, 1), "1.,1.,1.")), 63, 0, 0, 0, 0, 4, 4, 4, NULL),
        CASE("flush-end", LESS(CUBE, BLOCK(AT(3, 0, 0), "1.,4.,4.")), 48, 0, 0, 0, 0, 3, 4, 4, NULL),
        CASE("nearly-flush-end", LESS(CUBE, BLOCK(AT(3, 0.00003, 0.00001), "0.99995,3.99994,3.99998")), 48, 0, 0, 0, 0, 3, 4, 4, NULL),
        CASE("only-touching", LESS(CUBE, BLOCK(AT(4, 1, 1), "1.,1.,1.")), 64, 0, 0, 0, 0, 4, 4, 4, NULL),
        CASE("bored", LESS(CUBE, "[IFCRIGHTCIRCULARCYLINDER(" AT(2, 2, 0) ",4.,1.)]"), 64 - 4 * PI, 0.001, 0, 0, 0, 4, 4, 4, NULL),
        CASE("bored-tangent", LESS(CUBE, "[IFCRIGHTCIRCULARCYLINDER(" AT(2, 2, 0) ",4.,2.)]"), 64 - 16 * PI, 0.003, 0, 0, 0, 4, 4, 4, NULL),
        CASE("union", BOOLEAN("UNION", CUBE, BLOCK(AT(2, 0, 0), "4.,4.,2.")), 80, 0, 0, 0, 0, 6, 4, 4, NULL),
        CASE("intersection", BOOLEAN("INTERSECTION", CUBE, BLOCK(AT(2, 0, 0), "4.,4.,2.")), 16, 0, 2, 0, 0, 4, 4, 2, NULL),
        CASE("crossed-rods", BOOLEAN("INTERSECTION", "[IFCRIGHTCIRCULARCYLINDER(" AT(0, 0, -2) ",4.,1.)]",
             "[IFCRIGHTCIRCULARCYLINDER(" AXES(POINT(-2, 0, 0), X_AXIS, Y_AXIS) ",4.,1.)]"), 16.0 / 3, 0.003, -1, -1, -1, 1, 1, 1, NULL),
    };
    check_shapes(cases, COUNT_OF(cases), NULL);
}

#define WALL(id) PRODUCT(id, "WALL", HERE, BODY(BLOCK(AT(0, 0, 0), "5.,0.2,3.")))
#define OPENING(id, label) PRODUCT(id, "OPENINGELEMENT", PLACED(AT(1, 0, 0)), SHAPES(SHAPE(label, "'CSG'", BLOCK(AT(0, 0, 0), "1.,0.2,2."))))

TEST(a_flush_doorway_leaves_no_skin)
{
    wbr_model *model = read_sample((sample){.name = "doorway", .data = WALL(10) OPENING(11, "'Body'") RELATE("VOIDSELEMENT", "#10,#11")});
    assert_near(extent_of(model, "10").volume, 2.6, 1e-9);
    assert_near(extent_of(model, "10").area, 2 * 13 + 0.2 * 20, 1e-9);
    assert_near(extent_of(model, "11").volume, 0.4, 1e-9);
    wbr_model_destroy(model);
}

#define BAND(points) OUTLINE("[IFCINDEXEDPOLYCURVE(" POINTS2(points) ",(IFCARCINDEX((1,2,3)),IFCLINEINDEX((3,4)),IFCARCINDEX((4,5,6)),IFCLINEINDEX((6,1))),$)]")

TEST(an_opening_that_follows_a_curved_wall_leaves_no_slivers)
{
    wbr_model *model = read_sample((sample){.name = "curved-doorway", .data =
        PRODUCT(10, "WALL", HERE, BODY(EXTRUDE(BAND("(5,0),(4,3),(0,5),(0,4.8),(3.84,2.88),(4.8,0)"), "3.")))
        PRODUCT(11, "OPENINGELEMENT", HERE, BODY(EXTRUDE(BAND("(4.8,1.4),(4,3),(3,4),(2.88,3.84),(3.84,2.88),(4.608,1.344)"), "2.")))
        RELATE("VOIDSELEMENT", "#10,#11")});
    double angle = atan2(4, 3) - atan2(1.4, 4.8);
    assert_near(extent_of(model, "10").area, 9.8 * (3 * PI / 2 - 2 * angle) + 0.98 * PI + 1.2 + 0.8, 0.01);
    wbr_model_destroy(model);
}

TEST(an_opening_that_lacks_a_face_still_cuts)
{
    wbr_model *model = read_sample((sample){.name = "open-opening", .data = PRODUCT(10, "WALL", HERE, BODY(CUBE))
        PRODUCT(11, "OPENINGELEMENT", HERE, BODY("[IFCTRIANGULATEDFACESET(" POINTS3("(0,0,0),(2,0,0),(0,3,0),(0,0,3)") ",$,.F.,((1,2,4),(2,3,4),(3,1,4)),$)]"))
        RELATE("VOIDSELEMENT", "#10,#11")});
    assert_near(extent_of(model, "10").volume, 61, 1e-4);
    wbr_model_destroy(model);
}

TEST(an_opening_for_reference_is_not_subtracted)
{
    wbr_model *model = read_sample((sample){.name = "reference", .data = WALL(10) OPENING(11, "'Reference'") RELATE("VOIDSELEMENT", "#10,#11")});
    assert_near(extent_of(model, "10").volume, 3, 1e-9);
    assert_near(extent_of(model, "11").volume, 0.4, 1e-9);
    wbr_model_destroy(model);
}

TEST(the_openings_of_an_assembly_cut_its_parts)
{
    wbr_model *model = read_sample((sample){.name = "assembly", .data = WALL(10) OPENING(11, "'Body'") PRODUCT(12, "WALL", HERE, "$")
                                            RELATE("VOIDSELEMENT", "#12,#11") RELATE("AGGREGATES", "#12,(#10)")});
    assert_near(extent_of(model, "10").volume, 2.6, 1e-9);
    assert_int_equal(item_of(model, "10")->parent, index_of(model, "12"));
    wbr_model_destroy(model);
}
// clang-format on

enum { SIDE = 6 };

// Cells from 1 to SIDE, with a border that stays empty.
typedef struct cells {
    bool full[SIDE + 2][SIDE + 2][SIDE + 2];
} cells;

static void write_block(writer *out, cells *space, uint64_t *seed, bool fill, double noise)
{
    int low[3], size[3];
    for (int k = 0; k < 3; k++) {
        low[k] = 1 + (int)(random_bits(seed) % (fill ? SIDE / 2 : SIDE));
        size[k] = 1 + (int)(random_bits(seed) % (uint64_t)(SIDE + 1 - low[k]));
    }
    for (int x = 0; x < size[0]; x++)
        for (int y = 0; y < size[1]; y++)
            for (int z = 0; z < size[2]; z++)
                space->full[low[0] + x][low[1] + y][low[2] + z] = fill;
    wbr_write_text(out, "[IFCBLOCK([IFCAXIS2PLACEMENT3D([IFCCARTESIANPOINT((");
    for (int k = 0; k < 3; k++) {
        wbr_write_decimal(out, low[k] + random_between(seed, -noise, noise), 12);
        wbr_write_text(out, k < 2 ? "," : "))],$,$)]");
    }
    wbr_write_format(out, ",%d.,%d.,%d.)]", size[0], size[1], size[2]);
}

static extent count_cells(const cells *space)
{
    extent counted = {.box = bounds_empty()};
    for (int x = 0; x <= SIDE; x++) {
        for (int y = 0; y <= SIDE; y++) {
            for (int z = 0; z <= SIDE; z++) {
                bool full = space->full[x][y][z];
                counted.volume += full;
                if (full)
                    counted.box =
                        bounds_union(counted.box, (wbr_bounds){{x, y, z}, {x + 1, y + 1, z + 1}});
                counted.area += (full != space->full[x + 1][y][z]) +
                                (full != space->full[x][y + 1][z]) +
                                (full != space->full[x][y][z + 1]);
            }
        }
    }
    return counted;
}

// The body and its openings have placements of their own, which differ by rounding alone.
static void write_scene(writer *out, cells *space, uint64_t *seed, int round)
{
    static const char *const places[] = {
        AT(0, 0, 0), AXES(POINT(0, 0, 0), DIRECTION(1, 2, 3), DIRECTION(5, -1, 0)),
        AXES(POINT(500000.1, 6000000.2, 30), Z_AXIS, DIRECTION(3, 1, 0))};
    static const double noises[] = {0, 1e-10, 1e-6, 1e-5};
    const char *place = places[round % 3];
    double noise = noises[round % 4];
    int joined = round % 5;
    wbr_write_format(out, "#10=IFCWALL('10',$,$,$,$,[IFCLOCALPLACEMENT($,%s)],#20,$,$);\n", place);
    for (int i = 0; i <= joined; i++) {
        wbr_write_format(out, i ? "#%d=IFCBOOLEANRESULT(.UNION.,#%d," : "#%d=IFCCSGSOLID(", 30 + i,
                         29 + i);
        write_block(out, space, seed, true, noise);
        wbr_write_text(out, ");\n");
    }
    wbr_write_format(out,
                     "#20=IFCPRODUCTDEFINITIONSHAPE($,$,(" SHAPE("'Body'", "'CSG'", "#%d") "));\n",
                     30 + joined);
    for (int i = 0; i <= round % 11; i++) {
        wbr_write_format(out, "#%d=IFCCSGSOLID(", 50 + i);
        write_block(out, space, seed, false, noise);
        wbr_write_format(out,
                         ");\n#%d=IFCOPENINGELEMENT('o',$,$,$,$,[IFCLOCALPLACEMENT($,%s)]," BODY(
                             "#%d") ",$,$);\n" RELATE("VOIDSELEMENT", "#10,#%d"),
                         70 + i, place, 50 + i, 70 + i);
    }
    wbr_write_bytes(out, "", 1);
}

// A skin or an inner face would add to the area.
TEST(blocks_that_share_faces_edges_and_corners_agree_with_counting_cells)
{
    uint64_t seed = 4;
    int wrong = 0;
    for (int round = 0; round < 660; round++) {
        writer out = {0};
        cells space = {0};
        write_scene(&out, &space, &seed, round);
        wbr_model *model = read_sample((sample){.data = out.bytes.data});
        extent found = extent_of(model, "10"), counted = count_cells(&space);
        double reach = v3_distance(found.box.min, counted.box.min) +
                       v3_distance(found.box.max, counted.box.max);
        bool needle =
            round % 3 == 0 && counted.volume > 0 && reach > 0.001; // the first place is the origin
        if (needle || !(fabs(found.volume - counted.volume) < 0.005 &&
                        fabs(found.area - counted.area) < 0.01)) {
            print_error("round %d: volume %f for %f, area %f for %f\n", round, found.volume,
                        counted.volume, found.area, counted.area);
            wrong++;
        }
        wbr_model_destroy(model);
        wbr_writer_discard(&out);
    }
    assert_int_equal(wrong, 0);
}

TEST(a_slab_takes_a_thousand_holes)
{
    writer out = {0};
    wbr_write_text(
        &out,
        PRODUCT(10, "SLAB", HERE, BODY(BLOCK(AT(0, 0, 0), "81.,51.,0.3"))) "#11=IFCCSGSOLID(" BLOCK(
            AT(1, 1, 0), "1.,1.,0.3") ");\n");
    for (int i = 0; i < 1000; i++)
        wbr_write_format(&out,
                         RELATE("VOIDSELEMENT", "#10,[IFCOPENINGELEMENT('o',$,$,$,$," PLACED(
                                                    "[IFCAXIS2PLACEMENT3D([IFCCARTESIANPOINT({%d,%"
                                                    "d,0})],$,$)]") "," BODY("#11") ",$,$)]"),
                         i % 40 * 2, i / 40 * 2);
    wbr_write_bytes(&out, "", 1);
    wbr_model *model = read_sample((sample){.data = out.bytes.data});
    assert_near(extent_of(model, "10").volume, (81 * 51 - 1000) * 0.3, 1e-6);
    assert_near(extent_of(model, "10").area, 2 * (81 * 51 - 1000) + 0.3 * (264 + 4000), 1e-6);
    wbr_model_destroy(model);
    wbr_writer_discard(&out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(half_spaces_clip),
        cmocka_unit_test(solids_are_subtracted_joined_and_intersected),
        cmocka_unit_test(a_flush_doorway_leaves_no_skin),
        cmocka_unit_test(an_opening_that_follows_a_curved_wall_leaves_no_slivers),
        cmocka_unit_test(an_opening_that_lacks_a_face_still_cuts),
        cmocka_unit_test(an_opening_for_reference_is_not_subtracted),
        cmocka_unit_test(the_openings_of_an_assembly_cut_its_parts),
        cmocka_unit_test(blocks_that_share_faces_edges_and_corners_agree_with_counting_cells),
        cmocka_unit_test(a_slab_takes_a_thousand_holes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
