#include "measure/jackknife.h"

#include <glib.h>
#include <gsl/gsl_cdf.h>
#include <gsl/gsl_statistics_double.h>
#include <math.h>

static double variance_from(const double *left_out, int count)
{
    if (count == 0)
        return 0;
    return gsl_stats_tss(left_out, 1, (size_t)count) * (count - 1) / count;
}

ltl_interval ltl_jackknife(ltl_design design, const double *replicates)
{
    double value = replicates[0];
    double by_runs = variance_from(replicates + 1, design.runs);
    double by_parts = variance_from(replicates + 1 + design.runs, design.parts);
    double variance = by_runs + by_parts;
    if (design.runs < 2 || !isfinite(variance))
        return (ltl_interval){value, NAN, NAN};
    if (variance == 0)
        return (ltl_interval){value, value, value};

    /* Welch and Satterthwaite's degrees of freedom for a sum of two variances. */
    double share = by_runs / variance;
    double freedom = 1 / (share * share / (design.runs - 1) +
                          (1 - share) * (1 - share) / MAX(design.parts - 1, 1));
    double half_width = gsl_cdf_tdist_Pinv(0.975, freedom) * sqrt(variance);
    return (ltl_interval){value, value - half_width, value + half_width};
}

ltl_interval ltl_jackknife_log(ltl_design design, const double *replicates, double shift)
{
    int count = ltl_replicate_count(design);
    g_autofree double *logs = g_new0(double, (gsize)count);
    for (int k = 0; k < count; k++) {
        if (!(replicates[k] + shift > 0))
            return ltl_jackknife(design, replicates);
        logs[k] = log(replicates[k] + shift);
    }
    ltl_interval interval = ltl_jackknife(design, logs);
    double value = replicates[0], size = value + shift;
    return (ltl_interval){value, value + size * expm1(interval.low - interval.value),
                          value + size * expm1(interval.high - interval.value)};
}

void ltl_replicates_of_mean(ltl_design design, const double *by_run, const double *without_part,
                            double *replicates)
{
    double mean = gsl_stats_mean(by_run, 1, (size_t)design.runs);
    replicates[0] = mean;
    for (int run = 0; run < design.runs; run++)
        replicates[1 + run] = mean + (mean - by_run[run]) / MAX(design.runs - 1, 1);
    for (int part = 0; part < design.parts; part++)
        replicates[1 + design.runs + part] = without_part ? without_part[part] : mean;
}
