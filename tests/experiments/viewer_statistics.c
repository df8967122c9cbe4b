/* The viewer's numbers, on a grey floor under an even sky. Every pixel is 1/2, and one sample in a
 * uniform direction is uniform from 0 to 1, with variance 1/12. */
#include "support/mock_window.h"

#include <gsl/gsl_cdf.h>
#include <stdio.h>

#define TRUTH 0.5
#define VARIANCE (1.0 / 12)
#define NOISY "path:nee=off,roulette=off,directions=uniform"

static mock_window *floor_with(const char *method, const char *settings_text)
{
    write_text("floor.pbrt", "LookAt 0 0 1  0 0 0  0 1 0 Camera \"orthographic\" WorldBegin\n"
                             "LightSource \"infinite\" Shape \"disk\" \"float radius\" 9\n");
    return mock_window_new("floor.pbrt", method, settings_text);
}

static bool could_be_95_percent(int held, int trials)
{
    return gsl_cdf_binomial_P((unsigned)held, 0.95, (unsigned)trials) > LEAST_P_VALUE;
}

static void report_coverage(const char *what, int held, int trials)
{
    if (g_getenv("LTLAB_TEST_VERBOSE"))
        printf("%s: %.1f%% of %d intervals hold the truth\n", what, 100.0 * held / trials, trials);
}

/* With Sobol points too. A normal quantile in place of Student's is seen to be too narrow. */
START_TEST(a_pixels_interval_holds_the_truth)
{
    enum { SIDE = 64 };
    const char *method = _i ? NOISY ",sampler=sobol" : NOISY;
    g_autoptr(mock_window) mock = floor_with(method, "size=64x64 spp=12 reference-spp=8");
    const ltl_image *picture = settle(mock)->sides[0].picture;
    int held = 0, held_by_normal = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        g_autoptr(run_set) runs = pixel_runs_new(mock->loaded, method, i % SIDE, i / SIDE, 8);
        while (run_set_has_work(runs, 12))
            run_set_advance(runs, INFINITY, 12);
        pixel_estimate found = pixel_estimate_of_run(runs);
        ck_assert_double_eq(found.value[0], ltl_image_colour(picture, i % SIDE, i / SIDE).x);
        held += fabs(found.value[0] - TRUTH) <= found.margin[0];
        held_by_normal += fabs(found.value[0] - TRUTH) <= found.margin[0] * 1.960 / 2.365;
    }
    report_coverage(method, held, SIDE * SIDE);
    ck_assert_msg(could_be_95_percent(held, SIDE * SIDE), "%d", held);
    ck_assert_msg(gsl_cdf_binomial_Q((unsigned)held, 0.95, SIDE * SIDE) > LEAST_P_VALUE, "%d",
                  held);
    ck_assert(!could_be_95_percent(held_by_normal, SIDE * SIDE));
}
END_TEST

static tally tally_of_map(pixel_map map)
{
    const float *values = g_bytes_get_data(map.values, NULL);
    tally total = {0};
    for (size_t i = 0; i < g_bytes_get_size(map.values) / sizeof *values; i++)
        tally_add(&total, values[i]);
    ck_assert_double_eq_tol(map.mean, tally_mean(total), 1e-6 * map.mean);
    return total;
}

/* Cosine-weighted directions make this reference exact. */
START_TEST(the_maps_show_the_known_variance)
{
    g_autoptr(mock_window) mock = floor_with(
        NOISY, "size=64x64 spp=2 runs=3 reference=path:nee=off,roulette=off reference-spp=8");
    for (int metric = 0; metric < 2; metric++) {
        double expected = VARIANCE / 2 / (metric ? 1 : TRUTH * TRUTH + 0.01);
        for (view_kind view = VIEW_VARIANCE; view <= VIEW_ERROR; view++) {
            mock->state->request.view = view;
            tally total = tally_of_map(settle(mock)->sides[0].map);
            assert_agrees(total, expected, view_names[view]);
            ck_assert(!agrees(total, expected * 2 / 3));
        }
        viewer_cycle_metric(mock->state);
    }
}
END_TEST

static double true_error(const render_snapshot *snapshot)
{
    const ltl_image *picture = snapshot->sides[0].picture;
    double sum = 0;
    for (size_t i = 0; i < ltl_image_length(picture); i++)
        sum += ltl_metric_term(snapshot->request.metric, picture->values[i], TRUTH);
    return sum / (double)ltl_image_length(picture);
}

/* The reference has a quarter of the picture's noise, which would show if it stayed in. */
START_TEST(the_errors_interval_holds_the_pictures_true_error)
{
    enum { TRIALS = 400 };
    const char *metric = metric_names[_i];
    int held = 0, held_with_noise = 0;
    for (int seed = 0; seed < TRIALS; seed++) {
        g_autofree char *settings_text = g_strdup_printf("size=24x24 spp=8 reference=" NOISY
                                                         " reference-spp=32 seed=%d metric=%s",
                                                         seed, metric);
        g_autoptr(mock_window) mock = floor_with(NOISY, settings_text);
        const render_snapshot *snapshot = settle(mock);
        double truth = true_error(snapshot);
        ltl_interval found = latest_error(&snapshot->sides[0])->error;
        held += found.low <= truth && truth <= found.high;
        held_with_noise += found.low + snapshot->reference_noise <= truth;
    }
    report_coverage(metric, held, TRIALS);
    ck_assert_msg(could_be_95_percent(held, TRIALS), "%d", held);
    ck_assert_msg(!could_be_95_percent(held_with_noise, TRIALS), "%d", held_with_noise);
}
END_TEST

/* The same floor, lit as brightly by a far ball that fills a hundredth of its cosine-weighted sky.
 * Without light samples the picture is black with bright specks, and the reference moves its relmse
 * mostly through the weights. An interval that does not reach over their shift is seen to miss. */
START_TEST(the_errors_interval_allows_for_noisy_weights)
{
    enum { TRIALS = 100 };
    write_text("ball.pbrt", "LookAt 0 0 1  0 0 0  0 1 0 Camera \"orthographic\" WorldBegin\n"
                            "Shape \"disk\" \"float radius\" 9 Translate 0 0 1000\n"
                            "AreaLightSource \"diffuse\" \"rgb L\" [100 100 100]\n"
                            "Shape \"sphere\" \"float radius\" 100\n");
    int held = 0, held_if_centred = 0;
    for (int seed = 0; seed < TRIALS; seed++) {
        g_autofree char *settings_text = g_strdup_printf(
            "size=32x32 bounces=1 spp=8 reference=path:points=area reference-spp=64 seed=%d", seed);
        g_autoptr(mock_window) mock = mock_window_new("ball.pbrt", "path:nee=off", settings_text);
        const render_snapshot *snapshot = settle(mock);
        double truth = true_error(snapshot);
        ltl_interval found = latest_error(&snapshot->sides[0])->error;
        held += found.low <= truth && truth <= found.high;
        held_if_centred +=
            fabs(truth - found.value) <= fmin(found.high - found.value, found.value - found.low);
    }
    report_coverage("noisy weights", held, TRIALS);
    ck_assert_msg(could_be_95_percent(held, TRIALS), "%d", held);
    ck_assert_msg(!could_be_95_percent(held_if_centred, TRIALS), "%d", held_if_centred);
}
END_TEST

void add_viewer_statistics(TCase *tests)
{
    tcase_add_loop_test(tests, a_pixels_interval_holds_the_truth, 0, 2);
    tcase_add_test(tests, the_maps_show_the_known_variance);
    tcase_add_loop_test(tests, the_errors_interval_holds_the_pictures_true_error, 0, SPLIT_METRICS);
    tcase_add_test(tests, the_errors_interval_allows_for_noisy_weights);
}
