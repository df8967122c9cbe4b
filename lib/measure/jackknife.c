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

double ltl_jackknife_error(ltl_design design, const double *replicates)
{
    return sqrt(variance_from(replicates + 1, design.runs) +
                variance_from(replicates + 1 + design.runs, design.parts));
}

ltl_interval ltl_jackknife_at(ltl_design design, const double *replicates, double miss)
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
    double half_width = gsl_cdf_tdist_Qinv(miss / 2, freedom) * sqrt(variance);
    return (ltl_interval){value, value - half_width, value + half_width};
}

/* The Box-Cox family, extended to negative numbers by symmetry. */
static double transformed(double x, double power)
{
    return power == 0 ? log(x) : copysign(pow(fabs(x), power), x);
}

static double restored(double y, double power)
{
    return power == 0 ? exp(y) : pow(y < 0 ? 0 : y, 1 / power);
}

ltl_interval ltl_jackknife_skewed_at(ltl_design design, const double *replicates, double shift,
                                     double power, double miss)
{
    int count = ltl_replicate_count(design);
    g_autofree double *even = g_new0(double, (gsize)count);
    for (int k = 0; k < count; k++)
        even[k] = transformed(replicates[k] + shift, power);
    ltl_interval found = ltl_jackknife_at(design, even, miss);
    double value = replicates[0], centre = restored(found.value, power);
    return (ltl_interval){value, value + (restored(found.low, power) - centre),
                          value + (restored(found.high, power) - centre)};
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
