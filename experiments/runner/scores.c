#include "runner/scores.h"

#include <stdlib.h>

#include "measure/score.h"
#include "results/folder.h"
#include "results/manifest.h"
#include "results/tables.h"

static bool try_on_ramp(const ltl_instance *metric, ltl_region region, GError **error)
{
    g_autoptr(ltl_image) ramp = ltl_image_new(region.width, region.height, error);
    if (!ramp)
        return false;
    for (size_t i = 0; i < ltl_image_length(ramp); i++)
        ramp->values[i] = 0.25f + 0.5f * (float)i / (float)ltl_image_length(ramp);
    double unused = 0;
    return ltl_metric_measure(metric, ramp, ramp, NULL, &unused, error);
}

bool scores_check(const plan *work, GError **error)
{
    const experiment *source = work->source;
    if (source->metric != METRIC_OTHER)
        return true;
    const char *name = source->other_metric.module->name;
    if (tables_have_column(name))
        return ltl_fail(error, "--metric: the tables have a column '%s' already; rename the module",
                        name);
    for (int s = 0; s < (int)source->scenes->len; s++)
        if (!try_on_ramp(&source->other_metric, work->scenes[s].region, error))
            return ltl_fail_at(error, "%s: --metric %s: ", entry_at(source->scenes, s)->label,
                               name);
    return true;
}

void scores_describe(json_t *manifest, const experiment *source)
{
    if (source->metric != METRIC_OTHER)
        return;
    const ltl_metric *metric = (const ltl_metric *)source->other_metric.module;
    const char *name = metric->module.name;
    g_autofree char *variant = ltl_instance_text(&source->other_metric);
    json_object_set_new(json_object_get(manifest, "metrics"), name,
                        json_text(metric->module.formula));
    json_object_set_new(
        manifest, "other_metric",
        json_pack("{s:o, s:o, s:o, s:b, s:o}", "name", json_text(name), "variant",
                  json_text(variant), "map", json_text(metric->map_name ? metric->map_name : name),
                  "higher_is_better", metric->higher_is_better, "ceiling",
                  metric->ceiling == 0 ? json_null() : json_number(metric->ceiling)));
}

/* Passes on the first of the errors, and frees the others. False if there was one. */
static bool first_of(GError **problems, int count, GError **error)
{
    bool none = true;
    for (int i = 0; i < count; i++)
        if (problems[i]) {
            g_propagate_error(none ? error : NULL, problems[i]);
            none = false;
        }
    return none;
}

static bool score_budgets(const series *cells, ltl_scoring task, int threads, float *last_map,
                          GError **refusal, GError **error)
{
    int count = (int)cells->result->budgets->len;
    g_autofree GError **refusals = g_new0(GError *, (gsize)count);
    g_autofree GError **problems = g_new0(GError *, (gsize)count);

    /* Each thread holds several images, so a few are enough. */
#pragma omp parallel for schedule(dynamic) firstprivate(task) num_threads(MIN(threads, 4))
    for (int b = 0; b < count; b++) {
        shelf place = {cells->first_shelf.file, cells->first_shelf.number + b};
        task.source = &place;
        ltl_score_runs(&budget_at(cells->result, b)->splits[METRIC_OTHER], task,
                       b == count - 1 ? last_map : NULL, &refusals[b], &problems[b]);
    }
    first_of(refusals, count, refusal);
    return first_of(problems, count, error);
}

bool scores_measure(const experiment *source, const series *cells, const ltl_reference *reference,
                    int threads, scene_result *scene, const char *folder, GError **error)
{
    if (source->metric != METRIC_OTHER)
        return true;
    g_autoptr(ltl_image) image = ltl_image_copy(reference->parts[0], error);
    size_t length = ltl_image_length(reference->parts[0]);
    float *map = image ? ltl_allocate(length / 3, sizeof(float), error) : NULL;
    if (!map)
        return false;
    for (size_t i = 0; i < length; i++)
        image->values[i] = (float)reference->mean[i];
    g_autoptr(GError) refusal = NULL;
    ltl_scoring task = {&source->other_metric, image, source->runs, shelf_read, NULL};
    bool measured = score_budgets(cells, task, threads, map, &refusal, error);
    if (refusal)
        g_ptr_array_add(scene->warnings,
                        g_strdup_printf("%s: %s is undefined: %s.", cells->result->label,
                                        experiment_metric_name(source), refusal->message));
    for (size_t i = 0; i < length; i++)
        image->values[i] = map[i / 3];
    free(map);
    g_autofree char *path = folder_image_path(folder, cells->result->stem, SCORE_MAP_ENDING);
    return measured && ltl_image_write(image, path, error);
}
