/* The C here writes a plot's data and ranges. How it looks is in the scripts under assets/. */
#include "report/plots.h"

#include "core/file.h"
#include "core/text.h"
#include "report/plots/gnuplot.h"
#include "report/plots/spectra.h"
#include "report/script.h"

char *plot_name(const scene_result *scene, plot_kind kind)
{
    static const char *const names[] = {"error-samples", "error-time", "bias-variance", "spectrum"};
    return g_strconcat(scene->stem, ".", names[kind], NULL);
}

typedef struct {
    extent x, y;
    int left_out;  /* points that a log axis cannot show */
    int undefined; /* and that no axis can */
} survey;

static void append_curve(GString *script, const method_result *method, int metric, plot_kind kind,
                         survey *seen)
{
    for (int b = 0; b < (int)method->budgets->len; b++) {
        const budget_result *budget = budget_at(method, b);
        const ltl_split *split = &budget->splits[metric];
        double x = kind == PLOT_TIME ? budget->mean_seconds : budget->spp;
        const double row[] = {x,
                              split->error.value,
                              split->error.low,
                              split->error.high,
                              split->variance,
                              split->bias2.value,
                              split->bias2.low,
                              split->bias2.high};
        script_add_row(script, row, G_N_ELEMENTS(row));
        double drawn = kind == PLOT_SPLIT ? split->variance : split->error.value;
        extent_include(&seen->x, x);
        extent_include(&seen->y, drawn);
        if (kind == PLOT_SPLIT)
            extent_include(&seen->y, split->bias2.low > 0 ? split->bias2.value : split->bias2.high);
        seen->left_out += !(drawn > 0);
        seen->undefined += !isfinite(drawn);
    }
    g_string_append(script, "\n\n");
}

/* The 1/N guide starts a little above the baseline, or at the top if that has no error. */
static void assign_guide(GString *script, const method_result *baseline, int metric, plot_kind kind,
                         survey seen)
{
    const budget_result *first = budget_at(baseline, 0);
    double x = kind == PLOT_TIME ? first->mean_seconds : first->spp;
    double y = first->splits[metric].error.value;
    double level = y > 0 && x > 0 ? 2 * x * y : seen.y.high * seen.x.low;
    g_string_append_printf(script, "guide = %.6e\n", isfinite(level) && level > 0 ? level : 1);
}

/* A linear axis, a little wider than the scores and their intervals. */
static void assign_score_range(GString *script, const scene_result *scene, int count)
{
    double low = INFINITY, high = -INFINITY;
    for (int m = 0; m < count; m++)
        for (int b = 0; b < (int)method_at(scene, m)->budgets->len; b++) {
            ltl_interval score = budget_at(method_at(scene, m), b)->splits[METRIC_OTHER].error;
            low = fmin(low, fmin(score.value, score.low));
            high = fmax(high, fmax(score.value, score.high));
        }
    if (low > high)
        low = high = 0;
    double margin = fmax(0.05 * (high - low), 1e-4 * fmax(fabs(high), 1));
    g_string_append_printf(script, "score_low = %s\nscore_high = %s\n",
                           ltl_number(low - margin, 9).text, ltl_number(high + margin, 9).text);
}

static char *script_for(const report_view *view, const scene_result *scene, plot_kind kind,
                        const char *name)
{
    int count = MIN((int)scene->methods->len, MOST_CURVES);
    int metric = kind == PLOT_SPLIT ? split_metric_for(view->metric) : view->metric;
    bool is_score = metric == METRIC_OTHER && scene->other.higher_is_better;
    survey seen = {{INFINITY, 0}, {INFINITY, 0}, 0, 0};
    GString *script = script_begin("x error low high variance bias2 low high");
    for (int m = 0; m < count; m++)
        append_curve(script, method_at(scene, m), metric, kind, &seen);
    g_string_append(script, "END\n");
    for (int m = 0; m < count; m++)
        script_assign_label(script, m + 1, count, method_at(scene, m)->label);
    script_assign_note(script, is_score ? seen.undefined : seen.left_out, (int)scene->methods->len);
    gnuplot_assign(script, "name", name);
    gnuplot_assign(script, "metric", results_metric_name(view->data, metric));
    g_string_append_printf(script, "against_time = %d\n", kind == PLOT_TIME);
    script_assign_range(script, "x", seen.x, seen.x.high > 4 * seen.x.low ? 1.2 : 1.9);
    script_assign_range(script, "y", seen.y, metric == METRIC_OTHER ? 1.6 : 2.5);
    if (metric != METRIC_OTHER) {
        assign_guide(script, method_at(scene, view->baseline), metric, kind, seen);
        return script_end(script, kind == PLOT_SPLIT ? "split.gp" : "error.gp");
    }
    gnuplot_assign(script, "variant", scene->other.variant);
    g_string_append_printf(script, "higher_is_better = %d\n", is_score);
    assign_score_range(script, scene, count);
    return script_end(script, "score.gp");
}

/* A scene's plots are drawn side by side. */
static bool write_scene(const report_view *view, const scene_result *scene, const char *folder,
                        GError **error)
{
    gnuplot_job jobs[PLOT_COUNT];
    int started = 0;
    for (; started < PLOT_COUNT; started++) {
        g_autofree char *name = plot_name(scene, (plot_kind)started);
        g_autofree char *script = started == PLOT_SPECTRUM
                                      ? spectra_of_scene(view, scene, name, error)
                                      : script_for(view, scene, (plot_kind)started, name);
        if (!script || !gnuplot_start(&jobs[started], folder, name, script, error))
            break;
    }
    bool drawn = started == PLOT_COUNT;
    for (int i = 0; i < started; i++)
        drawn &= gnuplot_finish(&jobs[i], drawn ? error : NULL);
    return drawn;
}

bool plots_write(const report_view *view, GError **error)
{
    g_autofree char *folder = g_build_filename(view->folder, "plots", NULL);
    bool written = ltl_folder_create(folder, error);
    for (int s = 0; written && s < (int)view->data->scenes->len; s++)
        written = write_scene(view, scene_at(view->data, s), folder, error);
    return written;
}
