/* Symmetric mean absolute percentage error, as a fraction. No pixel counts for more than 1. */
#include "measure/metric.h"

#include <math.h>

static double term(double value, double reference)
{
    return fabs(value - reference) / (fabs(value) + fabs(reference) + 0.01);
}

const ltl_metric ltl_metric_smape = {
    .module = {.name = "smape",
               .summary = "Mean absolute error, relative to both images",
               .formula = "mean of |x - r| / (|x| + |r| + 0.01)",
               .bias = LTL_UNBIASED},
    LTL_METRIC_TERMS(term, NULL),
};
