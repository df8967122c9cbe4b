/* 95% intervals by the jackknife, over runs and over the reference's parts.
 *
 * A statistic comes as replicates: its value from all the data, then without each run in turn,
 * then without each part. A function of several statistics is applied replicate by replicate,
 * which carries all their correlations along.
 */
#ifndef LTL_MEASURE_JACKKNIFE_H
#define LTL_MEASURE_JACKKNIFE_H

/* Whatever is undefined is NaN. */
typedef struct {
    double value, low, high;
} ltl_interval;

typedef struct {
    int runs;
    int parts; /* 0 if the reference is one given image */
} ltl_design;

static inline int ltl_replicate_count(ltl_design design)
{
    return 1 + design.runs + design.parts;
}

#define LTL_USUAL_MISS 0.05

double ltl_jackknife_error(ltl_design design, const double *replicates); /* the standard error */

/* The value, plus and minus Student's t times its standard error. It misses the truth with the
 * probability `miss`. */
ltl_interval ltl_jackknife_at(ltl_design design, const double *replicates, double miss);

/* For a statistic that is skewed because statistic + shift cannot be negative: the same, worked
 * out on that sum raised to `power`, where 0 stands for the logarithm. */
ltl_interval ltl_jackknife_skewed_at(ltl_design design, const double *replicates, double shift,
                                     double power, double miss);

static inline ltl_interval ltl_jackknife(ltl_design design, const double *replicates)
{
    return ltl_jackknife_at(design, replicates, LTL_USUAL_MISS);
}

static inline ltl_interval ltl_jackknife_skewed(ltl_design design, const double *replicates,
                                                double shift, double power)
{
    return ltl_jackknife_skewed_at(design, replicates, shift, power, LTL_USUAL_MISS);
}

/* The replicates of a mean over runs. `without_part` is NULL if the parts have no effect on it. */
void ltl_replicates_of_mean(ltl_design design, const double *by_run, const double *without_part,
                            double *replicates);

#endif
