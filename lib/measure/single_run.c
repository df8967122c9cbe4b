#include "measure/single_run.h"

#include <math.h>
#include <stdlib.h>

/* Adds one value's error to `sums`: against all the parts, and then with each left out. The weight
 * is worked out again each time, since most of the doubt in a relative error comes through it. */
static void add_replicates(const ltl_reference *reference, const ltl_metric *metric, size_t index,
                           double value, double *sums)
{
    int parts = ltl_reference_parts(reference);
    double mean = reference->mean[index], distances[LTL_REFERENCE_PARTS], scatter = 0;
    for (int part = 0; part < parts; part++) {
        distances[part] = (double)reference->parts[part]->values[index] - mean;
        scatter += distances[part] * distances[part];
    }
    double noise = parts ? scatter / (parts * (parts - 1)) : 0;
    sums[0] += metric->weight(mean) * ((value - mean) * (value - mean) - noise);
    for (int part = 0; part < parts; part++) {
        const double p = LTL_REFERENCE_PARTS, d = distances[part];
        double rest = mean - d / (p - 1);
        noise = (scatter - d * d * (p / (p - 1))) / ((p - 1) * (p - 2));
        sums[1 + part] += metric->weight(rest) * ((value - rest) * (value - rest) - noise);
    }
}

/* Noisy weights also shift the error, by an amount that more pixels do not reduce. The jackknife
 * estimates that only to first order, so the interval reaches over it and as far again. */
static void allow_for_noisy_weights(ltl_estimate *estimate)
{
    int parts = estimate->design.runs;
    double shift = 0;
    for (int part = 0; part < parts; part++)
        shift += (estimate->replicates[1 + part] - estimate->replicates[0]) * (parts - 1) / parts;
    *(shift > 0 ? &estimate->interval.low : &estimate->interval.high) -= 2 * shift;
}

static double weighted_error(const ltl_image *image, const ltl_gauge *gauge, size_t index)
{
    double distance = (double)image->values[index] - gauge->reference->mean[index];
    return gauge->weights[index] * distance * distance;
}

bool ltl_single_run_error(ltl_estimate *estimate, const ltl_image *image, const ltl_gauge *gauge,
                          const ltl_metric *metric, GError **error)
{
    size_t length = ltl_image_length(image);
    double sums[1 + LTL_REFERENCE_PARTS] = {0};
    double *by_pixel = ltl_allocate(length / 3, sizeof *by_pixel, error);
    if (!by_pixel)
        return false;
    for (size_t i = 0; i < length; i++) {
        by_pixel[i / 3] += weighted_error(image, gauge, i);
        add_replicates(gauge->reference, metric, i, image->values[i], sums);
    }

    /* The parts are all that varies, so they take the place of the runs. */
    *estimate = ltl_estimate_new((ltl_design){.runs = ltl_reference_parts(gauge->reference)},
                                 LTL_NOT_SKEWED);
    for (int k = 0; k < ltl_replicate_count(estimate->design); k++)
        estimate->replicates[k] = sums[k] / (double)length;
    ltl_estimate_conclude(estimate);
    allow_for_noisy_weights(estimate);
    estimate->pixel_share = ltl_share_of_worst_pixels(by_pixel, length / 3);
    free(by_pixel);
    return true;
}

/* One run scatters sqrt(count) times as widely as the mean of the others. */
ltl_estimate ltl_single_run_value(double value, const double *other_runs, int count)
{
    g_auto(ltl_estimate) mean =
        ltl_estimate_mean((ltl_design){.runs = count}, other_runs, NULL, LTL_NOT_SKEWED);
    ltl_estimate self = ltl_estimate_exact(mean.design, value);
    for (int k = 1; k <= count; k++)
        self.replicates[k] += sqrt(count) * (mean.replicates[k] - mean.replicates[0]);
    ltl_estimate_conclude(&self);
    return self;
}

double ltl_error_map(const ltl_image *image, const ltl_gauge *gauge, float *map)
{
    size_t pixels = ltl_image_length(image) / 3;
    double mean = 0;
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        double share = 0;
        for (size_t i = 3 * pixel; i < 3 * pixel + 3; i++)
            share += weighted_error(image, gauge, i);
        map[pixel] = (float)(share * (double)pixels);
        mean += share;
    }
    return mean;
}

static double variance_at(ltl_image *const *runs, int count, size_t index)
{
    double sum = 0, squares = 0;
    for (int run = 0; run < count; run++)
        sum += (double)runs[run]->values[index];
    for (int run = 0; run < count; run++) {
        double distance = (double)runs[run]->values[index] - sum / count;
        squares += distance * distance;
    }
    return squares / (count - 1);
}

double ltl_variance_map(ltl_image *const *runs, int count, const ltl_gauge *gauge, float *map)
{
    size_t pixels = ltl_image_length(runs[0]) / 3;
    double mean = 0;
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        double share = 0;
        for (size_t i = 3 * pixel; i < 3 * pixel + 3; i++)
            share += gauge->weights[i] * variance_at(runs, count, i);
        map[pixel] = (float)(share * (double)pixels);
        mean += share;
    }
    return mean;
}
