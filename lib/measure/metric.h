/* The metric family: means over pixels and channels, in linear radiance.
 *
 * Some are squared errors, each with a weight that depends on the reference alone. Such a mean
 * splits exactly into variance and squared bias, and the reference's own noise can be taken out of
 * it. The others can only be measured.
 */
#ifndef LTL_MEASURE_METRIC_H
#define LTL_MEASURE_METRIC_H

#include "core/module.h"

typedef struct {
    ltl_module module;
    double (*weight)(double reference); /* of a squared error; or else NULL, and these two: */
    double (*term)(double value, double reference);
    double (*score)(double mean); /* optional: what is reported for that mean of the terms */
} ltl_metric;

#define LTL_METRIC_FUNCTIONS(weight_) .module.family = LTL_METRIC, .weight = (weight_)
#define LTL_METRIC_TERMS(term_, score_)                                                            \
    .module.family = LTL_METRIC, .term = (term_), .score = (score_)

static inline double ltl_metric_term(const ltl_metric *metric, double value, double reference)
{
    return metric->weight ? metric->weight(reference) * (value - reference) * (value - reference)
                          : metric->term(value, reference);
}

#endif
