/* Relative mean squared error without the worst pixels.
 *
 * A handful of fireflies can carry most of relmse and make it jump from run to run. Leaving them
 * out steadies the number, and flatters the method that makes them: read it beside relmse.
 */
#include "measure/metric.h"

#include <gsl/gsl_statistics_double.h>
#include <stdlib.h>

struct trimmed {
    float share;
};

static double error_at(const ltl_image *image, const ltl_image *reference, size_t pixel)
{
    double sum = 0;
    for (size_t i = 3 * pixel; i < 3 * pixel + 3; i++) {
        double x = image->values[i], r = reference->values[i];
        sum += (x - r) * (x - r) / (r * r + 0.01);
    }
    return sum / 3;
}

static bool measure(const void *values, const ltl_image *image, const ltl_image *reference,
                    float *map, double *value, GError **error)
{
    const struct trimmed *self = values;
    size_t count = ltl_image_length(image) / 3;
    double *errors = ltl_allocate(count, sizeof(double), error);
    if (!errors)
        return false;
    for (size_t i = 0; i < count; i++)
        errors[i] = error_at(image, reference, i);

    /* As a float, 0.01 is a little less than that, yet it must drop one pixel of a hundred. */
    size_t kept = count - (size_t)((double)count * (double)self->share * (1 + 1e-7));
    double limit = gsl_stats_select(errors, 1, count, kept - 1); /* linear, unlike a sort */
    free(errors);

    double sum = 0;
    size_t below = 0;
    for (size_t i = 0; i < count; i++) {
        double own = error_at(image, reference, i);
        map[i] = (float)fmin(own, limit); /* a dropped pixel shows as the worst one kept */
        sum += own < limit ? own : 0;
        below += own < limit;
    }
    *value = (sum + (double)(kept - below) * limit) / (double)kept; /* ties fill the rest */
    return true;
}

static const ltl_parameter parameters[] = {
    {"share", LTL_FLOAT, offsetof(struct trimmed, share), "0.001", 0, 0.5,
     .meaning = "The share of the pixels that is left out, rounded down to whole pixels"},
    {0},
};

const ltl_metric ltl_metric_trimmed_relmse = {
    .module = {.name = "trimmed-relmse",
               .summary = "Relative mean squared error without the worst pixels",
               .formula = "mean of (x - r)^2 / (r^2 + 0.01) in linear radiance, without the "
                          "floor(share x pixels) pixels whose mean over channels is largest",
               .bias = LTL_UNBIASED,
               .parameters = parameters,
               .size = sizeof(struct trimmed)},
    LTL_METRIC_IMAGES(measure),
};
