#include "measure/metric.h"

#include <stdlib.h>

static double mean_of_terms(const ltl_metric *metric, const ltl_image *image,
                            const ltl_image *reference, float *map)
{
    size_t length = ltl_image_length(image);
    double sum = 0;
    for (size_t pixel = 0; pixel < length / 3; pixel++) {
        double own = 0;
        for (size_t i = 3 * pixel; i < 3 * pixel + 3; i++)
            own += ltl_metric_term(metric, image->values[i], reference->values[i]);
        if (map)
            map[pixel] = (float)(own / 3);
        sum += own;
    }
    return sum / (double)length;
}

bool ltl_metric_measure(const ltl_instance *metric, const ltl_image *image,
                        const ltl_image *reference, float *map, double *value, GError **error)
{
    const ltl_metric *module = (const ltl_metric *)metric->module;
    *value = NAN;
    if (image->width != reference->width || image->height != reference->height)
        return ltl_fail(error, "the image is %dx%d, but the reference is %dx%d", image->width,
                        image->height, reference->width, reference->height);
    if (!module->measure) {
        double mean = mean_of_terms(module, image, reference, map);
        *value = module->score ? module->score(mean) : mean;
        return true;
    }

    /* Clipping or trimming would hide a faulty pixel, where a mean of terms shows it. */
    if (!ltl_image_check_finite(reference, error))
        return ltl_fail_at(error, "the reference's ");
    if (!ltl_image_check_finite(image, error))
        return false;
    float *errors = map ? map : ltl_allocate(ltl_image_length(image) / 3, sizeof(float), error);
    bool measured = errors && module->measure(metric->self, image, reference, errors, value, error);
    if (!map)
        free(errors);
    return measured;
}
