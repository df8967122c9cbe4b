/* The discrete Fourier transform of any length, in time n log n. */
#ifndef LTL_MEASURE_FOURIER_H
#define LTL_MEASURE_FOURIER_H

#include <complex.h>

#include "core/error.h"

/* Transforms `count` sequences in place: X_k is the sum of x_j exp(-2 pi i j k / length). Each
 * sequence starts `spacing` values after the one before, and its own values lie `stride` apart. */
bool ltl_fourier_transform(double complex *values, size_t length, size_t stride, size_t count,
                           size_t spacing, GError **error);

#endif
