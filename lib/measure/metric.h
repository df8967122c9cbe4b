/* The metric family: means of squared error over pixels and channels, in linear radiance, each
 * term with a weight that depends on the reference alone. Such a mean splits exactly into
 * variance and squared bias, and the reference's own noise can be taken out of it. */
#ifndef LTL_MEASURE_METRIC_H
#define LTL_MEASURE_METRIC_H

#include "core/module.h"

typedef struct {
    ltl_module module;
    double (*weight)(double reference);
} ltl_metric;

#define LTL_METRIC_FUNCTIONS(weight_) .module.family = LTL_METRIC, .weight = (weight_)

#endif
