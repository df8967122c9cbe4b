#include "analysis/intervals.h"

typedef struct {
    const results *data;
    unsigned of_errors, of_squared_errors; /* cautions */
    bool has_stages;
} qualification;

static bool is_squared_error(const char *name)
{
    static const char *const endings[] = {"mse", "bias2", "variance", "flicker", "psnr"};
    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++)
        if (g_str_has_suffix(name, endings[i]))
            return true;
    return false;
}

static void qualify(GQuark quantity, void *element, void *data)
{
    const qualification *self = data;
    ltl_estimate *estimate = element;
    const char *name = g_quark_to_string(quantity);
    if (is_squared_error(name))
        estimate->cautions |= self->of_squared_errors | self->of_errors;
    else if (self->of_errors && results_find_metric(self->data, name, NULL) >= 0)
        estimate->cautions |= self->of_errors;
    if (self->has_stages)
        ltl_estimate_allow_for_stages(estimate, FIRST_STAGE_RUNS);
}

/* PSNR is the mean squared error in decibels, but only the split estimates its tail. */
static void qualify_row(result_row *row, qualification all)
{
    ltl_estimate *psnr = row_find(row, "psnr");
    if (psnr)
        psnr->cautions |= row_get(row, "mse")->cautions & LTL_HEAVY_TAIL;
    g_datalist_foreach(&row->estimates, qualify, &all);
}

void qualify_intervals(const scene_analysis *scene, int method)
{
    const experiment *spec = scene->plan->spec;
    const json_t *reference = json_object_get(scene->result->details, "reference");
    qualification all = {
        scene->data, json_object_get(reference, "is_at_fault") ? LTL_REFERENCE_AT_FAULT : 0,
        ltl_instance_has_infinite_variance(&analysis_method(scene, method)->instance)
            ? LTL_INFINITE_VARIANCE
            : 0,
        spec->adds_runs && spec->runs > FIRST_STAGE_RUNS};
    const method_result *result = method_at(scene->result, method);
    for (int b = 0; b < (int)result->budgets->len; b++)
        qualify_row(row_at(result->budgets, b), all);
    for (int frame = 0; frame < (int)result->frames->len; frame++)
        qualify_row(row_at(result->frames, frame), all);
}
