/* pbrt's shapes, objects and files within files. */
#include "support/scenes.h"
#include "support/support.h"

#include <zlib.h>

#define TETRAHEDRON                                                                                \
    "\"point3 P\" [1 1 1  1 -1 -1  -1 1 -1  -1 -1 1] \"integer indices\" [0 1 2  0 3 1  0 2 3  1 " \
    "3 2]"

static ltl_scene *world(const char *content)
{
    g_autofree char *text = g_strconcat("WorldBegin ", content, NULL);
    return scene_from_text(text);
}

START_TEST(curved_shapes_have_their_area)
{
    const struct {
        const char *shape;
        double area;
    } shapes[] = {
        {"Shape \"cylinder\" \"float radius\" 2 \"float zmin\" 0 \"float phimax\" 90", G_PI},
        {"Shape \"sphere\" \"float zmin\" 0.5", G_PI},
        {"Shape \"disk\" \"float innerradius\" 0.5", 0.75 * G_PI},
        {"Shape \"bilinearmesh\" \"point3 P\" [0 0 0  2 0 0  0 1 0  1 1 0]", 1.5},
        /* z = xy over the unit square */
        {"Shape \"bilinearmesh\" \"point3 P\" [0 0 0  1 0 0  0 1 0  1 1 1]",
         1 / sqrt(3) - G_PI / 18 + 2 * log(2 + sqrt(3)) / 3},
    };
    for (int i = 0; i < COUNT(shapes); i++) {
        g_autoptr(ltl_scene) scene = world(shapes[i].shape);
        ck_assert_double_eq_tol(area_of(scene) / shapes[i].area, 1, i < 3 ? 2e-4 : 1e-3);
    }
}
END_TEST

/* A vertex of valence 3 ends at 2/5 of itself and 1/5 of each neighbour, which here sum to -v. */
START_TEST(subdivision_reaches_the_limit_surface_and_faces_as_in_pbrt)
{
    g_autofree char *text =
        g_strdup_printf("Shape \"loopsubdiv\" \"integer levels\" %d " TETRAHEDRON, _i);
    g_autoptr(ltl_scene) scene = world(text);
    ck_assert_int_eq(ltl_scene_primitive_count(scene), 4 << 2 * _i);
    float farthest = 0;
    for (int i = 0; i < ltl_scene_primitive_count(scene); i++) {
        const ltl_shape *shape = &ltl_scene_primitive(scene, i)->shape;
        farthest = fmaxf(farthest, shape->a.x + shape->a.y + shape->a.z);
        ck_assert(ltl_dot(ltl_shape_span(shape), shape->a) < 0); /* against the winding */
    }
    ck_assert_float_eq_tol(farthest, 0.6f, 1e-6);
}
END_TEST

#define LAMP GLOWING "Scale 2 2 2 Shape \"sphere\" " CUBE

static const char *const same_worlds[][2] = {
    {"ObjectBegin \"a\" " LAMP
     "ObjectEnd Translate 9 0 0 ObjectInstance \"a\" Scale -1 1 1 ObjectInstance \"a\"",
     "Translate 9 0 0 " LAMP "Scale -0.5 0.5 0.5 " LAMP},
    {"ObjectBegin \"unused\" " CUBE "ObjectEnd " FLOOR, FLOOR},
    {"Include \"move.pbrt.gz\" " CUBE, "Translate 1 0 0 " FLOOR CUBE},
    {"Import \"move.pbrt.gz\" " CUBE, "Translate 1 0 0 " FLOOR "Identity " CUBE},
    {"Scale 2 2 2 CoordinateSystem \"big\" Identity " CUBE "CoordSysTransform \"big\" " FLOOR,
     CUBE "Scale 2 2 2 " FLOOR},
    {"Material \"matte\" \"color Kd\" [1 1 1] Shape \"trianglemesh\" \"point P\" [-3 -2 0  3 -2 0  "
     "0 4 0]",
     WHITE FLOOR},
    {"Material \"glass\" \"float index\" 1.25 " FLOOR,
     "Material \"dielectric\" \"float eta\" 1.25 \"bool remaproughness\" false " FLOOR},
};

START_TEST(two_ways_to_write_a_world_give_one_scene)
{
    gzFile packed = gzopen("move.pbrt.gz", "wb");
    ck_assert(gzputs(packed, "Translate 1 0 0 " FLOOR) > 0 && gzclose(packed) == Z_OK);
    g_autoptr(ltl_scene) a = world(same_worlds[_i][0]), b = world(same_worlds[_i][1]);
    g_autofree char *digest = ltl_scene_digest(a), *expected = ltl_scene_digest(b);
    ck_assert_str_eq(digest, expected);
}
END_TEST

void add_shapes(TCase *tests)
{
    tcase_add_test(tests, curved_shapes_have_their_area);
    tcase_add_loop_test(tests, subdivision_reaches_the_limit_surface_and_faces_as_in_pbrt, 0, 4);
    tcase_add_loop_test(tests, two_ways_to_write_a_world_give_one_scene, 0, COUNT(same_worlds));
}
