/* Mean squared error. The brightest pixels dominate it: often the edge of a lamp, and little else.
 */
#include "measure/metric.h"

static double weight(double reference)
{
    return 1;
}

const ltl_metric ltl_metric_mse = {
    .module = {.name = "mse",
               .summary = "Mean squared error",
               .formula = "mean of (x - r)^2",
               .bias = LTL_UNBIASED},
    LTL_METRIC_FUNCTIONS(weight),
};
