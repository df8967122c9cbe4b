/* Tests of hypotheses. */
#ifndef LTL_MEASURE_HYPOTHESIS_H
#define LTL_MEASURE_HYPOTHESIS_H

#include <stdbool.h>

/* Independent values, by Welford's update. Start it at zero. */
typedef struct {
    double count, mean, spread; /* the last is the sum of squared deviations */
} ltl_tally;

void ltl_tally_add(ltl_tally *tally, double value);

/* The standard error of the mean. */
double ltl_tally_error(ltl_tally tally);

typedef struct {
    double difference, error; /* of the means: the second's minus the first's */
    double freedom, p_value;  /* two-sided */
} ltl_t_test;

/* Welch's test of equal means, for unequal variances. `least_error` is added to the standard error
 * in quadrature, to allow for rounding. A tally without spread stands for an exact value. */
ltl_t_test ltl_welch_test(ltl_tally first, ltl_tally second, double least_error);

/* The true difference that such a test finds, at this level, with this probability. */
double ltl_detectable(ltl_t_test test, double level, double power);

/* The p-value of Pearson's test. Cells that expect little are pooled. `doubt`, if not NULL, is the
 * variance of each expected count. */
double ltl_chi_square_test(const double *observed, const double *expected, const double *doubt,
                           int cells);

#endif
