/* How the error changes from one frame to the next.
 *
 * With e = x - r, flicker is the mean of (e_t - e_(t-1))^2. That is the squared error of the change
 * x_t - x_(t-1) against the reference's own change, so it is split as any error is. The parts of
 * the references stay independent of each other from frame to frame, and their noise comes out.
 */
#ifndef LTL_MEASURE_FLICKER_H
#define LTL_MEASURE_FLICKER_H

#include "measure/split.h"

/* The first two follow surfaces; the others compare each pixel with itself. */
typedef enum { LTL_FLICKER, LTL_RELFLICKER, LTL_TEMPORAL_MSE, LTL_TRMAE, LTL_CHANGES } ltl_change;

/* The references of two frames, ready to measure against. */
typedef struct {
    const int *earlier; /* by pixel: where its surface was in the frame before, or -1 */
    double followed;    /* the share of pixels that have such a place */
    ltl_reference along_surfaces, on_screen;
    ltl_gauge gauges[LTL_TRMAE];
} ltl_step;

/* The caller clears it in any case. */
bool ltl_step_init(ltl_step *step, const ltl_reference *before, const ltl_reference *now,
                   const int *earlier, const ltl_metric *mse, const ltl_metric *relmse,
                   GError **error);
void ltl_step_clear(ltl_step *step);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ltl_step, ltl_step_clear)

typedef struct {
    int runs;
    ltl_run_source *fetch;
    const void *before, *now;
} ltl_run_pair;

/* Sets a split for each ltl_change, which the caller clears; those of the first two are undefined
 * if no pixel was followed. Adds each pixel's relflicker, with the reference's noise, to `map`. */
bool ltl_step_measure(const ltl_step *step, ltl_run_pair images, ltl_split *splits, double *map,
                      GError **error);

/* tPSNR in decibels, with a peak of 1, from the temporal MSE. */
ltl_interval ltl_temporal_psnr(ltl_interval mse);

/* An absolute error cannot be below zero, and neither can the ends of its interval. */
ltl_interval ltl_not_negative(ltl_interval trmae);

#endif
