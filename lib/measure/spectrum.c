#include "measure/spectrum.h"

#include <stdlib.h>

#include "measure/fourier.h"

enum { MOST_RINGS_PER_CYCLE = 128 };

/* The corners hold few frequencies, so those from here to sqrt(1/2) share one ring. */
#define LAST_RING 0.66

/* In cycles per pixel. The upper half of a transform holds the negative frequencies. */
static double frequency_of(int index, int length)
{
    return (double)MIN(index, length - index) / length;
}

/* Adds to each ring's sums. */
static void add_to_rings(const double complex *transform, int width, int height, ltl_ring *rings)
{
    int rings_per_cycle = MIN(MAX(width, height), MOST_RINGS_PER_CYCLE);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            double frequency = hypot(frequency_of(x, width), frequency_of(y, height));
            double complex wave = transform[(ptrdiff_t)y * width + x];
            long nearest = lround(fmin(frequency, LAST_RING) * rings_per_cycle);
            ltl_ring *ring = &rings[x || y ? MAX(nearest, 1) : 0];
            ring->frequency += frequency;
            ring->power += creal(wave * conj(wave)) / ((double)width * height);
            ring->members++;
        }
}

bool ltl_error_spectrum(const ltl_metric *metric, const ltl_image *image,
                        const ltl_image *reference, ltl_spectrum *spectrum, GError **error)
{
    if (image->width != reference->width || image->height != reference->height)
        return ltl_fail(error, "an image and its reference differ in size");
    size_t width = (size_t)image->width, height = (size_t)image->height;
    double complex *plane = ltl_allocate(width * height, sizeof *plane, error);
    ltl_ring sums[LTL_MOST_RINGS] = {{0}};
    bool done = plane != NULL;
    for (size_t channel = 0; done && channel < 3; channel++) {
        for (size_t i = 0; i < width * height; i++) {
            double x = image->values[3 * i + channel], r = reference->values[3 * i + channel];
            plane[i] = (x - r) * sqrt(metric->weight(r));
        }
        done = ltl_fourier_transform(plane, width, 1, height, width, error) &&
               ltl_fourier_transform(plane, height, width, width, 1, error);
        add_to_rings(plane, image->width, image->height, sums);
    }
    free(plane);
    spectrum->count = 0;
    for (const ltl_ring *sum = sums; sum < sums + LTL_MOST_RINGS; sum++)
        if (sum->members)
            spectrum->rings[spectrum->count++] = (ltl_ring){
                sum->frequency / sum->members, sum->power / sum->members, sum->members / 3};
    return done;
}
