#include "measure/flicker.h"

#include <gsl/gsl_statistics_double.h>
#include <math.h>
#include <stdlib.h>

#define TRMAE_EPSILON 0.01

/* `change` may be `now` itself. It is 0 where a pixel has no earlier place. */
static void subtract(const float *now, const float *before, const int *earlier, size_t pixels,
                     float *change)
{
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        ptrdiff_t from = earlier ? earlier[pixel] : (ptrdiff_t)pixel;
        for (int c = 0; c < 3; c++)
            change[3 * pixel + (size_t)c] =
                from < 0 ? 0 : now[3 * pixel + (size_t)c] - before[3 * from + c];
    }
}

static bool change_of(ltl_reference *change, const ltl_reference *before, const ltl_reference *now,
                      const int *earlier, GError **error)
{
    change->count = now->count;
    for (int part = 0; part < now->count; part++) {
        ltl_image *image = change->parts[part] = ltl_image_copy(now->parts[part], error);
        if (!image)
            return false;
        subtract(image->values, before->parts[part]->values, earlier, ltl_image_length(image) / 3,
                 image->values);
    }
    return ltl_reference_finish(change, error);
}

bool ltl_step_init(ltl_step *step, const ltl_reference *before, const ltl_reference *now,
                   const int *earlier, const ltl_metric *mse, const ltl_metric *relmse,
                   GError **error)
{
    size_t pixels = ltl_image_length(now->parts[0]) / 3;
    *step = (ltl_step){.earlier = earlier};
    for (size_t pixel = 0; pixel < pixels; pixel++)
        step->followed += earlier[pixel] >= 0;
    step->followed /= (double)pixels;
    ltl_gauge *gauges = step->gauges;
    return change_of(&step->along_surfaces, before, now, earlier, error) &&
           change_of(&step->on_screen, before, now, NULL, error) &&
           ltl_gauge_init_over(&gauges[LTL_FLICKER], &step->along_surfaces, mse, now, earlier,
                               error) &&
           ltl_gauge_init_over(&gauges[LTL_RELFLICKER], &step->along_surfaces, relmse, now, earlier,
                               error) &&
           ltl_gauge_init(&gauges[LTL_TEMPORAL_MSE], &step->on_screen, mse, error);
}

void ltl_step_clear(ltl_step *step)
{
    for (int kind = 0; kind < LTL_TRMAE; kind++)
        ltl_gauge_clear(&step->gauges[kind]);
    ltl_reference_clear(&step->along_surfaces);
    ltl_reference_clear(&step->on_screen);
}

typedef struct {
    ltl_run_pair images;
    const int *earlier;
    size_t pixels;
    float *before; /* working space */
} changes;

static bool fetch_change(const void *source, int run, float *values, GError **error)
{
    const changes *self = source;
    if (!self->images.fetch(self->images.now, run, values, error) ||
        !self->images.fetch(self->images.before, run, self->before, error))
        return false;
    subtract(values, self->before, self->earlier, self->pixels, values);
    return true;
}

/* Against the mean of all parts, or of all but one (Isik et al. 2021, equation 16). */
static double trmae_of(const float *change, const ltl_reference *truth, int left_out, size_t pixels)
{
    double sum = 0, share = 1.0 / MAX(truth->count - 1, 1);
    for (size_t pixel = 0; pixel < 3 * pixels; pixel += 3) {
        double wrong = 0, size = 0;
        for (size_t i = pixel; i < pixel + 3; i++) {
            double r = truth->mean[i];
            r += left_out < 0 ? 0 : share * (r - (double)truth->parts[left_out]->values[i]);
            wrong += fabs((double)change[i] - r);
            size += fabs(r);
        }
        sum += wrong / (size + TRMAE_EPSILON);
    }
    return sum / (3 * (double)pixels);
}

/* An absolute error has no exact way round the reference's noise. Quenouille's jackknife takes out
 * an effect that goes with the variance, but only half of one that goes with its root, so the
 * interval reaches as far again. It can overshoot, but no more comes out than there is. */
static bool measure_trmae(const ltl_step *step, const changes *source, float *change,
                          ltl_split *split, GError **error)
{
    int runs = source->images.runs, parts = ltl_reference_parts(&step->on_screen);
    *split = ltl_split_undefined(runs);
    for (int run = 0; run < runs; run++) {
        if (!fetch_change(source, run, change, error))
            return false;
        split->by_run[run] = trmae_of(change, &step->on_screen, -1, source->pixels);
        for (int part = 0; part < parts; part++)
            split->without_part[part] +=
                trmae_of(change, &step->on_screen, part, source->pixels) / runs;
    }
    double mean = gsl_stats_mean(split->by_run, 1, (size_t)runs);
    double excess =
        parts ? (parts - 1) * (gsl_stats_mean(split->without_part, 1, (size_t)parts) - mean) : 0;
    excess = excess > mean ? mean : excess;
    for (int run = 0; run < runs; run++)
        split->by_run[run] -= excess;
    for (int part = 0; part < parts; part++)
        split->without_part[part] -= excess;
    split->noise = fabs(excess);
    split->drift = excess;
    ltl_split_conclude(split, (ltl_design){runs, parts});
    split->error = ltl_not_negative(split->error);
    return true;
}

static bool add_to_map(const ltl_step *step, const changes *source, float *change, double *map,
                       GError **error)
{
    const ltl_gauge *gauge = &step->gauges[LTL_RELFLICKER];
    double scale = step->followed * (double)source->pixels / source->images.runs;
    for (int run = 0; run < source->images.runs; run++) {
        if (!fetch_change(source, run, change, error))
            return false;
        for (size_t i = 0; i < 3 * source->pixels; i++) {
            double wrong = (double)change[i] - gauge->reference->mean[i];
            map[i / 3] += scale * gauge->weights[i] * wrong * wrong;
        }
    }
    return true;
}

bool ltl_step_measure(const ltl_step *step, ltl_run_pair images, ltl_split *splits, double *map,
                      GError **error)
{
    size_t pixels = ltl_image_length(step->on_screen.parts[0]) / 3;
    float *space = ltl_allocate(pixels, 6 * sizeof(float), error);
    changes followed = {images, step->earlier, pixels, space},
            fixed = {images, NULL, pixels, space};
    for (int kind = 0; step->followed == 0 && kind <= LTL_RELFLICKER; kind++)
        splits[kind] = ltl_split_undefined(images.runs);
    bool measured = space &&
                    (step->followed == 0 || ltl_split_measure(splits, step->gauges, 2, images.runs,
                                                              fetch_change, &followed, error)) &&
                    ltl_split_measure(&splits[LTL_TEMPORAL_MSE], &step->gauges[LTL_TEMPORAL_MSE], 1,
                                      images.runs, fetch_change, &fixed, error) &&
                    measure_trmae(step, &fixed, space + 3 * pixels, &splits[LTL_TRMAE], error) &&
                    add_to_map(step, &followed, space + 3 * pixels, map, error);
    free(space);
    return measured;
}

ltl_interval ltl_temporal_psnr(ltl_interval mse)
{
    return (ltl_interval){-10 * log10(mse.value), -10 * log10(mse.high), -10 * log10(mse.low)};
}

ltl_interval ltl_not_negative(ltl_interval trmae)
{
    return (ltl_interval){trmae.value < 0 ? 0 : trmae.value, trmae.low < 0 ? 0 : trmae.low,
                          trmae.high < 0 ? 0 : trmae.high};
}
