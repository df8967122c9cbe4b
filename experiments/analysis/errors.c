#include "analysis/errors.h"

#include <stdlib.h>

#include "measure/score.h"
#include "results/images.h"

void row_set_split(result_row *row, const metric_info *metric, const ltl_split *split,
                   ltl_design design)
{
    ltl_estimate error = ltl_estimate_error(
        split, design, metric->higher_is_better ? LTL_NOT_SKEWED : LTL_ERROR_POWER);
    row_set(row, metric->name, error);
    if (!metric->variance)
        return;
    ltl_estimate variance = ltl_estimate_variance(split, design),
                 bias2 = ltl_estimate_bias2(&error, &variance);
    bias2.interval = isnan(split->bias2.value) ? bias2.interval : split->bias2;
    row_set(row, metric->variance, variance);
    row_set(row, metric->bias2, bias2);

    /* The multiple of the reference that is nearest to the runs' mean, by the last such metric. */
    row_set(row, "share_of_light", ltl_estimate_exact(design, split->brightness));
}

static double mean_of(const float *values, size_t length)
{
    double sum = 0;
    for (size_t i = 0; i < length; i++)
        sum += (double)values[i];
    return sum / (double)length;
}

static ltl_estimate mean_of_reference(const ltl_reference *reference, ltl_design design)
{
    double means[LTL_REFERENCE_PARTS] = {0}, total = 0;
    for (int part = 0; part < reference->count; part++)
        total += means[part] =
            mean_of(reference->parts[part]->values, ltl_image_length(reference->parts[part]));
    ltl_estimate mean = ltl_estimate_exact(design, total / reference->count);
    for (int part = 0; part < design.parts; part++)
        mean.replicates[1 + design.runs + part] = (total - means[part]) / (design.parts - 1);
    ltl_estimate_conclude(&mean);
    return mean;
}

/* One budget, which one thread measures. */
typedef struct {
    stored_runs runs;
    double *means; /* of each run's picture, noted as it is read */
    ltl_split splits[MOST_METRICS];
    float *maps; /* of the first run, for each metric that does not split; or NULL */
    GError *refusals[MOST_METRICS], *problem;
} budget_errors;

static bool read_and_note_mean(const void *source, int run, float *values, GError **error)
{
    const budget_errors *self = source;
    bool read = stored_runs_read(&self->runs, run, values, error);
    self->means[run] = read ? mean_of(values, self->runs.length) : (double)NAN;
    return read;
}

static void measure(budget_errors *self, const experiment *spec, const loaded_reference *against)
{
    bool measured = ltl_split_measure(self->splits, against->gauges, SPLIT_METRICS, spec->runs,
                                      read_and_note_mean, self, &self->problem);
    for (int metric = SPLIT_METRICS; measured && metric < (int)spec->metrics->len; metric++) {
        ltl_scoring scoring = {experiment_metric(spec, metric),
                               against->mean,
                               spec->runs,
                               stored_runs_read,
                               &self->runs,
                               against->halves[0] ? against->halves : NULL};
        float *map = self->maps
                         ? self->maps + (size_t)(metric - SPLIT_METRICS) * (self->runs.length / 3)
                         : NULL;
        measured = ltl_score_runs(&self->splits[metric], scoring, map, &self->refusals[metric],
                                  &self->problem);
    }
}

/* What a metric refuses stays undefined, and the scene gets a warning. */
static void record(const scene_analysis *scene, const method_result *method, result_row *row,
                   const budget_errors *found, bool warns)
{
    ltl_design design = scene->result->design;
    row_set(row, "mean", ltl_estimate_mean(design, found->means, NULL, LTL_NOT_SKEWED));
    for (int metric = 0; metric < (int)scene->data->metrics->len; metric++) {
        const metric_info *described = metric_at(scene->data, metric);
        row_set_split(row, described, &found->splits[metric], design);
        if (found->refusals[metric] && warns)
            scene_warn(scene->result, "%s: %s is undefined: %s.", method->label, described->name,
                       found->refusals[metric]->message);
    }
}

static bool save_pictures(const scene_analysis *scene, const method_result *method, int frame,
                          const budget_errors *last, GError **error)
{
    size_t length = last->runs.length;
    if (!stored_runs_read(&last->runs, 0, scene->image->values, error) ||
        !picture_save(scene->folder, picture_stem(scene->data, scene->result, method, frame),
                      scene->image, error))
        return false;
    for (int metric = SPLIT_METRICS; last->maps && metric < (int)scene->data->metrics->len;
         metric++) {
        for (size_t i = 0; i < length; i++)
            scene->image->values[i] =
                last->maps[((size_t)(metric - SPLIT_METRICS) * length + i) / 3];
        g_autofree char *path = metric_map_path(scene->folder, scene->data, method, metric);
        if (!ltl_image_write(scene->image, path, error))
            return false;
    }
    return true;
}

/* A sequence keeps the maps of its last frame. */
bool analyse_errors(const scene_analysis *self, int method, int frame,
                    const loaded_reference *against, ltl_split *last, GError **error)
{
    const experiment *spec = self->plan->spec;
    method_result *result = method_at(self->result, method);
    int count = (int)result->budgets->len, metrics = (int)spec->metrics->len;
    size_t length = ltl_image_length(self->image);
    g_autofree char *stem = analysis_stem(self, method, frame);
    g_autofree budget_errors *budgets = g_new0(budget_errors, (gsize)count);
    g_autofree double *means = g_new(double, (gsize)count *(gsize)spec->runs);
    bool has_maps = metrics > SPLIT_METRICS && frame == experiment_frames(spec) - 1;
    float *maps = has_maps ? ltl_allocate(length / 3,
                                          (size_t)(metrics - SPLIT_METRICS) * sizeof(float), error)
                           : NULL;
    if (has_maps && !maps)
        return false;

        /* Each thread holds several images, so a few are enough. */
#pragma omp parallel for schedule(dynamic) num_threads(MIN(self->plan->threads, 4)) if (count > 1)
    for (int b = 0; b < count; b++) {
        budgets[b] = (budget_errors){{stem, length, b},
                                     means + (ptrdiff_t)b * spec->runs,
                                     .maps = b == count - 1 ? maps : NULL};
        measure(&budgets[b], spec, against);
    }

    bool measured = true, has_warned = false;
    for (int b = 0; b < count; b++) {
        measured =
            measured && (!budgets[b].problem || ltl_fail(error, "%s", budgets[b].problem->message));
        if (measured)
            record(self, result,
                   spec->is_sequence ? row_at(result->frames, frame) : row_at(result->budgets, b),
                   &budgets[b], !has_warned);
        g_clear_error(&budgets[b].problem);
        for (int metric = 0; metric < metrics; metric++) {
            has_warned |= budgets[b].refusals[metric] != NULL;
            g_clear_error(&budgets[b].refusals[metric]);
            ltl_split_clear(&last[metric]);
            last[metric] = budgets[b].splits[metric];
        }
    }
    if (!spec->is_sequence)
        row_set(last_budget(result), "reference_mean",
                mean_of_reference(&against->reference, self->result->design));
    measured = measured && save_pictures(self, result, frame, &budgets[count - 1], error);
    free(maps);
    return measured;
}
