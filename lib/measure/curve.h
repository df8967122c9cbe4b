/* What a convergence curve says as a whole: its slope, and its speed against another. */
#ifndef LTL_MEASURE_CURVE_H
#define LTL_MEASURE_CURVE_H

#include "measure/estimate.h"

/* One budget. A curve's budgets rise, and all come from the same runs. */
typedef struct {
    int spp;
    const ltl_estimate *seconds, *error;
} ltl_checkpoint;

typedef struct {
    const ltl_checkpoint *points;
    int count;
    double floor; /* an error that it is known never to come below, as a fixed bias is; or 0 */
} ltl_curve;

/* The upper half of the budgets begins here. */
static inline int ltl_curve_upper_half(int count)
{
    return MAX(MIN(count / 2, count - 2), 0);
}

/* Of log error against log samples, over the upper half of the budgets. */
ltl_estimate ltl_curve_slope(ltl_curve curve);

typedef enum { LTL_MEASURED, LTL_AT_LEAST, LTL_AT_MOST } ltl_bound;

typedef struct {
    ltl_estimate ratio;
    ltl_bound bound;
    double extension; /* how many times its last budget the slower curve had to go on; or 1 */
} ltl_speedup;

/* The baseline's time over the curve's, at the lowest error that either reaches. The other one is
 * extended along its fitted slope. If it has stopped falling, all its time does not take it below
 * its last error, and the ratio there is a bound. */
ltl_speedup ltl_curve_speedup(ltl_curve baseline, ltl_curve curve);

/* The error that stands for a score of which higher is better: its gap to the ceiling. With none,
 * given as 0, the score is taken to be in decibels. */
ltl_estimate ltl_score_as_error(const ltl_estimate *score, double ceiling);

#endif
