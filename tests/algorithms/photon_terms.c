/* The second pass of `photon`: every path is counted once, whichever way each term is found. */
#include "support/photons.h"

#include "core/braces.h"

static GPtrArray *expanded(const char *sweep)
{
    GPtrArray *methods = g_ptr_array_new_with_free_func(g_free);
    MUST(ltl_expand_braces(sweep, methods, &error));
    return methods;
}

START_TEST(the_five_terms_sum_to_the_picture)
{
    static const char *const terms[] = {"emission", "direct", "specular", "caustics", "indirect"};
    static const char *const ways[] = {"gather=off", "gather=soft,caustics=global",
                                       "gather-rays=2,guide=photons,direct=shadow-photons"};
    g_autoptr(ltl_scene) scene = bundled_scene("cornell-spheres", 16);
    g_autofree char *method = g_strconcat("photon:k=10,", ways[_i], NULL);
    g_autoptr(ltl_image) whole = render((ltl_job){scene, .spp = 2}, method);
    double sums[3 * 16 * 16] = {0};
    for (int t = 0; t < COUNT(terms); t++) {
        g_autofree char *alone = g_strconcat(method, ",term=", terms[t], NULL);
        g_autoptr(ltl_image) image = render((ltl_job){scene, .spp = 2}, alone);
        ck_assert_msg(tally_of(image, 0).sum > 0, "%s is black", alone);
        for (int i = 0; i < COUNT(sums); i++)
            sums[i] += image->values[i];
    }
    for (int i = 0; i < COUNT(sums); i++)
        ck_assert_double_eq_tol(sums[i], whole->values[i], 1e-5 * sums[i] + 1e-9);
}
END_TEST

/* Inside a glowing sphere, a vertex is paint that keeps D or a mirror that keeps S. The light is
 * even, so no estimate has a bias, and each term is a series in D and S. */
#define D 0.3
#define S 0.4
#define HALF_MIRRORED_FURNACE                                                                      \
    "Film \"rgb\" \"integer xresolution\" 12 \"integer yresolution\" 12 WorldBegin\n" GLOWING      \
    "MakeNamedMaterial \"d\" \"string type\" \"diffuse\" \"rgb reflectance\" [.6 .6 .6]\n"         \
    "MakeNamedMaterial \"s\" \"string type\" \"mirror\" \"rgb Kr\" [.8 .8 .8]\n"                   \
    "Material \"mix\" \"string materials\" [\"d\" \"s\"] \"float amount\" .5\n"                    \
    "ReverseOrientation Shape \"sphere\""

static double series(double ratio, int terms)
{
    return (1 - pow(ratio, terms)) / (1 - ratio);
}

static void assert_shows(const ltl_scene *scene, const char *method, double expected)
{
    tally seen = means_of_runs((ltl_job){scene, .spp = 1}, method, 24);
    assert_agrees(seen, expected, method);
    ck_assert_msg(tally_error(seen) <= 0.05 * expected, "%s is too noisy to tell", method);
}

START_TEST(a_furnace_sums_its_series_up_to_every_limit)
{
    g_autoptr(ltl_scene) scene = scene_from_text(HALF_MIRRORED_FURNACE);
    const char *const methods[] = {"photon:k=8,photons=500,caustic-photons=250",
                                   "photon:k=8,photons=500,gather=off",
                                   "sppm:photons=200,radius=0.3,search=sphere"};
    const int limits[] = {0, 1, 2, 3, LTL_UNLIMITED};
    for (int i = 0; i < COUNT(limits); i++) {
        scene->bounces = limits[i];
        for (int m = 0; m < COUNT(methods); m++)
            assert_shows(scene, methods[m], series(D + S, MIN(limits[i], 1000) + 1));
    }
}
END_TEST

START_TEST(each_term_has_its_own_share_of_a_furnace)
{
    g_autoptr(ltl_scene) scene = scene_from_text(HALF_MIRRORED_FURNACE);
    scene->bounces = 4;
    double caustics = D * S * series(S, 3), indirect = D * (series(D + S, 4) - 1) - caustics;
    const struct {
        const char *sweep;
        double expected;
    } terms[] = {
        {"term=direct,{gather=off,direct=rays,direct=shadow-photons,light-samples=3}", D},
        {"term=specular", S * series(D + S, 4)},
        {"term=caustics,{gather=off,caustics=global,projection=on,projection=off}", caustics},
        {"term=indirect,{gather=soft,guide=bsdf,guide=photons,gather-rays=2}", indirect},
    };
    for (int t = 0; t < COUNT(terms); t++) {
        g_autofree char *sweep =
            g_strconcat("photon:k=8,photons=1000,caustic-photons=500,shadow-photons=500,",
                        terms[t].sweep, NULL);
        g_autoptr(GPtrArray) methods = expanded(sweep);
        for (guint m = 0; m < methods->len; m++)
            assert_shows(scene, methods->pdata[m], terms[t].expected);
    }
}
END_TEST

/* Each is a tile under an even sky, whose light a path tracer finds with little noise. */
START_TEST(estimates_allow_for_gloss_shading_normals_and_refraction)
{
    static const char *const worlds[] = {
        "Material \"phong\" \"float exponent\" 5 " FLOOR,
        WHITE FLOOR "\"normal N\" [.5 0 1  .5 0 1  .5 0 1]",
        "Material \"diffusetransmission\" \"rgb reflectance\" [0 0 0] " FLOOR,
        "Material \"coateddiffuse\" " FLOOR,
        "Material \"dielectric\" \"float roughness\" .5 " FLOOR,
        FLOOR "Material \"dielectric\" Shape \"sphere\" \"float radius\" 5"};
    g_autofree char *text = g_strconcat(LOOKING_DOWN(2) SKY, worlds[_i], NULL);
    g_autoptr(ltl_scene) scene = scene_from_text(text);
    scene->bounces = 2;
    tally truth = means_of_runs((ltl_job){scene, .spp = 512}, "path", 16);
    tally seen = means_of_runs((ltl_job){scene, .spp = 4},
                               "photon:gather=off,photons=1000,k=0,radius=1.5", 24);
    ck_assert_msg(tallies_agree(seen, truth), "%g, not %g", tally_mean(seen), tally_mean(truth));
    ck_assert_double_lt(tally_error(seen), 0.05 * tally_mean(truth));
}
END_TEST

/* A spot light makes a bright patch on a ceiling, and that lights the floor. */
START_TEST(photons_guide_the_gather_to_a_bright_patch)
{
    g_autoptr(ltl_scene) scene = scene_from_text(
        LOOKING_DOWN(48) "Shape \"disk\" \"float radius\" 2\n"
                         "Shape \"disk\" \"float radius\" 2 \"float height\" 1\n"
                         "LightSource \"spot\" \"point3 from\" [.6 .3 .2] \"point3 to\" [.6 .3 1]\n"
                         "  \"float coneangle\" 20");
    scene->bounces = 2;
    ltl_job job = {scene, .spp = 4};
    g_autoptr(ltl_image) plain = render(job, "photon:photons=20000,radius=0.2,guide=bsdf");
    g_autoptr(ltl_image) guided = render(job, "photon:photons=20000,radius=0.2,guide=photons");
    ck_assert(tallies_agree(tally_of(guided, 0), tally_of(plain, 0)));
    ck_assert_double_lt(tally_error(tally_of(guided, 0)), 0.7 * tally_error(tally_of(plain, 0)));
}
END_TEST

/* The same random numbers light both pictures, so they differ only where the photons guess wrong.
 */
START_TEST(shadow_photons_spare_most_shadow_rays)
{
    g_autoptr(ltl_scene) scene = bundled_scene("cornell", 32);
    ltl_job job = {scene, .spp = 1};
    g_auto(open_frame) rays = open_frame_new(job, "photon:term=direct,light-samples=16");
    g_auto(open_frame) photons =
        open_frame_new(job, "photon:term=direct,light-samples=16,direct=shadow-photons,"
                            "shadow-photons=50000");
    uint64_t for_the_map = ltl_frame_rays(photons.frame);
    g_autoptr(ltl_image) traced = open_frame_picture(&rays, 1),
                         guessed = open_frame_picture(&photons, 1);
    ck_assert_uint_lt(ltl_frame_rays(photons.frame) - for_the_map, ltl_frame_rays(rays.frame) / 2);
    double error = 0;
    for (size_t i = 0; i < ltl_image_length(traced); i += 3)
        error += fabsf(guessed->values[i] - traced->values[i]);
    ck_assert_double_lt(error, 0.01 * tally_of(traced, 0).sum);
}
END_TEST

/* No default depends on the unit of length. */
START_TEST(a_scaled_scene_gives_the_same_picture)
{
    const char *method = _i ? "sppm:photons=500" : "photon:photons=2000,caustic-photons=500,k=10";
    tally means[3];
    for (int i = 0; i < 3; i++) {
        const char *scale = (const char *[]){"1", "0.001", "1000"}[i];
        g_autofree char *text =
            g_strdup_printf("Film \"rgb\" \"integer xresolution\" 8 \"integer yresolution\" 8\n"
                            "WorldBegin Scale %s %s %s %s",
                            scale, scale, scale, strstr(HALF_MIRRORED_FURNACE, GLOWING));
        g_autoptr(ltl_scene) scene = scene_from_text(text);
        means[i] = means_of_runs((ltl_job){scene, .spp = 2}, method, 4);
        ck_assert_double_eq_tol(tally_mean(means[i]), tally_mean(means[0]), tally_error(means[0]));
    }
}
END_TEST

void add_photon_terms(TCase *tests)
{
    tcase_add_loop_test(tests, the_five_terms_sum_to_the_picture, 0, 3);
    tcase_add_test(tests, a_furnace_sums_its_series_up_to_every_limit);
    tcase_add_test(tests, each_term_has_its_own_share_of_a_furnace);
    tcase_add_loop_test(tests, estimates_allow_for_gloss_shading_normals_and_refraction, 0, 6);
    tcase_add_test(tests, photons_guide_the_gather_to_a_bright_patch);
    tcase_add_test(tests, shadow_photons_spare_most_shadow_rays);
    tcase_add_loop_test(tests, a_scaled_scene_gives_the_same_picture, 0, 2);
}
