#include "analysis/reference.h"

#include "analysis/warnings.h"
#include "results/manifest.h"
#include "run/bad_samples.h"
#include "run/references.h"

static bool obtain_parts(yardstick *self, yardstick_order order, loaded_scene *place,
                         scene_result *result, console *out, GError **error)
{
    const ltl_instance *method = &order.method->instance;
    const char *text = order.method->text;
    if (!method->module) {
        self->details = json_pack("{s:o, s:i}", "image", json_text(text), "parts", 1);
        self->reference.count = 1;
        self->reference.parts[0] = references_read_image(text, place, error);
        return self->reference.parts[0] && ltl_reference_finish(&self->reference, error);
    }
    g_autofree char *identity = references_identity(place, order.digest, method),
                    *key = references_key(identity, order.part_spp);
    self->details = json_pack("{s:o, s:o, s:I, s:i, s:s}", "method", json_text(text), "parameters",
                              manifest_parameters(method, place->scene), "spp",
                              (json_int_t)order.part_spp * LTL_REFERENCE_PARTS, "parts",
                              LTL_REFERENCE_PARTS, "digest", key);
    reference_order parts = {order.kept,         key,
                             order.method,       order.part_spp,
                             order.part_seconds, &result->reference_devices};
    ltl_faults faults = {0};
    self->reference.count = LTL_REFERENCE_PARTS;
    for (int part = 0; part < LTL_REFERENCE_PARTS; part++) {
        self->reference.parts[part] = references_obtain(parts, part, place, out, &faults, error);
        if (!self->reference.parts[part])
            return false;
    }
    warn_of_method(result, place, order.method, faults);
    g_autofree char *cause = bad_samples_text(place, text, faults);
    bool is_finite = ltl_reference_finish(&self->reference, faults.count ? NULL : error);
    return is_finite || (faults.count && ltl_fail(error, "the reference is of no use: %s", cause));
}

bool yardstick_make(yardstick *self, yardstick_order order, loaded_scene *place,
                    scene_result *result, console *out, GError **error)
{
    if (!obtain_parts(self, order, place, result, out, error))
        return false;
    for (int metric = 0; metric < METRIC_COUNT; metric++) {
        const ltl_module *module =
            ltl_registry_find(place->source->registry, LTL_METRIC, metric_names[metric], error);
        if (!module || !ltl_gauge_init(&self->gauges[metric], &self->reference,
                                       (const ltl_metric *)module, error))
            return false;
    }
    return true;
}

void yardstick_clear(yardstick *self)
{
    for (int metric = 0; metric < METRIC_COUNT; metric++)
        ltl_gauge_clear(&self->gauges[metric]);
    ltl_reference_clear(&self->reference);
    json_decref(self->details);
}
