/* A metric: how far is a picture from its reference?
 *
 *     ltlab check NAME.c
 *     ltlab converge cornell path --metric NAME --plugin NAME.c
 *
 * This kind is a mean of terms. measure/metric.h has the others.
 */
#include <math.h>

#include "measure/metric.h"

/* For one channel of one pixel, in linear radiance. Either may be 0. */
static double term(double value, double reference)
{
    return fabs(value - reference);
}

static const ltl_metric descriptor = {
    .module = {.name = "NAME", .summary = "Mean absolute error", .formula = "mean of |x - r|"},
    LTL_METRIC_TERMS(term, NULL),
};

LTL_PLUGIN(descriptor);
