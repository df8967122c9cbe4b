#include "results/results.h"

#include <stdlib.h>

#include "runner/shadow_ledger.h"
#include "support/labels.h"

const char *const frame_score_names[] = {"flicker", "relflicker", "tpsnr",
                                         "trmae",   "mse",        "relmse"};
const char *const bound_names[] = {"", "at least", "at most"};

static GArray *new_array(guint element_size, GDestroyNotify clear)
{
    GArray *array = g_array_new(FALSE, TRUE, element_size);
    g_array_set_clear_func(array, clear);
    return array;
}

static void clear_budget(void *element)
{
    budget_result *budget = element;
    g_free(budget->seconds);
    g_free(budget->rays);
    g_free(budget->processors);
    g_free(budget->counted_seconds);
    for (int metric = 0; metric < METRIC_SLOTS; metric++)
        ltl_split_clear(&budget->splits[metric]);
}

static void clear_method(void *element)
{
    method_result *method = element;
    g_free(method->label);
    json_decref(method->own_reference);
    json_decref(method->devices);
    shadow_ledger_free(method->shadows);
    g_free(method->stem);
    free(method->frames);
    g_array_unref(method->budgets);
}

static void clear_scene(void *element)
{
    scene_result *scene = element;
    g_free(scene->label);
    g_free(scene->stem);
    json_decref(scene->reference_devices);
    g_array_unref(scene->methods);
    g_ptr_array_unref(scene->warnings);
}

static other_metric other_metric_in(json_t *manifest)
{
    other_metric other = {0};
    int higher_is_better = 0;
    json_t *ceiling = NULL;
    if (json_unpack(manifest, "{s:{s:s, s:s, s:s, s:b, s:o}}", "other_metric", "name", &other.name,
                    "variant", &other.variant, "map", &other.map, "higher_is_better",
                    &higher_is_better, "ceiling", &ceiling))
        return (other_metric){0};
    other.higher_is_better = higher_is_better;
    other.ceiling = json_number_value(ceiling);
    return other;
}

results *results_new(json_t *manifest)
{
    results *self = g_new(results, 1);
    *self = (results){
        manifest, new_array(sizeof(scene_result), clear_scene), other_metric_in(manifest),
        (int)CLAMP(json_integer_value(json_object_get(manifest, "frames")), 0, LTL_MOST_FRAMES)};
    return self;
}

void results_free(results *self)
{
    if (!self)
        return;
    json_decref(self->manifest);
    g_array_unref(self->scenes);
    g_free(self);
}

/* Whether the text has the variant's name, and no parameter that differs from it. */
static bool names_variant(const char *text, const char *variant)
{
    g_auto(GStrv) given = g_regex_split_simple("[:,]", text, 0, 0);
    g_auto(GStrv) known = g_regex_split_simple("[:,]", variant, 0, 0);
    bool agrees = g_strcmp0(given[0], known[0]) == 0;
    for (int i = 0; agrees && given[i]; i++)
        agrees = g_strv_contains((const char *const *)known, g_strstrip(given[i]));
    return agrees;
}

int results_find_metric(const results *self, const char *text, GError **error)
{
    const char *other = self->other.variant;
    int found = ltl_find_name("metric", text, metric_names, NULL);
    if (found >= 0 || (other && names_variant(text, other)))
        return found >= 0 ? found : METRIC_OTHER;
    ltl_set_error(
        error,
        "the metric '%s' was not measured; the folder has mse%s%s. Run its experiment.yaml "
        "again on it with that --metric, which renders nothing that cells/ has",
        text, other ? ", relmse and " : " and relmse", other ? other : "");
    return -1;
}

scene_result *results_add_scene(results *self, const char *label, const char *stem,
                                ltl_design design)
{
    scene_result scene = {g_strdup(label),
                          g_strdup(stem),
                          design,
                          new_array(sizeof(method_result), clear_method),
                          g_ptr_array_new_with_free_func(g_free),
                          NULL,
                          .other = self->other};
    g_array_append_val(self->scenes, scene);
    return scene_at(self, (int)self->scenes->len - 1);
}

method_result *scene_add_method(scene_result *scene, const char *label, const char *stem)
{
    method_result method = {g_strdup(label), g_strdup(stem),
                            .budgets = new_array(sizeof(budget_result), clear_budget)};
    g_array_append_val(scene->methods, method);
    return method_at(scene, (int)scene->methods->len - 1);
}

scene_result *results_begin_scene(results *self, const experiment *source, int index)
{
    const char *label = entry_at(source->scenes, index)->label;
    g_autofree char *name = scene_short_name(label),
                    *stem = g_strdup_printf("%d-%s", index + 1, name);
    return results_add_scene(self, label, stem, (ltl_design){source->runs, 0});
}

void scene_add_methods(scene_result *scene, const experiment *source)
{
    for (int m = 0; m < (int)source->methods->len; m++) {
        const char *label = entry_at(source->methods, m)->label;
        g_autofree char *slug = label_slug(label);
        g_autofree char *stem = g_strdup_printf("%s.%d-%s", scene->stem, m + 1, slug);
        scene_add_method(scene, label, stem);
    }
}

budget_result *method_add_budget(method_result *method, int spp, int runs)
{
    budget_result budget = {.spp = spp,
                            .seconds = g_new0(double, (gsize)runs),
                            .rays = g_new0(double, (gsize)runs),
                            .processors = g_new0(double, (gsize)runs),
                            .counted_seconds = g_new0(double, (gsize)runs)};
    g_array_append_val(method->budgets, budget);
    return last_budget(method);
}

static ltl_checkpoint *checkpoints_of(const method_result *method, int metric)
{
    ltl_checkpoint *points = g_new(ltl_checkpoint, method->budgets->len);
    for (int i = 0; i < (int)method->budgets->len; i++) {
        const budget_result *budget = budget_at(method, i);
        const ltl_split *split = &budget->splits[metric];
        points[i] = (ltl_checkpoint){budget->spp, budget->counted_seconds, split->by_run,
                                     split->without_part};
    }
    return points;
}

method_rates rates_of(const scene_result *scene, int method, int baseline, int metric)
{
    const method_result *ours = method_at(scene, method), *theirs = method_at(scene, baseline);
    g_autofree ltl_checkpoint *our_points = checkpoints_of(ours, metric);
    g_autofree ltl_checkpoint *their_points = checkpoints_of(theirs, metric);
    ltl_curve curve = {our_points, (int)ours->budgets->len};
    ltl_curve their_curve = {their_points, (int)theirs->budgets->len};
    ltl_design design = {scene->design.runs, metric == METRIC_OTHER ? 0 : scene->design.parts};
    bool is_score = metric == METRIC_OTHER && scene->other.higher_is_better;
    method_rates rates = {{NAN, NAN, NAN}, {1, 1, 1}, LTL_MEASURED};
    if (!is_score)
        rates.slope = ltl_curve_slope(design, curve);
    if (method != baseline)
        rates.speedup = is_score ? ltl_curve_speedup_of_scores(design, their_curve, curve,
                                                               scene->other.ceiling, &rates.bound)
                                 : ltl_curve_speedup(design, their_curve, curve, &rates.bound);
    return rates;
}

const char *caution_of(const ltl_split *split)
{
    if (ltl_split_rests_on_one_run(split))
        return "one run";
    return ltl_split_rests_on_few_pixels(split) ? "few pixels" : "";
}
