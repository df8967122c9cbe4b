/* The C here writes a plot's data and ranges. How it looks is in the scripts under assets/. */
#include "report/plots.h"

#include "core/file.h"
#include "core/text.h"
#include "report/gnuplot.h"

enum { MOST_CURVES = 24, LONGEST_LABEL = 80 };

char *plot_name(const scene_result *scene, plot_kind kind)
{
    static const char *const names[] = {"error-samples", "error-time", "bias-variance"};
    return g_strconcat(scene->stem, ".", names[kind], NULL);
}

/* Of the positive numbers that it has been shown. */
typedef struct {
    double low, high;
} extent;

static void include(extent *range, double value)
{
    if (value > 0 && isfinite(value))
        *range = (extent){fmin(range->low, value), fmax(range->high, value)};
}

static void assign_range(GString *script, const char *axis, extent range, double margin)
{
    if (range.high == 0)
        range = (extent){1, 1};
    g_string_append_printf(script, "%s_low = %s\n%s_high = %s\n", axis,
                           ltl_number(range.low / margin, 6).text, axis,
                           ltl_number(range.high * margin, 6).text);
}

static void append_number(GString *script, double value)
{
    g_string_append_printf(script, " %s", isfinite(value) ? ltl_number(value, 7).text : "NaN");
}

typedef struct {
    extent x, y;
    int left_out; /* points that a log axis cannot show */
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
        for (size_t i = 0; i < G_N_ELEMENTS(row); i++)
            append_number(script, row[i]);
        g_string_append_c(script, '\n');
        double drawn = kind == PLOT_SPLIT ? split->variance : split->error.value;
        include(&seen->x, x);
        include(&seen->y, drawn);
        if (kind == PLOT_SPLIT)
            include(&seen->y, split->bias2.low > 0 ? split->bias2.value : split->bias2.high);
        seen->left_out += !(drawn > 0);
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

static void assign_labels(GString *script, const scene_result *scene, int count)
{
    g_string_append_printf(script, "count = %d\narray labels[count]\n", count);
    for (int m = 0; m < count; m++) {
        const char *label = method_at(scene, m)->label;
        glong length = g_utf8_strlen(label, -1);
        g_autofree char *start = g_utf8_substring(label, 0, LONGEST_LABEL / 4);
        g_autofree char *shown =
            length <= LONGEST_LABEL
                ? g_strdup(label)
                : g_strconcat(start, "…",
                              g_utf8_offset_to_pointer(label, length - 3 * LONGEST_LABEL / 4),
                              NULL);
        g_autofree char *variable = g_strdup_printf("labels[%d]", m + 1);
        gnuplot_assign(script, variable, shown);
    }
}

static char *script_for(const report_view *view, const scene_result *scene, plot_kind kind,
                        const char *name)
{
    int count = MIN((int)scene->methods->len, MOST_CURVES);
    survey seen = {{INFINITY, 0}, {INFINITY, 0}, 0};
    GString *script = g_string_new("# To draw this again: gnuplot FILE, in its folder.\n"
                                   "set encoding utf8\n$curves << END\n"
                                   "# x error low high variance bias2 low high\n");
    for (int m = 0; m < count; m++)
        append_curve(script, method_at(scene, m), view->metric, kind, &seen);
    g_string_append(script, "END\n");
    assign_labels(script, scene, count);

    g_autoptr(GString) note = g_string_new(NULL);
    if (seen.left_out)
        g_string_printf(note, "Not drawn: %d points that are zero, negative or undefined. ",
                        seen.left_out);
    if (count < (int)scene->methods->len)
        g_string_append_printf(note, "The first %d of %u methods.", count, scene->methods->len);
    gnuplot_assign(script, "note", note->str);
    gnuplot_assign(script, "name", name);
    gnuplot_assign(script, "metric", metric_names[view->metric]);
    g_string_append_printf(script, "against_time = %d\n", kind == PLOT_TIME);
    assign_range(script, "x", seen.x, seen.x.high > 4 * seen.x.low ? 1.2 : 1.9);
    assign_range(script, "y", seen.y, 2.5);
    assign_guide(script, method_at(scene, view->baseline), view->metric, kind, seen);
    g_string_append(script, ltl_resource_find(report_assets, "style.gp"));
    g_string_append(script,
                    ltl_resource_find(report_assets, kind == PLOT_SPLIT ? "split.gp" : "error.gp"));
    g_string_append(script, ltl_resource_find(report_assets, "formats.gp"));
    return g_string_free(script, FALSE);
}

/* A scene's plots are drawn side by side. */
static bool write_scene(const report_view *view, const scene_result *scene, const char *folder,
                        GError **error)
{
    gnuplot_job jobs[PLOT_COUNT];
    int started = 0;
    for (; started < PLOT_COUNT; started++) {
        g_autofree char *name = plot_name(scene, (plot_kind)started);
        g_autofree char *script = script_for(view, scene, (plot_kind)started, name);
        if (!gnuplot_start(&jobs[started], folder, name, script, error))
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
