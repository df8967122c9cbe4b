/* Separable filters on planes: arrays of one float a pixel, with rows from the top. */
#ifndef METRIC_FILTER_H
#define METRIC_FILTER_H

#include <stddef.h>

enum { LTL_LARGEST_RADIUS = 70 };

/* Weights for the offsets from -radius to radius, in pixels. */
typedef struct {
    int radius;
    double weights[2 * LTL_LARGEST_RADIUS + 1];
} ltl_taps;

/* A Gaussian with this standard deviation in pixels, cut off at the radius. It sums to 1. */
ltl_taps ltl_gaussian_taps(double deviation, int radius);

/* Filters down the columns and then across the rows, into another plane. Beyond the border, the
 * nearest pixel repeats. */
void ltl_filter_plane(const float *source, int width, int height, const ltl_taps *across,
                      const ltl_taps *down, float *target);

#endif
