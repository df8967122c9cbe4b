/* Mean absolute percentage error, as a fraction. Fireflies move it far less than a squared error.
 */
#include "measure/metric.h"

#include <math.h>

static double term(double value, double reference)
{
    return fabs(value - reference) / (fabs(reference) + 0.01);
}

const ltl_metric ltl_metric_mape = {
    .module = {.name = "mape",
               .summary = "Mean absolute error, relative to the reference",
               .formula = "mean of |x - r| / (|r| + 0.01)",
               .bias = LTL_UNBIASED},
    LTL_METRIC_TERMS(term, NULL),
};
