#include "runner/evidence.h"

#include <stdlib.h>
#include <string.h>

#include "core/file.h"
#include "measure/bias.h"
#include "results/folder.h"
#include "results/manifest.h"
#include "spec/claims_and_figures.h"

static void add_replicates(json_t *evidence, const char *name, ltl_design design,
                           const double *replicates, double noise)
{
    json_t *list = json_array();
    for (int k = 0; k < ltl_replicate_count(design); k++)
        json_array_append_new(list, json_number(replicates[k]));
    if (!json_object_get(evidence, name))
        json_object_set_new(evidence, name, json_array());
    json_array_append_new(json_object_get(evidence, name),
                          json_pack("{s:o, s:o}", "noise", json_number(noise), "replicates", list));
}

static void add_mean(json_t *evidence, quantity what, ltl_design design, const double *by_run,
                     const double *without_part, double noise)
{
    g_autofree double *replicates = g_new0(double, (gsize)ltl_replicate_count(design));
    ltl_replicates_of_mean(design, by_run, without_part, replicates);
    add_replicates(evidence, quantity_names[what], design, replicates, noise);
}

/* `scatters` holds each run's squared distance from the mean of the runs. */
static void add_variance(json_t *evidence, quantity what, ltl_design design, const double *scatters)
{
    g_autofree double *replicates = g_new0(double, (gsize)ltl_replicate_count(design));
    double runs = design.runs, total = 0;
    for (int run = 0; run < design.runs; run++)
        total += scatters[run];
    for (int k = 0; k < ltl_replicate_count(design); k++)
        replicates[k] = total / (runs - 1);
    for (int run = 0; run < design.runs; run++)
        replicates[1 + run] =
            runs > 2 ? (total - scatters[run] * runs / (runs - 1)) / (runs - 2) : (double)NAN;
    add_replicates(evidence, quantity_names[what], design, replicates, 0);
}

static double mean_of(const ltl_image *image)
{
    double sum = 0;
    for (size_t i = 0; i < ltl_image_length(image); i++)
        sum += (double)image->values[i];
    return sum / (double)ltl_image_length(image);
}

static void add_reference(json_t *evidence, ltl_design design, const ltl_reference *reference)
{
    double means[LTL_REFERENCE_PARTS] = {0}, total = 0;
    for (int part = 0; part < reference->count; part++)
        total += means[part] = mean_of(reference->parts[part]);
    g_autofree double *replicates = g_new0(double, (gsize)ltl_replicate_count(design));
    for (int k = 0; k <= design.runs; k++)
        replicates[k] = total / reference->count;
    for (int part = 0; part < design.parts; part++)
        replicates[1 + design.runs + part] = (total - means[part]) / (design.parts - 1);
    add_replicates(evidence, "reference_mean", design, replicates, 0);
}

typedef struct {
    json_t *evidence;
    const yardstick *against;
    ltl_design design;
    ltl_image *image; /* working space */
    double *centre;   /* the same, for the mean of the runs */
} weighing;

/* The runs are added to `sums`, unless that is NULL. */
static bool weigh_budget(const weighing *self, shelf place, ltl_bias_sums *sums, GError **error)
{
    int runs = self->design.runs;
    size_t length = ltl_image_length(self->image);
    const float *values = self->image->values;
    g_autofree double *by_run = g_new0(double, 3 * (gsize)runs);
    double *scatters[METRIC_COUNT] = {by_run + runs, by_run + runs + runs};
    memset(self->centre, 0, length * sizeof(double));
    for (int run = 0; run < runs; run++) {
        if (!shelf_read(&place, run, self->image->values, error))
            return false;
        for (size_t i = 0; i < length; i++)
            self->centre[i] += (double)values[i] / runs;
        by_run[run] = mean_of(self->image);
        if (sums)
            ltl_bias_add(sums, 1, self->image);
    }
    for (int run = 0; run < runs; run++) {
        if (!shelf_read(&place, run, self->image->values, error))
            return false;
        for (int metric = 0; metric < METRIC_COUNT; metric++) {
            const double *weights = self->against->gauges[metric].weights;
            double scatter = 0;
#pragma omp simd reduction(+ : scatter)
            for (size_t i = 0; i < length; i++) {
                double distance = (double)values[i] - self->centre[i];
                scatter += weights[i] * distance * distance;
            }
            scatters[metric][run] = scatter;
        }
    }
    add_mean(self->evidence, QUANTITY_MEAN, self->design, by_run, NULL, 0);
    add_variance(self->evidence, QUANTITY_VARIANCE, self->design, scatters[METRIC_MSE]);
    add_variance(self->evidence, QUANTITY_RELVARIANCE, self->design, scatters[METRIC_RELMSE]);
    return true;
}

/* [is_whole, difference, error, degrees of freedom], relative to the reference, for each channel.
 */
static void add_tile(json_t *tiles, const ltl_bias_sums *sums, const ltl_bias_tile *tile)
{
    for (int c = 0; c < 3; c++) {
        ltl_bias_finding found = ltl_bias_test(sums, tile, c);
        double freedom = ltl_welch_test(tile->means[0][c], tile->means[1][c], 0).freedom;
        bool is_black = tile->means[0][c].mean == 0 && tile->means[1][c].mean == 0;
        if (!is_black)
            json_array_append_new(tiles, json_pack("[booo]", tile == &sums->whole,
                                                   json_number(found.difference),
                                                   json_number(found.error), json_number(freedom)));
    }
}

/* Takes the evidence. */
static bool save(json_t *evidence, const method_result *method, const char *folder, GError **error)
{
    g_autofree char *path = folder_image_path(folder, method->stem, EVIDENCE_ENDING);
    char *text = json_dumps(evidence, JSON_COMPACT | JSON_REAL_PRECISION(15));
    bool saved = ltl_file_write(path, text, strlen(text), error);
    free(text);
    json_decref(evidence);
    return saved;
}

bool evidence_of_images(const method_result *method, shelf first, const yardstick *against,
                        int runs, const char *folder, GError **error)
{
    const ltl_reference *reference = &against->reference;
    g_autoptr(ltl_image) image = ltl_image_copy(reference->parts[0], error);
    g_autoptr(ltl_bias_sums) sums = image ? ltl_bias_new(image->width, image->height, error) : NULL;
    if (!sums)
        return false;
    json_auto_t *evidence = json_object(), *tiles = json_array();
    weighing self = {evidence,
                     against,
                     {runs, ltl_reference_parts(reference)},
                     image,
                     ltl_allocate(ltl_image_length(image), sizeof(double), error)};
    bool weighed = self.centre != NULL;
    for (int b = 0, count = (int)method->budgets->len; weighed && b < count; b++, first.number++)
        weighed = weigh_budget(&self, first, b == count - 1 ? sums : NULL, error);
    free(self.centre);
    if (!weighed)
        return false;

    add_reference(evidence, self.design, reference);
    for (int part = 0; part < reference->count; part++)
        ltl_bias_add(sums, 0, reference->parts[part]);
    ltl_bias_finish(sums);
    add_tile(tiles, sums, &sums->whole);
    for (int i = 0; i < sums->columns * sums->rows; i++)
        add_tile(tiles, sums, &sums->tiles[i]);
    json_object_set(evidence, "tiles", tiles);
    return save(json_incref(evidence), method, folder, error);
}

bool evidence_of_sequence(const method_result *method, const ltl_split *means, ltl_design design,
                          const char *folder, GError **error)
{
    json_t *evidence = json_object();
    for (int metric = 0; metric < METRIC_COUNT; metric++) {
        const ltl_split *change = &means[SCORE_FLICKER + metric],
                        *level = &last_budget(method)->splits[metric];
        add_mean(evidence, (quantity)(QUANTITY_FLICKER + metric), design, change->by_run,
                 change->without_part, change->noise);
        add_mean(evidence, (quantity)(QUANTITY_MSE + metric), design, level->by_run,
                 level->without_part, level->noise);
    }
    return save(evidence, method, folder, error);
}

bool evidence_of_shadows(const method_result *method, const double *wrongly_lit,
                         const double *wrongly_shadowed, int frames, ltl_design design,
                         const char *folder, GError **error)
{
    json_t *evidence = evidence_read(method, folder, error);
    g_autofree double *shares = g_new0(double, (gsize)design.runs);
    for (int side = 0; evidence && side < 2; side++) {
        for (int run = 0; run < design.runs; run++)
            shares[run] = (side ? wrongly_shadowed : wrongly_lit)[run] / frames;
        add_mean(evidence, side ? QUANTITY_WRONGLY_SHADOWED : QUANTITY_WRONGLY_LIT, design, shares,
                 NULL, 0);
    }
    return evidence && save(evidence, method, folder, error);
}

json_t *evidence_read(const method_result *method, const char *folder, GError **error)
{
    g_autofree char *path = folder_image_path(folder, method->stem, EVIDENCE_ENDING);
    json_error_t problem;
    json_t *evidence = json_load_file(path, JSON_REJECT_DUPLICATES, &problem);
    if (!evidence)
        ltl_set_error(error, "%s: %s", path, problem.text);
    return evidence;
}
