/* What can be said of one run, such as a picture that is still converging. */
#ifndef LTL_MEASURE_SINGLE_RUN_H
#define LTL_MEASURE_SINGLE_RUN_H

#include "measure/estimate.h"

/* The error of this very image, without the reference's noise. Its confidence interval is the
 * jackknife's over the reference's parts alone, and says nothing of how another run would differ.
 * The gauge is for that metric. The caller clears the estimate. */
bool ltl_single_run_error(ltl_estimate *estimate, const ltl_image *image, const ltl_gauge *gauge,
                          const ltl_metric *metric, GError **error);

/* One run's value, plus and minus Student's t times the standard deviation of `count` other runs.
 * The spread of a run's own samples would be wrong for Sobol points or photons. */
ltl_estimate ltl_single_run_value(double value, const double *other_runs, int count);

/* Each sets a float for every pixel, and returns their mean. The weights are the reference's; ones
 * from the runs themselves would hide the very pixels that are too bright. The error has the
 * reference's noise in it. The variance is that of one run, from the spread of all. */
double ltl_error_map(const ltl_image *image, const ltl_gauge *gauge, float *map);
double ltl_variance_map(ltl_image *const *runs, int count, const ltl_gauge *gauge, float *map);

#endif
