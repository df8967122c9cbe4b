#include "report/summary.h"

#include "core/text.h"
#include "results/manifest.h"

/* Trailing zeros are kept, since they show the precision. */
static ltl_numeral padded(double value, int digits)
{
    ltl_numeral numeral;
    int length = g_snprintf(numeral.text, sizeof numeral.text, "%#.*g", digits, value);
    if (numeral.text[length - 1] == '.')
        numeral.text[length - 1] = '\0';
    return numeral;
}

/* An interval that is nearly symmetric is written with a plus-minus sign. */
char *interval_text(const char *before, ltl_interval interval, int digits, const char *after)
{
    double below = interval.value - interval.low, above = interval.high - interval.value;
    if (!isfinite(interval.value))
        return g_strdup("-");
    ltl_numeral value =
        below + above == 0 ? ltl_number(interval.value, digits) : padded(interval.value, digits);
    if (!isfinite(below + above) || below + above == 0)
        return g_strconcat(before, value.text, after, NULL);
    int places = (int)CLAMP(2 + log10(fabs(interval.value) / (below + above)), 2, 6);
    if (fmax(above, below) <= 1.25 * fmin(above, below))
        return g_strconcat(before, value.text, " ±", ltl_number(fmax(above, below), 2).text, after,
                           NULL);
    return g_strconcat(before, value.text, " [", ltl_number(interval.low, places).text, ", ",
                       ltl_number(interval.high, places).text, "]", after, NULL);
}

char **summary_heading(const report_view *view)
{
    const char *names[] = {
        "method", "spp",   "seconds",  results_metric_name(view->data, view->metric),
        "slope",  "bias²", "speed-up", NULL};
    return g_strdupv((char **)names);
}

char **summary_row(const report_view *view, const scene_result *scene, int method)
{
    static const char *const bounds[] = {"", "≥ ", "≤ "};
    const budget_result *budget = last_budget(method_at(scene, method));
    const ltl_split *split = &budget->splits[view->metric];
    const ltl_split *theirs = &last_budget(method_at(scene, view->baseline))->splits[view->metric];
    method_rates rates = rates_of(scene, method, view->baseline, view->metric);
    char *cells[SUMMARY_COLUMNS + 1] = {
        g_strdup(method_at(scene, method)->label),
        g_strdup_printf("%d", budget->spp),
        g_strdup(ltl_number(budget->mean_seconds, 3).text),
        interval_text("", split->error, 3, caution_of(split)[0] ? " *" : ""),
        interval_text("", rates.slope, 3, ""),
        interval_text("", split->bias2, 2, ""),
        interval_text(bounds[rates.bound], rates.speedup, 3,
                      method != view->baseline && (caution_of(split)[0] || caution_of(theirs)[0])
                          ? " *"
                          : ""),
    };
    return g_memdup2(cells, sizeof cells);
}

static double cost_of(const method_result *method, int metric)
{
    return last_budget(method)->mean_seconds * last_budget(method)->splits[metric].error.value;
}

static char *note_on_bound(const report_view *view, const scene_result *scene,
                           const method_result *method)
{
    double ratio =
        cost_of(method_at(scene, view->baseline), view->metric) / cost_of(method, view->metric);
    /* Error x time is constant only for an error that falls as 1/N. */
    bool has_ratio = view->metric != METRIC_OTHER && isfinite(ratio) && ratio > 0;
    return g_strdup_printf(
        "%s: its curve and the baseline's share no error, so the speed-up is only a bound%s%s.",
        method->label, has_ratio ? "; by error × time it is " : "",
        has_ratio ? ltl_number(ratio, 3).text : "");
}

static char *note_on_other_metric(other_metric other)
{
    return g_strdup_printf(
        "%s is measured against the reference's mean. That image's noise stays in "
        "as a floor, which the intervals do not cover, and there is no split into "
        "bias and variance.%s",
        other.variant, other.higher_is_better ? " Higher is better, so it has no slope." : "");
}

GPtrArray *summary_notes(const report_view *view, const scene_result *scene)
{
    GPtrArray *notes = g_ptr_array_new_with_free_func(g_free);
    if (view->metric == METRIC_OTHER)
        g_ptr_array_add(notes, note_on_other_metric(scene->other));
    for (int m = 0; m < (int)scene->methods->len; m++) {
        const method_result *method = method_at(scene, m);
        const ltl_split *split = &last_budget(method)->splits[view->metric];
        bool by_run = ltl_split_rests_on_one_run(split);
        if (caution_of(split)[0])
            g_ptr_array_add(
                notes,
                g_strdup_printf("* %s: %s %.0f%% of the error, so do not trust this row's "
                                "intervals. Use more --runs, or a --region without the outliers.",
                                method->label, by_run ? "one run carries" : "a few pixels carry",
                                100 * (by_run ? split->run_share : split->pixel_share)));
        if (method->own_reference)
            g_ptr_array_add(notes,
                            g_strdup_printf("%s: measured against a reference of its own, so a "
                                            "bias that it has at every budget does not show.",
                                            method->label));
        if (rates_of(scene, m, view->baseline, view->metric).bound != LTL_MEASURED)
            g_ptr_array_add(notes, note_on_bound(view, scene, method));
    }
    if (scene->design.runs < 3)
        g_ptr_array_add(notes, g_strdup("Intervals need 2 runs, and that of bias² needs 3."));
    return notes;
}

static void append_table(GString *text, const report_view *view, const scene_result *scene)
{
    g_autoptr(GPtrArray) rows = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
    g_ptr_array_add(rows, summary_heading(view));
    for (int m = 0; m < (int)scene->methods->len; m++)
        g_ptr_array_add(rows, summary_row(view, scene, m));
    append_columns(text, rows);
}

void append_columns(GString *text, const GPtrArray *rows)
{
    int columns = (int)g_strv_length(rows->pdata[0]);
    g_autofree glong *widths = g_new0(glong, (gsize)columns);
    for (guint r = 0; r < rows->len; r++)
        for (int c = 0; c < columns; c++)
            widths[c] = MAX(widths[c], g_utf8_strlen(((char **)rows->pdata[r])[c], -1));
    for (guint r = 0; r < rows->len; r++)
        for (int c = 0; c < columns; c++) {
            const char *cell = ((char **)rows->pdata[r])[c];
            bool is_last = c == columns - 1;
            int padding = is_last ? 0 : (int)(widths[c] - g_utf8_strlen(cell, -1)) + 2;
            g_string_append_printf(text, "%s%*s%s", cell, padding, "", is_last ? "\n" : "");
        }
}

char *summary_text(const report_view *view)
{
    GString *text = g_string_new(NULL);
    for (int s = 0; s < (int)view->data->scenes->len; s++) {
        const scene_result *scene = scene_at(view->data, s);
        g_string_append_printf(text, "%s%s (%d run%s, 95%% intervals)\n", s ? "\n" : "",
                               scene->label, scene->design.runs,
                               scene->design.runs == 1 ? "" : "s");
        append_table(text, view, scene);
        g_autoptr(GPtrArray) notes = summary_notes(view, scene);
        for (guint i = 0; i < notes->len; i++)
            g_string_append_printf(text, "%s\n", (char *)notes->pdata[i]);
    }
    return g_string_free(text, FALSE);
}

void json_add_interval(json_t *row, const char *name, ltl_interval interval)
{
    g_autofree char *low = g_strconcat(name, "_low", NULL),
                    *high = g_strconcat(name, "_high", NULL);
    json_object_set_new(row, name, json_number(interval.value));
    json_object_set_new(row, low, json_number(interval.low));
    json_object_set_new(row, high, json_number(interval.high));
}

static json_t *json_row(const report_view *view, const scene_result *scene, int method)
{
    const budget_result *budget = last_budget(method_at(scene, method));
    const ltl_split *split = &budget->splits[view->metric];
    method_rates rates = rates_of(scene, method, view->baseline, view->metric);
    json_t *row = json_pack("{s:o, s:o, s:s, s:i, s:o}", "scene", json_text(scene->label), "method",
                            json_text(method_at(scene, method)->label), "metric",
                            results_metric_name(view->data, view->metric), "spp", budget->spp,
                            "seconds", json_number(budget->mean_seconds));
    json_add_interval(row, "error", split->error);
    json_object_set_new(row, "variance", json_number(split->variance));
    json_add_interval(row, "bias2", split->bias2);
    json_add_interval(row, "slope", rates.slope);
    json_add_interval(row, "speedup", rates.speedup);
    json_object_set_new(row, "speedup_bound", json_string(bound_names[rates.bound]));
    json_object_set_new(row, "caution", json_string(caution_of(split)));
    if (view->metric == METRIC_OTHER) {
        json_object_set_new(row, "variant", json_string(scene->other.variant));
        json_object_set_new(row, "higher_is_better", json_boolean(scene->other.higher_is_better));
    }
    return row;
}

char *summary_json(const report_view *view)
{
    json_t *rows = json_array();
    for (int s = 0; s < (int)view->data->scenes->len; s++)
        for (int m = 0; m < (int)scene_at(view->data, s)->methods->len; m++)
            json_array_append_new(rows, json_row(view, scene_at(view->data, s), m));
    return json_take_as_text(rows);
}
