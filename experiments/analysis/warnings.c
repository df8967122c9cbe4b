#include "analysis/warnings.h"

#include "run/bad_samples.h"

/* Past this relative movement of its denominator, relmse is off by a few per cent. */
#define MOST_WEIGHT_NOISE 0.2

/* Past this share of a squared error, noise that cannot be subtracted is no longer a detail. */
#define MOST_FLOOR_SHARE 0.2

#define LEAST_BRIGHTNESS 0.5

/* Takes the text. The frames of a sequence may each have the same to say. */
static void add_once(scene_result *scene, char *text)
{
    if (g_ptr_array_find_with_equal_func(scene->warnings, text, g_str_equal, NULL))
        g_free(text);
    else
        g_ptr_array_add(scene->warnings, text);
}

#define add_warning(scene, ...) add_once(scene, g_strdup_printf(__VA_ARGS__))

void warn_of_method(scene_result *scene, const loaded_scene *place, const entry *method,
                    ltl_faults faults)
{
    g_autofree char *text = bad_samples_text(place, method->text, faults),
                    *pitfalls = pitfalls_text(place, &method->instance);
    if (pitfalls)
        add_warning(scene, "%s: %s.", method->label, pitfalls);
    if (faults.count)
        add_warning(scene, "%s: %s", method->label, text);
}

static void warn_of_noise(scene_result *scene, int metric, double weight_noise, double spp)
{
    const method_result *best = NULL;
    double least = INFINITY, noise = 0; /* the noise is subtracted, but widens the intervals */
    for (int m = 0; m < (int)scene->methods->len; m++) {
        const ltl_split *split = &last_budget(method_at(scene, m))->splits[metric];
        if (split->error.value < fmin(least, split->noise)) {
            least = split->error.value;
            noise = split->noise;
            best = method_at(scene, m);
        }
    }
    if (best && noise > 0) {
        double factor = least > 0 ? fmin(exp2(ceil(log2(4 * noise / least))), 64) : 64;
        add_warning(scene,
                    "The reference is too noisy for '%s': its own %s is %.2g, against that "
                    "method's %.2g. That noise is subtracted, but blurs the result; try "
                    "--reference-spp %.0f.",
                    best->label, metric_names[metric], noise, least,
                    fmin(spp * factor, LTL_MOST_SPP));
    }
    if (weight_noise > MOST_WEIGHT_NOISE)
        add_warning(scene,
                    "The reference's noise moves the denominator of %s by %.0f%%, which distorts "
                    "it; raise --reference-spp, or use --metric mse.",
                    metric_names[metric], 100 * weight_noise);
}

/* How much the floor moves the other metric is unknown, so relmse speaks for it. The usual
 * reference has a sixteenth of the noise of a run of its own method. */
static void warn_of_floor(scene_result *scene, double spp)
{
    for (int m = 0; m < (int)scene->methods->len; m++) {
        const method_result *method = method_at(scene, m);
        const ltl_split *relmse = &last_budget(method)->splits[METRIC_RELMSE];
        double share = relmse->noise / (fmax(relmse->error.value, 0) + relmse->noise);
        if (share > MOST_FLOOR_SHARE)
            add_warning(
                scene,
                "The reference is too noisy for '%s': by relmse, its own noise is %.0f%% of "
                "their difference, and %s keeps that in; try --reference-spp %.0f.",
                method->label, 100 * share, scene->other.name,
                fmin(spp * exp2(ceil(log2(16 * share))), LTL_MOST_SPP));
    }
}

/* Runs that all miss a rare, bright event agree with each other, and so look certain. */
static void warn_of_missing_light(scene_result *scene)
{
    for (int m = 0; m < (int)scene->methods->len; m++) {
        const method_result *method = method_at(scene, m);
        double brightness = last_budget(method)->splits[METRIC_RELMSE].brightness;
        if (brightness < LEAST_BRIGHTNESS)
            add_warning(
                scene,
                "All runs of '%s' together hold only %.0f%% of the light. Unless it is that "
                "biased, the rest comes in rare events that none of them drew, and its true "
                "error is larger than shown; use more --runs or --spp.",
                method->label, 100 * brightness);
    }
}

void warn_of_reference(scene_result *scene, const experiment *source, const scene_plan *planned,
                       double weight_noise)
{
    const ltl_module *method = planned->reference.instance.module;
    if (!method)
        add_warning(scene, "The reference is one given image, so its own noise cannot be taken "
                           "out: it stays in every error and bias, as a floor.");
    else if (method->bias != LTL_UNBIASED)
        add_warning(scene,
                    "The reference's integrator, %s, is %s; errors and biases are distances "
                    "from its picture.",
                    method->name, ltl_bias_names[method->bias]);
    warn_of_missing_light(scene);
    double spp = (double)planned->part_spp * LTL_REFERENCE_PARTS;
    if (source->metric == METRIC_OTHER)
        warn_of_floor(scene, spp);
    else
        warn_of_noise(scene, source->metric, weight_noise, spp);
}

void warn_of_scene(scene_result *scene, const loaded_scene *place)
{
    g_autofree char *pitfalls = pitfalls_text(place, NULL);
    if (pitfalls)
        add_warning(scene, "%s, in the reference too.", pitfalls);
    for (guint i = 0; i < place->scene->substitutions->len; i++)
        add_warning(scene, "Approximated: %s.", (char *)place->scene->substitutions->pdata[i]);
    for (guint i = 0; i < place->export_warnings->len; i++)
        add_warning(scene, "In the {scene} that commands get: %s.",
                    (char *)place->export_warnings->pdata[i]);
}
