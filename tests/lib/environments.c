/* Environment maps, in both layouts. */
#include "support/scenes.h"
#include "support/support.h"

#include "scene/open.h"

static const ltl_basis plain_axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

static ltl_environment *noisy_map(ltl_layout layout)
{
    ltl_image *image = ltl_image_new(8, layout == LTL_EQUAL_AREA ? 8 : 4, NULL);
    for (size_t i = 0; i < ltl_image_length(image); i++)
        image->values[i] = i / 3 % 5 ? ltl_exp2(6 * random_numbers((int)i / 3, 1).x) : 0;
    return ltl_environment_new(image, layout, plain_axes, NULL);
}

enum { BANDS = 7, CELLS = BANDS * BANDS, FINE = 150, SAMPLES = 100000 };

START_TEST(samples_follow_the_density_which_follows_the_radiance)
{
    ltl_environment *map = noisy_map((ltl_layout)_i);
    double observed[CELLS] = {0}, expected[CELLS] = {0}, even[CELLS];
    for (int i = 0; i < SAMPLES; i++) {
        ltl_vec4 u = random_numbers(i, 0);
        ltl_skylight sample = ltl_environment_sample(map, (ltl_vec2){u.x, u.y});
        ltl_vec3 w = sample.direction;
        int column = (int)((atan2f(w.y, w.x) / (2 * G_PI) + 1) * BANDS) % BANDS;
        observed[MIN((int)((w.z + 1) / 2 * BANDS), BANDS - 1) * BANDS + column]++;
        ck_assert(sample.radiance.x / sample.pdf < 1.011 * 4 * G_PI * map->mean);
    }
    for (int y = 0; y < BANDS * FINE; y++)
        for (int x = 0; x < BANDS * FINE; x++) {
            ltl_vec3 w = ltl_polar((2.f * (float)y + 1) / (BANDS * FINE) - 1,
                                   ((float)x + 0.5f) / (BANDS * FINE));
            expected[y / FINE * BANDS + x / FINE] +=
                ltl_environment_towards(map, w).pdf * 4 * G_PI * SAMPLES / (CELLS * FINE * FINE);
        }
    for (int i = 0; i < CELLS; i++)
        even[i] = (double)SAMPLES / CELLS;
    ck_assert_double_gt(ltl_chi_square_test(observed, expected, NULL, CELLS), LEAST_P_VALUE);
    ck_assert_double_lt(ltl_chi_square_test(observed, even, NULL, CELLS), LEAST_P_VALUE);
    ltl_environment_free(map);
}
END_TEST

/* The top row of 4 is a cap of 45 degrees, which gives an irradiance of pi sin^2 45. The quarter of
 * an equal-area map at its top right is the lune with x > 0 and y < 0, and gives pi / 4. */
START_TEST(irradiance_under_a_map_is_exact)
{
    static const char *const methods[] = {"path", "path-simple", "path:nee=off", "direct:mis=off",
                                          "whitted"};
    g_autoptr(ltl_image) map = ltl_image_new(_i ? 8 : 4, 4, NULL);
    for (int i = 0; i < (_i ? 8 : 4); i++)
        ltl_image_set(map, _i ? i : 2 + i % 2, _i ? 0 : i / 2, (ltl_rgb){2, 4, 0});
    MUST(ltl_image_write(map, "map.pfm", &error));
    g_autoptr(ltl_scene) scene = scene_from_text(
        LOOKING_DOWN(24) WHITE FLOOR
        "LightSource \"infinite\" \"string filename\" \"map.pfm\" \"float scale\" 3");
    for (int i = 0; i < COUNT(methods); i++) {
        g_autoptr(ltl_image) image = render((ltl_job){scene, .spp = 128}, methods[i]);
        assert_agrees(tally_of(image, 1), _i ? 6 : 3, methods[i]);
        ck_assert(!agrees(tally_of(image, 1), _i ? 6.3 : 3.15));
    }
}
END_TEST

/* Whatever the scene's axes, the camera sees the middle of the map as a viewer would show it. */
START_TEST(a_given_map_stands_upright_and_unmirrored)
{
    static const char *const views[] = {"", "LookAt 0 0 0  1 0 0  0 0 1",
                                        "Scale -1 1 1 LookAt 0 0 0  0 0 -1  0 1 0"};
    g_autoptr(ltl_image) map = ltl_image_new(4, 2, NULL);
    ltl_image_set(map, 1, 0, ltl_splat(1));
    MUST(ltl_image_write(map, "map.hdr", &error));
    g_autofree char *text =
        g_strconcat(views[_i], " Camera \"perspective\" PixelFilter \"box\" WorldBegin " SKY, NULL);
    g_autoptr(ltl_scene) scene = NULL;
    MUST((scene = ltl_scene_read(text, strlen(text), "a.pbrt", &ltl_builtin,
                                 (ltl_scene_options){.environment = "map.hdr"}, &error)));
    ltl_camera_resize(&scene->camera, 2, 2);
    g_autoptr(ltl_image) image = render((ltl_job){scene, .spp = 8}, "path");
    ck_assert(same_bits(image, &(ltl_image){2, 2, .values = (float[12]){1, 1, 1}}));
}
END_TEST

void add_environments(TCase *tests)
{
    tcase_add_loop_test(tests, samples_follow_the_density_which_follows_the_radiance, 0, 2);
    tcase_add_loop_test(tests, irradiance_under_a_map_is_exact, 0, 2);
    tcase_add_loop_test(tests, a_given_map_stands_upright_and_unmirrored, 0, 3);
}
