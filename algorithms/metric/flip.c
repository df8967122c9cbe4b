/* FLIP: how different two images look to someone who flips between them, from 0 to 1.
 *
 * LDR-FLIP, in viewer.c, compares what a display shows. HDR-FLIP shows both images at a series of
 * exposures, from one that suits the reference's brightest pixel to one that suits its median, and
 * keeps each pixel's largest error.
 */
#include "measure/metric.h"

#include <float.h>
#include <gsl/gsl_statistics_float.h>
#include <string.h>

#include "metric/flip/ldr.h"

enum { HDR, LDR };

struct flip {
    int range;
    float pixels_per_degree;
};

/* Narkowicz's fit to the ACES tone curve, with its own exposure undone. */
static double tone_mapped(double radiance)
{
    double x = 0.6 * radiance;
    return x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14);
}

/* The radiance that the curve takes to 0.85: the positive root of a quadratic. */
static double well_exposed(void)
{
    double a = 2.51 - 0.85 * 2.43, b = 0.03 - 0.85 * 0.59, c = -0.85 * 0.14;
    return (sqrt(b * b - 4 * a * c) - b) / (2 * a) / 0.6;
}

typedef struct {
    double first, last; /* in stops */
    int count;
} exposures;

/* `luminances` is working space, of one float a pixel. */
static bool choose_exposures(const ltl_image *reference, float *luminances, exposures *chosen,
                             GError **error)
{
    size_t count = ltl_image_length(reference) / 3, black = 0;
    for (size_t i = 0; i < count; i++) {
        const float *pixel = &reference->values[3 * i];
        luminances[i] =
            ltl_min(0.2126f * pixel[0] + 0.7152f * pixel[1] + 0.0722f * pixel[2], FLT_MAX);
        black += luminances[i] <= 0;
    }
    if (black == count)
        return ltl_fail(error, "the reference is black, so it gives no exposures; flip:range=ldr "
                               "needs none");

    /* No exposure suits a black median. The median of the other pixels then stands in. */
    size_t middle = black > count / 2 ? black + (count - black) / 2 : count / 2;
    chosen->first = log2(well_exposed() / (double)gsl_stats_float_max(luminances, 1, count));
    chosen->last =
        log2(well_exposed() / (double)gsl_stats_float_select(luminances, 1, count, middle));
    chosen->count = MAX((int)ceil(chosen->last - chosen->first - 1e-9), 2);
    return true;
}

static void display(const struct flip *self, const ltl_image *image, double stops, ltl_image *shown)
{
    double gain = exp2(stops);
    for (size_t i = 0; i < ltl_image_length(image); i++) {
        float value = image->values[i];
        shown->values[i] =
            ltl_clamp(self->range == HDR ? (float)tone_mapped(gain * (double)value) : value, 0, 1);
    }
}

static bool measure(const void *values, const ltl_image *image, const ltl_image *reference,
                    float *map, double *value, GError **error)
{
    const struct flip *self = values;
    exposures series = {0, 0, 1};
    if (self->range == HDR && !choose_exposures(reference, map, &series, error))
        return false;
    size_t count = ltl_image_length(image) / 3;
    g_auto(ltl_ldr_flip) viewer = {0};
    g_autoptr(ltl_image) ours = ltl_image_copy(image, error);
    g_autoptr(ltl_image) theirs = ours ? ltl_image_copy(reference, error) : NULL;
    if (!theirs || !ltl_ldr_flip_init(&viewer, self->pixels_per_degree, count, error))
        return false;

    memset(map, 0, count * sizeof *map);
    for (int i = 0; i < series.count; i++) {
        double stops = series.first + (series.last - series.first) * i / MAX(series.count - 1, 1);
        display(self, image, stops, ours);
        display(self, reference, stops, theirs);
        ltl_ldr_flip_compare(&viewer, ours, theirs, map);
    }
    *value = gsl_stats_float_mean(map, 1, count);
    return true;
}

static const ltl_parameter parameters[] = {
    {"range", LTL_CHOICE, offsetof(struct flip, range), "hdr",
     .choices = (const char *const[]){"hdr", "ldr", NULL},
     .meaning = "HDR-FLIP, or LDR-FLIP on radiance clipped to [0, 1]"},
    {"ppd", LTL_FLOAT, offsetof(struct flip, pixels_per_degree), "67.0206", 5,
     LTL_MOST_PIXELS_PER_DEGREE,
     .meaning =
         "Pixels per degree of view; the default is 3840 pixels over 0.7 m, seen from 0.7 m"},
    {0},
};

const ltl_metric ltl_metric_flip = {
    .module = {.name = "flip",
               .summary = "The difference seen when flipping between the images, from 0 to 1",
               .formula = "mean of FLIP over pixels, at ppd pixels per degree; range=ldr clips "
                          "radiance to [0, 1], and range=hdr takes each pixel's largest error over "
                          "ACES-tone-mapped exposures, from the reference's brightest luminance to "
                          "its median (that of the lit pixels, if most are black)",
               .citation = "Andersson et al. 2020, FLIP: a difference evaluator for alternating "
                           "images; Andersson et al. 2021, Visualizing errors in rendered high "
                           "dynamic range images",
               .bias = LTL_UNBIASED,
               .parameters = parameters,
               .size = sizeof(struct flip)},
    LTL_METRIC_IMAGES(measure),
};
