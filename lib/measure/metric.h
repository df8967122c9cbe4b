/* The metric family: one number for how an image differs from a reference.
 *
 * A metric has one of three forms:
 *
 * - LTL_METRIC_FUNCTIONS: a mean of squared errors, each with a weight that depends on the
 *   reference alone. It splits exactly into variance and squared bias, and the reference's own
 *   noise can be taken out of it. The other two forms can only be measured.
 * - LTL_METRIC_TERMS: a mean of any other term, over pixels and channels.
 * - LTL_METRIC_IMAGES: a function of the whole images, and of the module's parameters.
 *
 * A metric belongs to no rendering job, so its module's `prepare` is not called.
 */
#ifndef LTL_MEASURE_METRIC_H
#define LTL_MEASURE_METRIC_H

#include "core/module.h"
#include "image/image.h"

typedef struct {
    ltl_module module;
    bool higher_is_better;
    double ceiling;       /* if higher is better: the score of equal images, or 0 for no limit */
    const char *map_name; /* optional: what the map holds, if that is not the metric itself */

    double (*weight)(double reference); /* of a squared error */

    double (*term)(double value, double reference);
    double (*score)(double mean); /* optional: what is reported for that mean of the terms */

    /* As ltl_metric_measure, but the images are finite and of one size, and `map` is never NULL.
     * Several threads may call it at once. */
    bool (*measure)(const void *self, const ltl_image *image, const ltl_image *reference,
                    float *map, double *value, GError **error);
} ltl_metric;

#define LTL_METRIC_FUNCTIONS(weight_) .module.family = LTL_METRIC, .weight = (weight_)
#define LTL_METRIC_TERMS(term_, score_)                                                            \
    .module.family = LTL_METRIC, .term = (term_), .score = (score_)
#define LTL_METRIC_IMAGES(measure_) .module.family = LTL_METRIC, .measure = (measure_)

/* For the first two forms only. */
static inline double ltl_metric_term(const ltl_metric *metric, double value, double reference)
{
    return metric->weight ? metric->weight(reference) * (value - reference) * (value - reference)
                          : metric->term(value, reference);
}

/* For any form. `map` may be NULL; it gets one float a pixel, rows from the top: that pixel's
 * error, which is 0 between equal images even where higher is better. Fails, with the reason, where
 * the metric is undefined, as on an image smaller than its window. */
bool ltl_metric_measure(const ltl_instance *metric, const ltl_image *image,
                        const ltl_image *reference, float *map, double *value, GError **error);

#endif
