#include "report/report.h"

#include <stdio.h>

#include "core/file.h"
#include "report/claims/claims.h"
#include "report/flicker.h"
#include "report/html/page.h"
#include "report/plots.h"
#include "report/selection.h"
#include "report/shadow_table.h"
#include "report/summary.h"
#include "results/manifest.h"
#include "results/tables.h"
#include "runner/exhibit_files.h"
#include "runner/frame_tables.h"
#include "spec/settings.h"
#include "support/labels.h"
#include "support/yaml_fields.h"

/* Every scene has the same methods. */
static char **labels_of(const results *data)
{
    const scene_result *scene = scene_at(data, 0);
    char **labels = g_new0(char *, scene->methods->len + 1);
    for (int m = 0; m < (int)scene->methods->len; m++)
        labels[m] = g_strdup(method_at(scene, m)->label);
    return labels;
}

static bool relabel(results *data, const char *const *old, char *const *rules, GError **error)
{
    for (; rules && *rules; rules++) {
        const char *label = NULL;
        int index = label_rule_parse(*rules, old, &label, error);
        if (index < 0)
            return false;
        for (int s = 0; s < (int)data->scenes->len; s++) {
            method_result *method = method_at(scene_at(data, s), index);
            g_free(method->label);
            method->label = g_utf8_make_valid(label, -1);
        }
    }
    g_auto(GStrv) labels = labels_of(data);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (int m = 0; labels[m]; m++)
        if (!label_check(labels[m], seen, error))
            return ltl_fail_at(error, "--label: ");
    return true;
}

static bool read_crops(report_view *view, char *const *crops, GError **error)
{
    for (; crops && *crops; crops++) {
        ltl_region crop;
        bool fits = region_parse(*crops, &crop, error);
        for (int s = 0; fits && s < (int)view->data->scenes->len; s++) {
            ltl_region size = scene_region(scene_at(view->data, s));
            fits = ltl_region_check(crop, size.width, size.height, error);
        }
        if (!fits)
            return ltl_fail_at(error, "--crop: ");
        g_array_append_val(view->crops, crop);
    }
    return true;
}

static bool resolve(report_view *view, results *data, report_options options, GError **error)
{
    g_auto(GStrv) labels = labels_of(data);
    const char *measured = json_string_value(json_object_get(data->manifest, "metric"));
    view->metric = results_find_metric(data, options.metric ? options.metric : measured, error);
    if (view->metric < 0)
        return ltl_fail_at(error, "--metric: ");
    if (data->frames && (options.baseline || options.crops || view->metric == METRIC_OTHER))
        return ltl_fail(error, "the report of a sequence has no baseline, crops or other metric");
    view->baseline =
        options.baseline ? label_find(options.baseline, (const char *const *)labels, error) : 0;
    if (view->baseline < 0)
        return ltl_fail_at(error, "--baseline: ");
    return read_crops(view, options.crops, error) &&
           relabel(data, (const char *const *)labels, options.labels, error);
}

static void mark_pitfalls(results *data)
{
    for (int s = 0; s < (int)data->scenes->len; s++)
        for (int m = 0; m < (int)scene_at(data, s)->methods->len; m++) {
            method_result *method = method_at(scene_at(data, s), m);
            g_autofree char *label = method->label;
            method->label = g_strconcat(label, method->is_pitfall ? " (pitfall)" : "", NULL);
        }
}

/* Only its claims and figures are read, so nothing that it names is loaded or run. */
static json_t *read_exhibits(const report_view *view, GError **error)
{
    g_autofree char *path = g_build_filename(view->folder, "experiment.yaml", NULL);
    g_autoptr(GBytes) file = ltl_file_read(path, error);
    g_autoptr(node) root =
        file ? yaml_tree_read(g_bytes_get_data(file, NULL), g_bytes_get_size(file), path, error)
             : NULL;
    if (!root || !node_expect(path, root, NODE_MAP, "an experiment", error))
        return NULL;
    exhibit_scope scope = {path, json_object_get(view->data->manifest, "scenes"),
                           json_object_get(scene_at(view->data, 0)->details, "methods")};
    return exhibits_read(scope, root, error);
}

/* JSON has standard output to itself. */
static void announce(const GArray *findings, report_options options, console *out)
{
    g_autofree char *text = claims_text(findings);
    bool has_failed = claims_failed(findings) > 0;
    if (has_failed && options.is_refuted)
        *options.is_refuted = true;
    if (findings->len && !options.json)
        printf("\n%s\n", text);
    else if (has_failed)
        console_warn(out, "a claim failed:\n%s", text);
    else if (findings->len)
        console_say(out, "%s", text);
    fflush(stdout);
}

static bool write_files(report_view view, report_options options, console *out, GError **error)
{
    json_auto_t *exhibits = view.exhibits = read_exhibits(&view, error), *evidence = json_object();
    view.evidence = evidence;
    g_autoptr(GArray) findings = exhibits ? claims_judge(&view, error) : NULL;
    if (!findings)
        return false;
    exhibit_files_remove(view.folder);
    announce(findings, options, out);
    return claims_write(findings, view.folder, error) &&
           (view.data->frames || plots_write(&view, error)) && page_write(&view, findings, error);
}

bool report_make(const char *folder, report_options options, console *out, GError **error)
{
    g_autoptr(results) data = manifest_read(folder, error);
    g_autoptr(GArray) crops = g_array_new(FALSE, FALSE, sizeof(ltl_region));
    report_view view = {folder, data, .crops = crops};
    if (!data || !(data->frames ? frame_tables_read : tables_read)(data, folder, error) ||
        !resolve(&view, data, options, error))
        return false;

    g_autofree char *json = options.json ? (data->frames ? flicker_json : summary_json)(&view)
                                         : NULL; /* its labels stay as given */
    mark_pitfalls(data);
    g_autofree char *table =
        json ? g_steal_pointer(&json) : (data->frames ? flicker_text : summary_text)(&view);
    if (!shadow_table_amend(&view, &table, options.json, error))
        return false;
    fputs(table, stdout);
    fflush(stdout);
    for (int s = 0; s < (int)data->scenes->len; s++) {
        const scene_result *scene = scene_at(data, s);
        for (guint i = 0; i < scene->warnings->len; i++)
            console_warn(out, "%s: %s", scene->label, (char *)scene->warnings->pdata[i]);
    }
    if (!write_files(view, options, out, error))
        return ltl_fail_at(error,
                           "the results are in %s, but their report could not be made: ", folder);
    return true;
}
