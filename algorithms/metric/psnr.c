/* Peak signal-to-noise ratio, in decibels; higher is better. Radiance has no peak, so 1 stands for
 * it. Values are neither clipped nor gamma-encoded first, as they are in some other tools. */
#include "measure/metric.h"

#include <math.h>

static double term(double value, double reference)
{
    return (value - reference) * (value - reference);
}

static double decibels(double mean)
{
    return 10 * log10(1 / mean);
}

const ltl_metric ltl_metric_psnr = {
    .module = {.name = "psnr",
               .summary = "Peak signal-to-noise ratio in decibels; higher is better",
               .formula = "10 log10(1 / mse)",
               .bias = LTL_UNBIASED},
    .higher_is_better = true,
    .map_name = "mse",
    LTL_METRIC_TERMS(term, decibels),
};
