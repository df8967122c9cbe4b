/* Metrics without a split: their intervals, their speed-ups, and one from outside the build. */
#include "support/support.h"

#include "cli/pipeline.h"
#include "core/instance.h"
#include "measure/score.h"
#include "report/report.h"
#include "results/manifest.h"
#include "results/rates.h"
#include "spec/settings.h"

enum { PIXELS = 16, RUNS = 8, REPEATS = 1000 };

static bool uniform_run(const void *repeat, int run, float *values, GError **error)
{
    for (int i = 0; i < 3 * PIXELS; i++)
        values[i] = random_numbers(*(const int *)repeat, run * 3 * PIXELS + i).x;
    return true;
}

/* Against black, mape is 100 times the mean value. */
START_TEST(intervals_over_runs_hold_the_truth_as_often_as_they_say)
{
    g_auto(ltl_instance) mape = instance_of(LTL_METRIC, "mape");
    g_autoptr(ltl_image) black = ltl_image_new(PIXELS, 1, NULL);
    int covered = 0;
    for (int repeat = 0; repeat < REPEATS; repeat++) {
        ltl_split split;
        GError *refusal = NULL;
        ltl_scoring task = {&mape, black, RUNS, uniform_run, &repeat, NULL};
        MUST(ltl_score_runs(&split, task, NULL, &refusal, &error));
        ck_assert(!refusal && isnan(split.variance) && isnan(split.bias2.value));
        covered += split.error.low < 50 && 50 < split.error.high;
        ltl_split_clear(&split);
    }
    ck_assert_double_eq_tol((double)covered / REPEATS, 0.95, SIGMAS * sqrt(0.95 * 0.05 / REPEATS));
}
END_TEST

/* An error of 1 / spp against a third of that, shown as 1 - error and then in decibels. */
START_TEST(a_third_of_the_error_is_three_times_as_fast_by_any_score)
{
    enum { BUDGETS = 5 };
    const ltl_design design = {1, 0};
    ltl_estimate seconds[2][BUDGETS], errors[2][BUDGETS];
    ltl_checkpoint points[2][BUDGETS];
    for (int method = 0; method < 2; method++)
        for (int b = 0; b < BUDGETS; b++) {
            double error = 1.0 / (1 << b) / (method ? 3 : 1);
            g_auto(ltl_estimate) score =
                ltl_estimate_exact(design, _i ? -10 * log10(error) : 1 - error);
            seconds[method][b] = ltl_estimate_exact(design, 1 << b);
            errors[method][b] = ltl_score_as_error(&score, _i ? 0 : 1);
            points[method][b] = (ltl_checkpoint){1 << b, &seconds[method][b], &errors[method][b]};
        }
    ltl_speedup speedup =
        ltl_curve_speedup((ltl_curve){points[0], BUDGETS, 0}, (ltl_curve){points[1], BUDGETS, 0});
    ck_assert_double_eq_tol(speedup.ratio.interval.value, 3, 1e-9);
    ck_assert_int_eq(speedup.bound, LTL_MEASURED);
    ltl_estimate_clear(&speedup.ratio);
    for (int i = 0; i < 2 * BUDGETS; i++) {
        ltl_estimate_clear(&seconds[i % 2][i / 2]);
        ltl_estimate_clear(&errors[i % 2][i / 2]);
    }
}
END_TEST

static double negated_square(double value, double reference)
{
    return -(value - reference) * (value - reference);
}

static bool run_with(const ltl_metric *metric, GError **error)
{
    g_autoptr(GPtrArray) modules = g_ptr_array_new();
    for (const ltl_module *const *module = ltl_builtin.modules; *module; module++)
        g_ptr_array_add(modules, (void *)*module);
    g_ptr_array_add(modules, (void *)&metric->module);
    g_ptr_array_add(modules, NULL);
    ltl_registry registry = {(const ltl_module *const *)modules->pdata, ltl_builtin.scenes};
    g_autoptr(experiment) spec = experiment_new(&registry);
    spec->spp = 4;
    spec->runs = 3;
    spec->width = spec->height = 12;
    return experiment_add_scenes(spec, "cornell", NULL, "", error) &&
           experiment_add_methods(spec, "path", NULL, "", error) &&
           setting_named("metric")->set(spec, metric->module.name, error) &&
           pipeline_run(spec, (pipeline_options){"out", .force = false}, &(console){.quiet = true},
                        error);
}

/* It is mse, negated, with the reference's noise left in. */
START_TEST(a_metric_from_outside_is_measured_and_then_reported_without_it)
{
    ltl_metric metric = {.module = {.name = "outside", .summary = ""},
                         .higher_is_better = true,
                         LTL_METRIC_TERMS(negated_square, NULL)};
    MUST(run_with(&metric, &error));
    g_autoptr(results) data = NULL;
    MUST((data = results_read("out", &error)));
    const method_result *method = method_at(scene_at(data, 0), 0);
    for (int b = 0; b < (int)method->budgets->len; b++)
        for (int run = 0; run < 3; run++) {
            const result_row *row = row_at(method->budgets, b);
            double square = row_get(row, "mse")->by_run[run] + row_get(row, "mse")->shift;
            ck_assert_double_eq_tol(row_get(row, "outside")->by_run[run] / square, -1, 1e-5);
        }
    ck_assert(freopen("table.txt", "w", stdout));
    MUST(report_make("out", (report_options){0}, &(console){.quiet = true}, &error));
    g_autofree char *page = read_text("out/report.html");
    ASSERT_CONTAINS(page, "<th>outside</th>");

    g_autoptr(GError) clash = NULL;
    metric.module.name = "variance";
    ck_assert(!run_with(&metric, &clash));
    ASSERT_CONTAINS(clash->message, "a column 'variance'");
}
END_TEST

void add_other_metrics(TCase *tests)
{
    tcase_add_test(tests, intervals_over_runs_hold_the_truth_as_often_as_they_say);
    tcase_add_loop_test(tests, a_third_of_the_error_is_three_times_as_fast_by_any_score, 0, 2);
    tcase_add_test(tests, a_metric_from_outside_is_measured_and_then_reported_without_it);
}
