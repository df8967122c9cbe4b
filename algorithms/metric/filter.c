#include "metric/filter.h"

#include <glib.h>
#include <math.h>
#include <string.h>

ltl_taps ltl_gaussian_taps(double deviation, int radius)
{
    g_assert(radius <= LTL_LARGEST_RADIUS);
    ltl_taps taps = {.radius = radius};
    double sum = 0;
    for (int offset = -radius; offset <= radius; offset++) {
        taps.weights[radius + offset] = exp(-offset * offset / (2 * deviation * deviation));
        sum += taps.weights[radius + offset];
    }
    for (int i = 0; i <= 2 * radius; i++)
        taps.weights[i] /= sum;
    return taps;
}

static void add_row(float *sum, const float *row, int width, double weight)
{
    if (fabs(weight) < 1e-12) /* it adds nothing, and subnormal products are slow */
        return;
    float factor = (float)weight;
#pragma omp simd
    for (int x = 0; x < width; x++)
        sum[x] += factor * row[x];
}

void ltl_filter_plane(const float *source, int width, int height, const ltl_taps *across,
                      const ltl_taps *down, float *target)
{
    int margin = across->radius;
    g_autofree float *padded = g_new(float, (gsize)width + 2 * (gsize)margin);
    float *row = padded + margin;
    for (int y = 0; y < height; y++) {
        memset(row, 0, (size_t)width * sizeof *row);
        for (int i = 0; i <= 2 * down->radius; i++) {
            ptrdiff_t other = CLAMP(y + i - down->radius, 0, height - 1);
            add_row(row, source + other * width, width, down->weights[i]);
        }
        for (int x = 1; x <= margin; x++) {
            row[-x] = row[0];
            row[width - 1 + x] = row[width - 1];
        }
        float *result = target + (ptrdiff_t)y * width;
        memset(result, 0, (size_t)width * sizeof *result);
        for (int i = 0; i <= 2 * margin; i++)
            add_row(result, padded + i, width, across->weights[i]);
    }
}
