#include "measure/reference.h"

#include <math.h>
#include <stdlib.h>

bool ltl_reference_finish(ltl_reference *reference, GError **error)
{
    size_t length = ltl_image_length(reference->parts[0]),
           width = (size_t)reference->parts[0]->width;
    reference->mean = ltl_allocate(length, sizeof(double), error);
    if (!reference->mean)
        return false;
    for (size_t i = 0; i < length; i++) {
        for (int part = 0; part < reference->count; part++)
            reference->mean[i] += (double)reference->parts[part]->values[i] / reference->count;
        if (!isfinite(reference->mean[i]))
            return ltl_fail(error, "the reference is not finite at pixel %zu,%zu", i / 3 % width,
                            i / 3 / width);
    }
    return true;
}

void ltl_reference_clear(ltl_reference *reference)
{
    for (int part = 0; part < LTL_REFERENCE_PARTS; part++)
        ltl_image_free(reference->parts[part]);
    free(reference->mean);
    *reference = (ltl_reference){0};
}

bool ltl_gauge_init(ltl_gauge *gauge, const ltl_reference *reference, const ltl_metric *metric,
                    GError **error)
{
    size_t length = ltl_image_length(reference->parts[0]);
    int parts = ltl_reference_parts(reference);
    *gauge = (ltl_gauge){reference, .weights = ltl_allocate(length, sizeof(double), error)};
    gauge->drifts = gauge->weights ? ltl_allocate(length, sizeof(ltl_drift), error) : NULL;
    if (!gauge->drifts)
        return false;
    double movement = 0;
    for (size_t i = 0; i < length; i++) {
        double mean = reference->mean[i], weight = metric->weight(mean), variance = 0;
        gauge->weights[i] = weight / (double)length;
        for (int part = 0; part < parts; part++) {
            double distance = (double)reference->parts[part]->values[i] - mean;
            variance += distance * distance / (parts * (parts - 1));
        }
        gauge->noise += gauge->weights[i] * variance;
        double step = sqrt(variance), above = metric->weight(mean + step),
               below = metric->weight(mean - step);
        gauge->drifts[i] = (ltl_drift){(float)(((above + below) / 2 - weight) / (double)length),
                                       (float)(step * (above - below) / 2 / (double)length)};
        double change = weight / above - 1;
        movement += change * change;
    }
    gauge->weight_noise = sqrt(movement / (double)length);
    return true;
}

void ltl_gauge_clear(ltl_gauge *gauge)
{
    free(gauge->weights);
    free(gauge->drifts);
    *gauge = (ltl_gauge){0};
}
