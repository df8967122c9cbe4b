#include "viewer/errors/pixel_estimate.h"

#include "measure/single_run.h"

run_set *pixel_runs_new(loaded_scene *loaded, const char *method, int x, int y, int other_runs)
{
    run_set *self = run_set_new(
        (run_set_options){loaded, method, LTL_FOR_RUN, 1 + other_runs, .region = {x, y, 1, 1}});
    if (!self->failure && ltl_method_mixes_pixels(&self->method)) {
        self->options.region = (ltl_region){0};
        self->options.pixel = (size_t)y * (size_t)loaded->scene->camera.width + (size_t)x;
    }
    return self;
}

static double *by_run(const run_set *runs, size_t index)
{
    double *values = g_new(double, (gsize)runs->options.count);
    for (int run = 0; run < runs->options.count; run++)
        values[run] = runs->images[run]->values[index];
    return values;
}

static void set_channel(pixel_estimate *self, size_t channel, const ltl_estimate *estimate)
{
    self->value[channel] = estimate->interval.value;
    self->margin[channel] = estimate->interval.high - estimate->interval.value;
}

pixel_estimate pixel_estimate_of_run(const run_set *runs)
{
    pixel_estimate self = {.spp = runs->spp};
    for (size_t c = 0; self.spp && c < 3; c++) {
        g_autofree double *values = by_run(runs, 3 * runs->options.pixel + c);
        g_auto(ltl_estimate) first =
            ltl_single_run_value(values[0], values + 1, runs->options.count - 1);
        set_channel(&self, c, &first);
    }
    return self;
}

pixel_estimate pixel_estimate_of_reference(const run_set *parts, int x, int y)
{
    ltl_design design = {.runs = parts->options.count};
    pixel_estimate self = {.spp = (int)MIN((int64_t)parts->spp * design.runs, G_MAXINT)};
    for (size_t c = 0; self.spp && c < 3; c++) {
        size_t pixel = (size_t)y * (size_t)parts->images[0]->width + (size_t)x;
        g_autofree double *values = by_run(parts, 3 * pixel + c);
        g_auto(ltl_estimate) mean = ltl_estimate_mean(design, values, NULL, LTL_NOT_SKEWED);
        set_channel(&self, c, &mean);
    }
    return self;
}
