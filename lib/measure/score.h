/* Independent runs under any metric, measured against the reference's mean as it is. */
#ifndef LTL_MEASURE_SCORE_H
#define LTL_MEASURE_SCORE_H

#include "measure/split.h"

typedef struct {
    const ltl_instance *metric;
    const ltl_image *reference;
    int runs;
    ltl_run_source *fetch;
    const void *source;
    ltl_image *const *halves; /* the means of two halves of the reference's parts, or NULL */
} ltl_scoring;

/* Sets what a split has that needs no squared error: each run's value, their mean with an interval
 * that also reaches over the reference's noise, and the shares. The rest is NaN. The caller clears
 * the split.
 *
 * A run that the metric refuses has the value NaN, and the first reason goes to `refusal`. That is
 * not a failure. `first_map` may be NULL; it gets the first run's map, or NaN. */
bool ltl_score_runs(ltl_split *split, ltl_scoring task, float *first_map, GError **refusal,
                    GError **error);

/* Sets the interval and the worst run's share again, from each run's value. */
void ltl_score_conclude(ltl_split *split, const ltl_metric *metric, int runs);

#endif
