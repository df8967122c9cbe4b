#include "results/manifest.h"

#include <inttypes.h>
#include <string.h>

#include "config.h"
#include "core/file.h"
#include "measure/metric.h"
#include "store/store.h"
#include "support/machine.h"

static json_t *describe_plugins(const plugins *added)
{
    json_t *list = json_array();
    for (int i = 0; i < plugin_count(added); i++) {
        const plugin *item = plugin_at(added, i);
        json_array_append_new(list,
                              json_pack("{s:s, s:s, s:o, s:o, s:s}", "family",
                                        ltl_family_names[item->module->family], "name",
                                        item->module->name, "file", json_text(item->path), "flags",
                                        json_text(added->flags), "digest", item->digest));
    }
    return list;
}

static void describe_sequence(json_t *manifest, const experiment *source)
{
    json_object_set_new(manifest, "frames", json_integer(source->frames));
    json_object_set_new(manifest, "moves", json_texts(source->moves));
    json_object_update_new(
        json_object_get(manifest, "metrics"),
        json_pack("{s:s, s:s, s:s, s:s}", "flicker",
                  "mean of (e_t - e_(t-1))^2, with e = x - r, along surfaces", "relflicker",
                  "mean of (e_t - e_(t-1))^2 / (r_t^2 + 0.01), along surfaces", "tpsnr",
                  "10 log10(1 / mean of (e_t - e_(t-1))^2), on the screen", "trmae",
                  "mean of |e_t - e_(t-1)|_1 / (3 (|r_t - r_(t-1)|_1 + 0.01)), on the screen"));
}

json_t *manifest_new(const experiment *source, const char *digest)
{
    json_t *metrics = json_object(), *materials = json_texts(source->materials);
    for (int i = 0; i < METRIC_COUNT; i++)
        json_object_set_new(
            metrics, metric_names[i],
            json_string(
                ltl_registry_find(source->registry, LTL_METRIC, metric_names[i], NULL)->formula));
    /* The seed is a string because many readers keep only 53 bits of a JSON number. */
    g_autofree char *seed = g_strdup_printf("%" PRIu64, source->seed);
    json_t *budget = source->time > 0 ? json_pack("{s:f}", "seconds", source->time)
                                      : json_pack("{s:i}", "spp", source->spp);
    json_t *manifest = json_pack(
        "{s:i, s:s, s:s, s:o, s:o, s:o, s:i, s:s, s:s, s:o, s:s, s:o, s:s, s:o, s:o, s:[]}",
        "format", RESULT_FORMAT, "version", PACKAGE_VERSION, "digest", digest, "title",
        json_text(source->title), "description", json_text(source->description), "budget", budget,
        "runs", source->runs, "seed", seed, "streams",
        "Threefry-4x32-13, keyed by seed, purpose (runs 0, reference 1) and run or part",
        "materials", materials, "metric", experiment_metric_name(source), "metrics", metrics,
        "intervals", "95%, by jackknife over runs and the reference's parts", "machine",
        machine_describe(), "plugins", describe_plugins(source->plugins), "scenes");
    if (source->is_sequence)
        describe_sequence(manifest, source);
    return manifest;
}

static void add_parameter(const char *key, const char *value, void *object)
{
    json_object_set_new(object, key, json_string(value));
}

static json_t *limit_text(int bounces)
{
    return bounces == LTL_UNLIMITED ? json_string("unlimited") : json_sprintf("%d", bounces);
}

json_t *manifest_parameters(const ltl_instance *method, const ltl_scene *scene)
{
    json_t *parameters = json_pack("{s:s}", "integrator", method->module->name);
    ltl_instance_each_value(method, add_parameter, parameters);
    if (g_strcmp0(json_string_value(json_object_get(parameters, "bounces")), "scene") == 0)
        json_object_set_new(parameters, "bounces", limit_text(scene->bounces));
    return parameters;
}

static json_t *describe_method(const entry *name, const ltl_scene *scene,
                               const method_result *measured)
{
    json_t *budgets = json_array();
    for (int b = 0; b < (int)measured->budgets->len; b++)
        json_array_append_new(budgets, json_integer(budget_at(measured, b)->spp));
    return json_pack("{s:s, s:s, s:o, s:s, s:o, s:o, s:O*, s:O*}", "label", measured->label, "stem",
                     measured->stem, "method", json_text(name->text), "bias",
                     name->command ? "unknown" : ltl_bias_names[ltl_instance_bias(&name->instance)],
                     "parameters", manifest_parameters(&name->instance, scene), "budgets", budgets,
                     "reference", measured->own_reference, "devices", measured->devices);
}

json_t *manifest_add_scene(json_t *manifest, const experiment *source, const entry *name,
                           const ltl_job *job, const char *digest, json_t *reference,
                           const scene_result *measured)
{
    const ltl_scene *scene = job->scene;
    json_t *methods = json_array(), *warnings = json_texts(measured->warnings);
    for (int m = 0; m < (int)measured->methods->len; m++)
        json_array_append_new(
            methods, describe_method(entry_at(source->methods, m), scene, method_at(measured, m)));
    if (measured->reference_devices)
        json_object_set(reference, "devices", measured->reference_devices);
    ltl_region region = job->region;
    json_t *details = json_pack(
        "{s:s, s:s, s:o, s:s, s:[ii], s:[iiii], s:o, s:i, s:i, s:i, s:s, s:o, s:o, s:o, s:o}",
        "label", measured->label, "stem", measured->stem, "scene", json_text(name->text), "digest",
        digest, "size", scene->camera.width, scene->camera.height, "region", region.x, region.y,
        region.width, region.height, "bounces", limit_text(scene->bounces), "primitives",
        ltl_scene_primitive_count(scene), "lights", ltl_scene_light_count(scene), "threads",
        job->threads, "vector", ltl_vector_unit_names[job->unit], "reference", reference, "methods",
        methods, "warnings", warnings, "substitutions", json_texts(scene->substitutions));
    json_array_append_new(json_object_get(manifest, "scenes"), details);
    return details;
}

bool manifest_write(json_t *manifest, const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, "manifest.json", NULL);
    g_autofree char *text = json_take_as_text(json_incref(manifest));
    return ltl_file_write(path, text, strlen(text), error);
}

/* Stems name files, so a manifest must not be able to lead out of its folder. */
static bool check_stem(const char *stem, GError **error)
{
    return g_regex_match_simple("\\A[0-9][a-z0-9.-]*\\z", stem, 0, 0) ||
           ltl_fail(error, "'%s' is not a valid stem", stem);
}

static bool read_method(scene_result *scene, json_t *object, GError **error)
{
    const char *label = NULL, *stem = NULL;
    json_t *budgets = NULL;
    json_error_t problem;
    if (json_unpack_ex(object, &problem, 0, "{s:s, s:s, s:o}", "label", &label, "stem", &stem,
                       "budgets", &budgets))
        return ltl_fail(error, "%s", problem.text);
    method_result *method = scene_add_method(scene, label, stem);
    method->own_reference = json_incref(json_object_get(object, "reference"));
    method->is_pitfall = strcmp(text_in(object, "bias"), ltl_bias_names[LTL_PITFALL]) == 0;
    for (size_t b = 0; b < MIN(json_array_size(budgets), 64); b++) {
        budget_result *budget = method_add_budget(
            method, (int)json_integer_value(json_array_get(budgets, b)), scene->design.runs);
        for (int metric = 0; metric < METRIC_SLOTS; metric++)
            budget->splits[metric] = ltl_split_undefined(scene->design.runs);
    }
    return check_stem(stem, error) &&
           (method->budgets->len || ltl_fail(error, "a method has no budgets"));
}

static bool read_scene(results *self, json_t *object, int runs, GError **error)
{
    const char *label = NULL, *stem = NULL;
    json_t *methods = NULL, *warnings = NULL;
    int parts = 0;
    json_error_t problem;
    if (json_unpack_ex(object, &problem, 0, "{s:s, s:s, s:{s:i}, s:o, s:o}", "label", &label,
                       "stem", &stem, "reference", "parts", &parts, "methods", &methods, "warnings",
                       &warnings))
        return ltl_fail(error, "%s", problem.text);
    scene_result *scene = results_add_scene(
        self, label, stem, (ltl_design){runs, parts == LTL_REFERENCE_PARTS ? parts : 0});
    scene->details = object;
    for (size_t i = 0; i < json_array_size(warnings); i++)
        if (json_is_string(json_array_get(warnings, i)))
            g_ptr_array_add(scene->warnings,
                            g_strdup(json_string_value(json_array_get(warnings, i))));
    for (size_t m = 0; m < json_array_size(methods); m++)
        if (!read_method(scene, json_array_get(methods, m), error))
            return false;
    if (scene->methods->len == 0 || scene->methods->len != scene_at(self, 0)->methods->len)
        return ltl_fail(error, "the scene '%s' lacks methods", label);
    return check_stem(stem, error);
}

bool manifest_check_format(const json_t *object, GError **error)
{
    json_int_t format = json_integer_value(json_object_get(object, "format"));
    return format <= RESULT_FORMAT ||
           ltl_fail(error, "the folder has format %lld, and ltlab %s reads only up to format %d",
                    (long long)format, PACKAGE_VERSION, RESULT_FORMAT);
}

static bool read_index(results *self, GError **error)
{
    int format = 0, runs = 0;
    const char *metric = NULL;
    json_t *scenes = NULL;
    json_error_t problem;
    if (json_unpack(self->manifest, "{s:i}", "format", &format) || format < 1)
        return ltl_fail(error, "this is not the manifest of an ltlab result folder");
    if (!manifest_check_format(self->manifest, error))
        return false;
    if (json_unpack_ex(self->manifest, &problem, 0, "{s:i, s:s, s:o}", "runs", &runs, "metric",
                       &metric, "scenes", &scenes))
        return ltl_fail(error, "%s", problem.text);
    if (runs < 1 || self->frames == 1 || runs > MOST_RUNS || json_array_size(scenes) == 0)
        return ltl_fail(error, "it has no scenes, or an impossible number of runs or frames");
    for (size_t s = 0; s < json_array_size(scenes); s++)
        if (!read_scene(self, json_array_get(scenes, s), runs, error))
            return false;
    return results_find_metric(self, metric, error) >= 0;
}

results *manifest_read(const char *folder, GError **error)
{
    g_autofree char *path = g_build_filename(folder, "manifest.json", NULL);
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_autofree char *cells = g_build_filename(folder, STORE_NAME, NULL);
        ltl_set_error(
            error,
            g_file_test(cells, G_FILE_TEST_IS_DIR)
                ? "%s has no results yet: run its command again or, for shards, use 'ltlab merge'"
                : "%s is not a result folder: it has no manifest.json",
            folder);
        return NULL;
    }
    json_error_t problem;
    g_autoptr(results) self = results_new(json_load_file(path, JSON_REJECT_DUPLICATES, &problem));
    if (!self->manifest)
        ltl_set_error(error, "%s:%d: %s", path, MAX(problem.line, 1), problem.text);
    else if (read_index(self, error) || ltl_fail_at(error, "%s: ", path))
        return g_steal_pointer(&self);
    return NULL;
}
