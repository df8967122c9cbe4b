/* The power spectrum of an image's error, averaged over rings of equal frequency.
 *
 * The power at a frequency is |DFT of the error|^2 / pixels, averaged over the channels. Its mean
 * over all frequencies is the mean squared error, so white noise is flat at that height. There is
 * no window: the image counts as periodic.
 */
#ifndef LTL_MEASURE_SPECTRUM_H
#define LTL_MEASURE_SPECTRUM_H

#include "measure/metric.h"

enum { LTL_MOST_RINGS = 85 }; /* at most 128 to a cycle per pixel, and one for the corners */

typedef struct {
    double frequency; /* the mean of its members, in cycles per pixel */
    double power;     /* their mean */
    int members;      /* frequencies of the transform */
} ltl_ring;

/* The first ring is frequency 0 alone. No ring is empty. */
typedef struct {
    int count;
    ltl_ring rings[LTL_MOST_RINGS];
} ltl_spectrum;

/* The error is (x - r) sqrt(weight(r)), so `metric` must be a weighted squared error. */
bool ltl_error_spectrum(const ltl_metric *metric, const ltl_image *image,
                        const ltl_image *reference, ltl_spectrum *spectrum, GError **error);

#endif
