/* pbrt-v3's materials, from a file's text to a picture. */
#include "support/scenes.h"
#include "support/support.h"

#include "scene/formats/export/export.h"

#define SUBSTRATE "\"substrate\" \"rgb Kd\" [.2 .5 .3] \"rgb Ks\" [.1 .2 .6] "
#define METAL "\"metal\" \"float roughness\" 0.2 "
#define PARTS                                                                                      \
    "MakeNamedMaterial \"a\" \"string type\" " SUBSTRATE                                           \
    "MakeNamedMaterial \"b\" \"string type\" " METAL
#define MIX "Material \"mix\" \"string namedmaterial1\" \"a\" \"string namedmaterial2\" \"b\" "

/* The last is the first again, with the surface's back turned to both. */
static const ltl_vec3 to_light[] = {{-3, 1, 2}, {1, 1, 2}, {-1, 0.2f, -1.2f}, {-3, 1, 2}};

/* What pbrt-v3's BSDF::f gives for those, and a viewer towards (2, 0, 1). */
static const struct {
    const char *material;
    double f[4][3];
} bsdfs[] = {
    {"Material \"plastic\" \"rgb Kd\" [.4 .2 .1] \"rgb Ks\" [.2 .5 1.5] \"float roughness\" 0.05",
     {{0.33094, 0.5727, 1.5589}, {0.12781, 0.064867, 0.035446}, {0}, {0.14479, 0.10733, 0.16283}}},
    {"Material " SUBSTRATE,
     {{0.14349, 0.27249, 0.53396},
      {0.051948, 0.11422, 0.064005},
      {0},
      {0.14349, 0.27249, 0.53396}}},
    {"Material \"uber\" \"rgb Ks\" [.9 .5 .1] \"float index\" 2 \"float uroughness\" 0.3 "
     "\"bool remaproughness\" \"false\"",
     {{0.22659, 0.16125, 0.095912},
      {0.084927, 0.082549, 0.080172},
      {0},
      {1.0092, 0.59606, 0.18287}}},
    {"Material \"uber\" \"rgb opacity\" [.9 .5 .1] \"rgb Kt\" [.3 .3 .3]",
     {{0.085709, 0.047616, 0.0095232},
      {0.072482, 0.040268, 0.0080535},
      {0},
      {0.23586, 0.13103, 0.026206}}},
    {"Material \"translucent\" \"rgb Kd\" [.6 .8 .4] \"rgb Ks\" [.3 .2 .9] "
     "\"rgb transmit\" [.7 .4 .1]",
     {{0.10489, 0.13359, 0.09184},
      {0.096068, 0.12771, 0.065386},
      {0.46284, 0.22725, 0.1538},
      {0.20498, 0.20032, 0.39214}}},
    {"Material \"glass\" \"rgb Kr\" [.6 .8 .4] \"rgb Kt\" [.3 .2 .9] \"float uroughness\" 0.2 "
     "\"float vroughness\" 0.2 \"float index\" 1.7",
     {{0.026653, 0.035538, 0.017769},
      {0.0051837, 0.0069116, 0.0034558},
      {0.2065, 0.13767, 0.61949},
      {0.22817, 0.30423, 0.15211}}},
    {"Material \"matte\" \"rgb Kd\" [.6 1.2 .4] \"float sigma\" 40",
     {{0.13405, 0.26809, 0.089364},
      {0.16649, 0.33298, 0.11099},
      {0},
      {0.13405, 0.26809, 0.089364}}},
    {"Material " METAL,
     {{0.35985, 0.23758, 0.20153}, {0.12157, 0.079062, 0.06515}, {0}, {0.35985, 0.23758, 0.20153}}},
    {PARTS MIX "\"rgb amount\" [.9 .5 .2]",
     {{0.16512, 0.25503, 0.26802},
      {0.05891, 0.096639, 0.064921},
      {0},
      {0.16512, 0.25503, 0.26802}}},
    {PARTS "Texture \"t\" \"spectrum\" \"checkerboard\" \"rgb tex1\" [.9 .5 .2] "
           "\"rgb tex2\" [.9 .5 .2] " MIX "\"texture amount\" \"t\"",
     {{0.16512, 0.25503, 0.26802},
      {0.05891, 0.096639, 0.064921},
      {0},
      {0.16512, 0.25503, 0.26802}}},
};

#define LOOKING_ASLANT                                                                             \
    "LookAt 2 0 1  0 0 0  0 0 1\n"                                                                 \
    "Camera \"orthographic\" \"float screenwindow\" [-1e-3 1e-3 -1e-3 1e-3]\n"                     \
    "Film \"image\" \"integer xresolution\" 16 \"integer yresolution\" 16 WorldBegin\n"

START_TEST(a_material_has_pbrts_bsdf)
{
    for (int i = 0; i < COUNT(to_light); i++) {
        ltl_vec3 w = to_light[i];
        g_autofree char *text = g_strdup_printf(
            LOOKING_ASLANT
            "LightSource \"distant\" \"point from\" [%g %g %g] \"point to\" [0 0 0]\n"
            "%s %s " FLOOR,
            (double)w.x, (double)w.y, (double)w.z, bsdfs[_i].material,
            i == 3 ? "ReverseOrientation" : "");
        g_autoptr(ltl_scene) scene = scene_from_text(text);
        ck_assert_int_eq(scene->notices->len, 0);
        g_autoptr(ltl_image) image = render((ltl_job){scene, .spp = 64}, i % 2 ? "path" : "bdpt");
        for (int c = 0; c < 3; c++) {
            double expected = bsdfs[_i].f[i][c] * (double)fabsf(ltl_normalise(w).z);
            tally seen = tally_of(image, c);
            ck_assert_double_eq_tol(tally_mean(seen), expected,
                                    SIGMAS * tally_error(seen) + 1e-4 * expected + 1e-9);
        }
    }
}
END_TEST

/* Seen head on under an even sky. An index of 3 reflects 1/4, and radiance falls by 9 on leaving.
 */
static const struct {
    const char *material;
    double seen[3];
} smooth[] = {
    {"Material \"glass\" \"float eta\" 3 \"rgb Kr\" [1 0 .5] \"rgb Kt\" [0 1 .5]",
     {0.25, 0.75 / 9, 0.125 + 0.375 / 9}},
    {"Material \"uber\" \"float eta\" 3 \"rgb Kd\" [.2 0 0] \"rgb Ks\" [0 0 0] \"rgb Kr\" [0 1 0] "
     "\"rgb Kt\" [0 0 1] \"rgb opacity\" [1 .5 .8]",
     {0.2, 0.5 + 0.125, 0.2 + 0.6 / 9}},
    {"Material \"mirror\" \"rgb Kr\" [.5 1 2]", {0.5, 1, 2}},
    {"MakeNamedMaterial \"a\" \"string type\" \"mirror\" MakeNamedMaterial \"b\" \"string type\" "
     "\"matte\" MakeNamedMaterial \"a\" \"string type\" \"mix\" \"string namedmaterial1\" \"a\" "
     "\"string namedmaterial2\" \"b\" \"rgb amount\" [1 0 .5] " MIX "\"rgb amount\" [.5 1 .25]",
     {0.7, 0.5, 0.55}},
};

START_TEST(smooth_lobes_have_their_colours)
{
    g_autofree char *text =
        g_strconcat(LOOKING_DOWN_V3(24) SKY, smooth[_i].material, " " FLOOR, NULL);
    g_autoptr(ltl_scene) scene = scene_from_text(text);
    static const char *const methods[] = {"path", "path-simple:directions=cosine", "bdpt"};
    for (int i = 0; i < COUNT(methods); i++) {
        g_autoptr(ltl_image) image = render((ltl_job){scene, .spp = 32}, methods[i]);
        for (int c = 0; c < 3; c++)
            assert_agrees(tally_of(image, c), smooth[_i].seen[c], methods[i]);
    }
}
END_TEST

/* pbrt-v4 has the same metal, and none of the others. */
START_TEST(an_export_is_of_pbrt_v4s_materials_and_says_what_is_lost)
{
    g_autofree char *text = g_strconcat(LOOKING_ASLANT SKY, bsdfs[_i].material, " " FLOOR, NULL);
    g_autoptr(ltl_scene) scene = scene_from_text(text);
    g_autoptr(GPtrArray) warnings = g_ptr_array_new_with_free_func(g_free);
    MUST(ltl_scene_export(scene, "out.pbrt", warnings, &error));
    g_autofree char *written = read_text("out.pbrt");
    ck_assert(!g_regex_match_simple("type\" \"(matte|plastic|substrate|uber|transl|glass|metal)",
                                    written, 0, 0));
    g_autoptr(ltl_scene) back = scene_from_text(written);
    bool is_exact = strcmp(bsdfs[_i].material, "Material " METAL) == 0;
    ck_assert_int_eq(warnings->len == 0, is_exact);
    if (!is_exact)
        return;
    g_autoptr(ltl_image) a = render((ltl_job){scene, .spp = 4}, "path"),
                         b = render((ltl_job){back, .spp = 4}, "path");
    ck_assert_double_eq_tol(tally_mean(tally_of(a, 0)), tally_mean(tally_of(b, 0)), 1e-4);
}
END_TEST

void add_v3_materials(TCase *tests)
{
    tcase_add_loop_test(tests, a_material_has_pbrts_bsdf, 0, COUNT(bsdfs));
    tcase_add_loop_test(tests, smooth_lobes_have_their_colours, 0, COUNT(smooth));
    tcase_add_loop_test(tests, an_export_is_of_pbrt_v4s_materials_and_says_what_is_lost, 0,
                        COUNT(bsdfs));
}
