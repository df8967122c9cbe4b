#include "viewer/probe.h"

#include <gsl/gsl_cdf.h>

ensemble *probe_new(loaded_scene *place, const char *method, int x, int y, int other_runs)
{
    return ensemble_new((ensemble_plan){place, method, LTL_FOR_RUN, 1 + other_runs, {x, y, 1, 1}});
}

static double margin_of(double variance, int runs)
{
    return gsl_cdf_tdist_Pinv(0.975, runs - 1) * sqrt(variance);
}

reading probe_reading(const ensemble *probe)
{
    reading found = {.spp = probe->spp};
    for (size_t c = 0; found.spp && c < 3; c++) {
        found.value[c] = probe->images[0]->values[c];
        found.margin[c] = margin_of(ensemble_moments(probe, 1, c).variance, probe->plan.count - 1);
    }
    return found;
}

reading reference_reading(const ensemble *parts, int x, int y)
{
    int count = parts->plan.count;
    reading found = {.spp = (int)MIN((int64_t)parts->spp * count, G_MAXINT)};
    for (size_t c = 0; found.spp && c < 3; c++) {
        size_t pixel = (size_t)y * (size_t)parts->images[0]->width + (size_t)x;
        moments all = ensemble_moments(parts, 0, 3 * pixel + c);
        found.value[c] = all.mean;
        found.margin[c] = margin_of(all.variance / count, count);
    }
    return found;
}
