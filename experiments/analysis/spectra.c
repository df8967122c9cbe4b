#include "analysis/spectra.h"

#include "measure/spectrum.h"
#include "support/json.h"

static json_t *as_list(const ltl_spectrum *sum, int runs)
{
    json_t *list = json_array();
    for (const ltl_ring *ring = sum->rings; ring < sum->rings + sum->count; ring++)
        json_array_append_new(list,
                              json_pack("[fo]", ring->frequency, json_number(ring->power / runs)));
    return list;
}

bool analyse_spectra(const scene_analysis *scene, int method, int frame,
                     const loaded_reference *against, GError **error)
{
    const experiment *spec = scene->plan->spec;
    method_result *result = method_at(scene->result, method);
    g_autofree char *stem = analysis_stem(scene, method, frame);
    stored_runs runs = {stem, ltl_image_length(scene->image), (int)result->budgets->len - 1};
    ltl_spectrum sums[SPLIT_METRICS] = {0}, one;
    for (int run = 0; run < spec->runs; run++) {
        if (!stored_runs_read(&runs, run, scene->image->values, error))
            return false;
        for (int metric = 0; metric < SPLIT_METRICS; metric++) {
            if (!ltl_error_spectrum(LTL_MODULE_OF(ltl_metric, *experiment_metric(spec, metric)),
                                    scene->image, against->mean, &one, error))
                return false;
            for (int i = 0; i < one.count; i++)
                one.rings[i].power += sums[metric].rings[i].power;
            sums[metric] = one;
        }
    }
    result->spectra = json_object();
    for (int metric = 0; metric < SPLIT_METRICS; metric++)
        json_object_set_new(result->spectra, metric_names[metric],
                            as_list(&sums[metric], spec->runs));
    return true;
}
