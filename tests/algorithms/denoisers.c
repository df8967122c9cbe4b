/* The denoisers, and the modules that came with the film: zsobol and vpl-simple. */
#include "support/frames.h"

#include "measure/spectrum.h"

/* Of the first channel, over a rectangle. */
static tally values_in(const ltl_image *image, ltl_region region)
{
    g_autoptr(ltl_image) part = ltl_image_crop(image, region, NULL);
    return tally_of(part, 0);
}

static double deviation_of(tally values)
{
    return tally_error(values) * sqrt(values.count);
}

/* Under a sky of 1, a wall shows its albedo, which changes in the middle of the picture. */
static ltl_scene *two_tones(void)
{
    return scene_from_text(
        "Camera \"orthographic\" PixelFilter \"box\" Film \"rgb\" \"integer xresolution\" 32 "
        "\"integer yresolution\" 32 WorldBegin "
        "LightSource \"infinite\" Material \"diffuse\" \"rgb reflectance\" [0.8 0.8 0.8] "
        "Shape \"trianglemesh\" \"point3 P\" [0 -9 2  0 9 2  -9 0 2] "
        "Material \"diffuse\" \"rgb reflectance\" [0.1 0.1 0.1] "
        "Shape \"trianglemesh\" \"point3 P\" [0 -9 2  0 9 2  9 0 2]");
}

#define NOISY "path:nee=off,directions=uniform,denoise="

/* One sample's deviation is the albedo over sqrt(3). With 1 spp, the variance is the neighbours'.
 */
START_TEST(a_trous_removes_noise_and_keeps_an_edge_of_albedo)
{
    int spp = _i ? 4 : 1;
    g_autoptr(ltl_scene) scene = two_tones();
    g_autoptr(ltl_image) image = render((ltl_job){scene, .spp = spp}, NOISY "a-trous");
    for (int side = 0; side < 2; side++) {
        double albedo = side ? 0.1 : 0.8;
        tally beside_edge = values_in(image, (ltl_region){15 + side, 0, 1, 32});
        ck_assert_double_eq_tol(tally_mean(beside_edge), albedo, 0.1 * albedo);
        ck_assert_double_lt(deviation_of(beside_edge), albedo / sqrt(3 * spp) / 4);
    }
}
END_TEST

/* The wavelet filter is turned off by its tolerance. What is left is the blend: the mean of n
 * frames has 1 / n of the variance, until n is 1 / alpha. */
START_TEST(svgf_averages_the_frames_of_a_still_camera)
{
    enum { FRAMES = 8 };
    g_autoptr(ltl_scene) scene = two_tones();
    ltl_history history = {0};
    for (uint32_t n = 1; n <= FRAMES; n++) {
        g_autoptr(ltl_image) image = render(
            (ltl_job){scene, .stream.frame = n, .spp = 1, .history = &history}, NOISY
            "svgf,denoise.alpha=0.1,denoise.antialiasing=1,denoise.light=0.001,denoise.levels=1");
        tally squares = {0};
        for (int i = 0; i < 16 * 32; i++)
            tally_add(&squares,
                      pow((double)ltl_image_colour(image, i % 16, i / 16).x / 0.8 - 1, 2));
        assert_agrees(squares, 1.0 / 3 / n, "the variance");
    }
    ltl_history_clear(&history);
}
END_TEST

/* Over that of white noise with the same mse, below 1/8 cycle a pixel. */
static double low_frequency_power(const char *method)
{
    g_autoptr(ltl_scene) scene = bundled_scene("patch", 96);
    g_autoptr(ltl_image) image = render((ltl_job){scene, .spp = 4}, method),
                         exact = ltl_image_new(96, 96, NULL);
    for (size_t i = 0; i < ltl_image_length(exact); i++)
        exact->values[i] = 1;
    ltl_spectrum spectrum;
    MUST(ltl_error_spectrum(
        (const ltl_metric *)ltl_registry_find(&ltl_builtin, LTL_METRIC, "mse", NULL), image, exact,
        &spectrum, &error));
    double power[2] = {0}, members[2] = {0};
    for (const ltl_ring *ring = spectrum.rings; ring < spectrum.rings + spectrum.count; ring++)
        for (int is_low = 0; is_low <= (ring->frequency < 0.125); is_low++) {
            power[is_low] += ring->power * ring->members;
            members[is_low] += ring->members;
        }
    return power[1] / members[1] / (power[0] / members[0]);
}

/* That band has about 220 independent powers, each exponential. */
START_TEST(zsobols_error_is_blue_noise)
{
    double margin = SIGMAS / sqrt(220);
    ck_assert_double_eq_tol(low_frequency_power("path:nee=off,directions=uniform,sampler=sobol"), 1,
                            margin);
    ck_assert_double_lt(low_frequency_power("path:nee=off,directions=uniform,sampler=zsobol"),
                        1 - 2 * margin);
}
END_TEST

START_TEST(vpl_matches_vpl_simple_sample_by_sample)
{
    static const char *const cases[][2] = {{"cornell-spheres", "paths=8"},
                                           {"phong-balls", "paths=8,bounces=3"},
                                           {"rooms:n=1", "clamp=0.05"},
                                           {"shadow-stage", "bounces=2"}};
    g_autoptr(ltl_scene) scene = bundled_scene(cases[_i][0], 20);
    g_autofree char *batched = g_strconcat("vpl:", cases[_i][1], NULL),
                    *simple = g_strconcat("vpl-simple:", cases[_i][1], NULL);
    g_autoptr(ltl_image) image = render((ltl_job){scene, .spp = 2}, batched),
                         expected = render((ltl_job){scene, .spp = 2}, simple);
    size_t differing = 0;
    for (size_t i = 0; i < ltl_image_length(image); i++)
        differing += fabsf(image->values[i] - expected->values[i]) > 1e-2f * expected->values[i];
    ck_assert_double_gt(tally_mean(tally_of(expected, 0)), 0);
    ck_assert_uint_lt(differing, ltl_image_length(image) / 100);
}
END_TEST

void add_denoisers(TCase *tests)
{
    tcase_add_loop_test(tests, a_trous_removes_noise_and_keeps_an_edge_of_albedo, 0, 2);
    tcase_add_test(tests, svgf_averages_the_frames_of_a_still_camera);
    tcase_add_test(tests, zsobols_error_is_blue_noise);
    tcase_add_loop_test(tests, vpl_matches_vpl_simple_sample_by_sample, 0, 4);
}
