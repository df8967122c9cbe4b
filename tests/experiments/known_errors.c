/* The runner's tables, read back from the folder, on scenes whose errors are known. */
#include "support/scenes.h"
#include "support/support.h"

#include "cli/pipeline.h"
#include "results/manifest.h"
#include "results/rates.h"
#include "spec/experiment_file.h"

static results *measure(const char *yaml)
{
    g_autoptr(experiment) spec = experiment_new(&ltl_builtin);
    write_text("a.yaml", yaml);
    MUST(experiment_read(spec, "a.yaml", false, &error));
    MUST(pipeline_run(spec, (pipeline_options){"out", .force = true}, &(console){.quiet = true},
                      &error));
    results *found = NULL;
    MUST((found = results_read("out", &error)));
    return found;
}

static ltl_interval slope_of(const results *found, int scene, int method)
{
    g_auto(method_rates) rates =
        rates_of(scene_at(found, scene), method, 0, metric_at(found, METRIC_MSE));
    return rates.slope.interval;
}

/* With Student's t at 7 degrees of freedom, 4.5 half-widths are passed once in 70,000. */
static void assert_holds(ltl_interval interval, double truth)
{
    ck_assert_double_eq_tol(interval.value, truth, 4.5 * (interval.high - interval.low) / 2 + 1e-9);
}

/* At normal incidence under a sky of radiance 1, with reflectance 1. Exponent 0 stands for Lambert.
 */
START_TEST(variances_match_the_closed_forms)
{
    const double a = (double[]){0, 15, 300}[_i];
    const double lambert[] = {1.0 / 3, 0, 0};
    const double phong[] = {(a + 1) * (a + 1) / (2 * a + 3), a * a / (4 * (a + 1)),
                            1 / ((a + 1) * (a + 3))};
    g_autofree char *glossy =
        g_strdup_printf("Material \"phong\" \"rgb Ks\" [1 1 1] \"float exponent\" %g\n", a);
    g_autofree char *text = g_strconcat(LOOKING_DOWN(128) SKY, _i ? glossy : WHITE, FLOOR, NULL);
    write_text("plane.pbrt", text);
    g_autoptr(results) found =
        measure("scenes: plane.pbrt\nspp: 64\nreference: path:nee=off\nreference-spp: 64\n"
                "methods: path:nee=off,roulette=off,directions={uniform,cosine,phong}");
    for (int m = 0; m < 3; m++) {
        const method_result *method = method_at(scene_at(found, 0), m);
        double expected = (_i ? phong : lambert)[m];
        ck_assert_double_eq_tol(64 * row_value(last_budget(method), "variance"), expected,
                                0.03 * expected + 1e-12);
        assert_holds(row_get(last_budget(method), "bias2")->interval, 0);
        if (expected > 0)
            assert_holds(slope_of(found, 0, m), -1);
    }
}
END_TEST

START_TEST(one_bounce_shows_its_exact_bias)
{
    g_autoptr(results) found =
        measure("scenes: [furnace, integrating-sphere]\nbounces: unlimited\nspp: 16\n"
                "size: 32x32\nmethods: [path, 'path:bounces=1']");
    for (int s = 0; s < 2; s++) {
        const scene_result *scene = scene_at(found, s);
        assert_holds(row_get(last_budget(method_at(scene, 0)), "bias2")->interval, 0);
        ltl_interval bias2 = row_get(last_budget(method_at(scene, 1)), "bias2")->interval;
        assert_holds(bias2, 0.25);
        ck_assert_double_lt(bias2.high - bias2.low, 0.005);
        ck_assert_double_eq_tol(slope_of(found, s, 1).value, 0, 0.01);
    }
}
END_TEST

/* With equal streams, each run would be a part of the reference, and its error far too low. */
START_TEST(a_method_is_independent_of_itself_as_the_reference)
{
    write_text("plane.pbrt", LOOKING_DOWN(64) SKY WHITE FLOOR);
    g_autoptr(results) found =
        measure("scenes: plane.pbrt\nspp: 4\nreference-spp: 32\n"
                "methods: &m path:nee=off,directions=uniform\nreference: *m");
    assert_holds(row_get(last_budget(method_at(scene_at(found, 0), 0)), "mse")->interval, 1.0 / 12);
}
END_TEST

/* The weight is 2 (1 - u.x), and a grid of c columns divides its variance by c^2. A prefix of a
 * larger grid would do no better than independent samples. */
START_TEST(stratified_is_rendered_afresh_for_each_budget)
{
    write_text("plane.pbrt", LOOKING_DOWN(64) SKY WHITE FLOOR);
    g_autoptr(results) found =
        measure("scenes: plane.pbrt\nspp: 24\nreference: path:nee=off\n"
                "methods: path:nee=off,directions=uniform,sampler=stratified");
    const method_result *method = method_at(scene_at(found, 0), 0);
    const int budgets[][2] = {{1, 1}, {2, 1}, {4, 2}, {8, 2}, {16, 4}, {24, 4}};
    ck_assert_int_eq(method->budgets->len, COUNT(budgets));
    for (int b = 0; b < COUNT(budgets); b++) {
        ck_assert_int_eq(row_at(method->budgets, b)->spp, budgets[b][0]);
        assert_holds(row_get(row_at(method->budgets, b), "mse")->interval,
                     1 / (3 * budgets[b][0] * pow(budgets[b][1], 2)));
    }
}
END_TEST

void add_known_errors(TCase *tests)
{
    tcase_add_loop_test(tests, variances_match_the_closed_forms, 0, 3);
    tcase_add_test(tests, one_bounce_shows_its_exact_bias);
    tcase_add_test(tests, a_method_is_independent_of_itself_as_the_reference);
    tcase_add_test(tests, stratified_is_rendered_afresh_for_each_budget);
}
