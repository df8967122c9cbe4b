/* Relative mean squared error, which counts dim and bright parts of a picture alike. The constant
 * keeps black pixels finite. Tools differ on the formula, so manifests state it. */
#include "measure/metric.h"

static double weight(double reference)
{
    return 1 / (reference * reference + 0.01);
}

const ltl_metric ltl_metric_relmse = {
    .module = {.name = "relmse",
               .summary = "Mean squared error, relative to the reference's brightness",
               .formula = "mean of (x - r)^2 / (r^2 + 0.01)",
               .citation = "Rousselle, Knaus and Zwicker 2011, Adaptive sampling and "
                           "reconstruction using greedy error minimization",
               .bias = LTL_UNBIASED},
    LTL_METRIC_FUNCTIONS(weight),
};
