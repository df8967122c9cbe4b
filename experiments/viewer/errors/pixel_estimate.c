#include "viewer/errors/pixel_estimate.h"

#include <gsl/gsl_cdf.h>

run_set *pixel_runs_new(loaded_scene *loaded, const char *method, int x, int y, int other_runs)
{
    return run_set_new(
        (run_set_options){loaded, method, LTL_FOR_RUN, 1 + other_runs, {x, y, 1, 1}});
}

static double margin_of(double variance, int runs)
{
    return gsl_cdf_tdist_Pinv(0.975, runs - 1) * sqrt(variance);
}

pixel_estimate pixel_estimate_of_run(const run_set *runs)
{
    pixel_estimate found = {.spp = runs->spp};
    for (size_t c = 0; found.spp && c < 3; c++) {
        found.value[c] = runs->images[0]->values[c];
        found.margin[c] = margin_of(run_set_moments(runs, 1, c).variance, runs->options.count - 1);
    }
    return found;
}

pixel_estimate pixel_estimate_of_reference(const run_set *parts, int x, int y)
{
    int count = parts->options.count;
    pixel_estimate found = {.spp = (int)MIN((int64_t)parts->spp * count, G_MAXINT)};
    for (size_t c = 0; found.spp && c < 3; c++) {
        size_t pixel = (size_t)y * (size_t)parts->images[0]->width + (size_t)x;
        moments all = run_set_moments(parts, 0, 3 * pixel + c);
        found.value[c] = all.mean;
        found.margin[c] = margin_of(all.variance / count, count);
    }
    return found;
}
