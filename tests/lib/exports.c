/* A scene that is exported and read again gives the same picture. */
#include "support/parsers.h"
#include "support/support.h"

#include "scene/formats/export/export.h"

static const char *const cases[][2] = {
    {"cornell-spheres", NULL},
    {"scene.pbrt", NULL},
    {"mis-plates", NULL},
    {"spheres:count=20", "no Phong"},
};

START_TEST(an_exported_scene_looks_the_same_or_says_why_not)
{
    MUST(write_fixtures(&error));
    g_autoptr(ltl_scene) scene = bundled_scene(cases[_i][0], 24);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    MUST(ltl_scene_export(scene, "it's \"é\".pbrt", warnings, &error));
    g_autoptr(ltl_scene) back = bundled_scene("it's \"é\".pbrt", 24);
    ck_assert_int_eq(ltl_scene_primitive_count(back), ltl_scene_primitive_count(scene));
    ck_assert_int_eq(ltl_scene_light_count(back), ltl_scene_light_count(scene));
    ck_assert_int_eq(warnings->len, cases[_i][1] != NULL);
    if (cases[_i][1]) {
        ASSERT_CONTAINS((char *)warnings->pdata[0], cases[_i][1]);
        return;
    }
    /* With the same random numbers, only rounding can send a path another way. */
    g_autoptr(ltl_image) a = render((ltl_job){scene, .spp = 1}, "path"),
                         b = render((ltl_job){back, .spp = 1}, "path");
    int different = 0;
    for (size_t i = 0; i < ltl_image_length(a); i++)
        different += fabsf(a->values[i] - b->values[i]) > 0.01f * a->values[i];
    ck_assert_int_lt(different, ltl_image_length(a) / 100);
}
END_TEST

void add_exports(TCase *tests)
{
    tcase_add_loop_test(tests, an_exported_scene_looks_the_same_or_says_why_not, 0, COUNT(cases));
}
