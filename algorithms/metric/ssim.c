/* Structural similarity: 1 for equal images, and lower as they differ.
 *
 * In a window round each pixel, the image x and the reference r have means m, variances v and a
 * covariance c, and
 *
 *     SSIM = (2 m_x m_r + C1) / (m_x^2 + m_r^2 + C1)  *  (2 c + C2) / (v_x + v_r + C2).
 *
 * With the sum s = x + r and the difference d = x - r, each factor is (S - D) / (S + D): first for
 * S = m_s^2 + 2 C1 and D = m_d^2, then for S = v_s + 2 C2 and D = v_d. That form is used here,
 * since it keeps a small difference from drowning in the rounding of large numbers.
 *
 * SSIM is defined on what a display shows, so radiance is clipped to [0, 1] and encoded first.
 */
#include "measure/metric.h"

#include <stdlib.h>
#include <string.h>

#include "metric/filter.h"

enum { GAUSSIAN, BOX };
enum { SRGB, LINEAR };

struct ssim {
    int window, encoding;
};

#define C1 (0.01 * 0.01)
#define C2 (0.03 * 0.03)

/* The planes of one channel, before and after the window. */
enum { SUM, DIFFERENCE, SUM_SQUARED, DIFFERENCE_SQUARED, MOMENTS };

static ltl_taps window_of(const struct ssim *self)
{
    return self->window == GAUSSIAN ? ltl_gaussian_taps(1.5, 5) : ltl_gaussian_taps(INFINITY, 3);
}

static float displayed(const struct ssim *self, float radiance)
{
    float clipped = ltl_clamp(radiance, 0, 1);
    return self->encoding == SRGB ? ltl_to_srgb(clipped) : clipped;
}

/* Adds a third of one channel's 1 - SSIM to the map. `planes` has room for 2 MOMENTS of them. */
static void add_channel(const struct ssim *self, const ltl_image *image, const ltl_image *reference,
                        size_t channel, float *planes, float *map)
{
    size_t count = ltl_image_length(image) / 3;
    for (size_t i = 0; i < count; i++) {
        float x = displayed(self, image->values[3 * i + channel]);
        float r = displayed(self, reference->values[3 * i + channel]);
        planes[SUM * count + i] = x + r;
        planes[DIFFERENCE * count + i] = x - r;
        planes[SUM_SQUARED * count + i] = (x + r) * (x + r);
        planes[DIFFERENCE_SQUARED * count + i] = (x - r) * (x - r);
    }
    ltl_taps window = window_of(self);
    float *means = planes + MOMENTS * count;
    for (size_t moment = 0; moment < MOMENTS; moment++)
        ltl_filter_plane(planes + moment * count, image->width, image->height, &window, &window,
                         means + moment * count);

    /* The box's variances divide by n - 1, as scikit-image's do by default. */
    double correction = self->window == BOX ? 49.0 / 48 : 1;
    for (size_t i = 0; i < count; i++) {
        double m_s = means[SUM * count + i], m_d = means[DIFFERENCE * count + i];
        double v_s = correction * fmax((double)means[SUM_SQUARED * count + i] - m_s * m_s, 0);
        double v_d =
            correction * fmax((double)means[DIFFERENCE_SQUARED * count + i] - m_d * m_d, 0);
        double luminance = (m_s * m_s + 2 * C1 - m_d * m_d) / (m_s * m_s + 2 * C1 + m_d * m_d);
        double structure = (v_s + 2 * C2 - v_d) / (v_s + 2 * C2 + v_d);
        map[i] += (float)((1 - luminance * structure) / 3);
    }
}

static bool measure(const void *self, const ltl_image *image, const ltl_image *reference,
                    float *map, double *value, GError **error)
{
    int radius = window_of(self).radius, width = image->width, height = image->height;
    if (MIN(width, height) <= 2 * radius)
        return ltl_fail(error, "its window of %dx%d pixels does not fit in an image of %dx%d",
                        2 * radius + 1, 2 * radius + 1, width, height);
    size_t count = ltl_image_length(image) / 3;
    float *planes = ltl_allocate(count, sizeof(float) * 2 * MOMENTS, error);
    if (!planes)
        return false;
    memset(map, 0, count * sizeof *map);
    for (size_t channel = 0; channel < 3; channel++)
        add_channel(self, image, reference, channel, planes, map);
    free(planes);

    /* Only windows that lie wholly inside the image count. */
    double sum = 0;
    for (int y = radius; y < height - radius; y++)
        for (int x = radius; x < width - radius; x++)
            sum += (double)map[(ptrdiff_t)y * width + x];
    *value = 1 - sum / ((double)(width - 2 * radius) * (height - 2 * radius));
    return true;
}

static const ltl_parameter parameters[] = {
    {"window", LTL_CHOICE, offsetof(struct ssim, window), "gaussian",
     .choices = (const char *const[]){"gaussian", "box", NULL},
     .meaning = "The paper's 11x11 Gaussian, or the 7x7 box that is scikit-image's default"},
    {"encoding", LTL_CHOICE, offsetof(struct ssim, encoding), "srgb",
     .choices = (const char *const[]){"srgb", "linear", NULL},
     .meaning = "What is compared, after radiance is clipped to [0, 1]"},
    {0},
};

const ltl_metric ltl_metric_ssim = {
    .module = {.name = "ssim",
               .summary = "Structural similarity of the displayed images; higher is better",
               .formula = "mean of SSIM over R, G, B and the windows inside the image, with K1 = "
                          "0.01, K2 = 0.03 and data range 1, on radiance clipped to [0, 1] and "
                          "then encoded; window=gaussian is 11x11 with sigma 1.5, and window=box "
                          "is 7x7 with sample variances",
               .citation = "Wang, Bovik, Sheikh and Simoncelli 2004, Image quality assessment: "
                           "from error visibility to structural similarity",
               .bias = LTL_UNBIASED,
               .parameters = parameters,
               .size = sizeof(struct ssim)},
    .higher_is_better = true,
    .ceiling = 1,
    .map_name = "1 - ssim",
    LTL_METRIC_IMAGES(measure),
};
