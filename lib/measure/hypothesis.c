#include "measure/hypothesis.h"

#include <gsl/gsl_cdf.h>
#include <math.h>

void ltl_tally_add(ltl_tally *tally, double value)
{
    double step = value - tally->mean;
    tally->mean += step / ++tally->count;
    tally->spread += step * (value - tally->mean);
}

double ltl_tally_error(ltl_tally tally)
{
    return tally.spread == 0 ? 0 : sqrt(tally.spread / (tally.count - 1) / tally.count);
}

/* A term of Satterthwaite's formula for the degrees of freedom. */
static double unsteadiness(ltl_tally tally)
{
    return tally.spread == 0 ? 0 : pow(ltl_tally_error(tally), 4) / (tally.count - 1);
}

ltl_t_test ltl_welch_test(ltl_tally first, ltl_tally second, double least_error)
{
    ltl_t_test test = {
        .difference = second.mean - first.mean,
        .error = hypot(hypot(ltl_tally_error(first), ltl_tally_error(second)), least_error)};
    test.freedom = fmin(pow(test.error, 4) / (unsteadiness(first) + unsteadiness(second)), 1e6);
    double t = test.difference == 0 ? 0 : fabs(test.difference) / test.error;
    test.p_value = isfinite(t) ? 2 * gsl_cdf_tdist_Q(t, test.freedom) : 0;
    return test;
}

double ltl_detectable(ltl_t_test test, double level, double power)
{
    return test.error *
           (gsl_cdf_tdist_Qinv(level / 2, test.freedom) + gsl_cdf_tdist_Pinv(power, test.freedom));
}

double ltl_chi_square_test(const double *observed, const double *expected, const double *doubt,
                           int cells)
{
    const double least = 20;
    double statistic = 0, pooled_excess = 0, pooled_variance = 0;
    int used = 0;
    for (int i = 0; i < cells; i++) {
        double excess = observed[i] - expected[i], variance = expected[i] + (doubt ? doubt[i] : 0);
        if (expected[i] < least) {
            pooled_excess += excess;
            pooled_variance += variance;
        } else {
            statistic += excess * excess / variance;
            used++;
        }
    }
    statistic += pooled_excess * pooled_excess / fmax(pooled_variance, least);
    return isfinite(statistic) ? gsl_cdf_chisq_Q(statistic, fmax(used, 1)) : 0;
}
