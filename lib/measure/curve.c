#include "measure/curve.h"

#include <math.h>

/* A curve that falls more slowly than this is not extended: ten times less error would take it over
 * 100,000 times as long. */
#define FLATTEST_SLOPE (-0.2)

ltl_estimate ltl_curve_slope(ltl_curve curve)
{
    int first = ltl_curve_upper_half(curve.count), count = curve.count - first;
    g_autofree ltl_estimate *errors = g_new(ltl_estimate, (gsize)count);
    g_autofree double *samples = g_new(double, (gsize)count);
    for (int i = 0; i < count; i++) {
        errors[i] = *curve.points[first + i].error;
        samples[i] = curve.points[first + i].spp;
    }
    return ltl_estimate_slope(errors, samples, count);
}

ltl_estimate ltl_score_as_error(const ltl_estimate *score, double ceiling)
{
    ltl_estimate error = ltl_estimate_new(score->design, LTL_ERROR_POWER);
    for (int k = 0; k < ltl_replicate_count(score->design); k++)
        error.replicates[k] =
            ceiling == 0 ? pow(10, -score->replicates[k] / 10) : ceiling - score->replicates[k];
    error.cautions = ltl_estimate_cautions(score);
    error.widening = score->widening;
    ltl_estimate_conclude(&error);
    return error;
}

/* These take the number of one of the jackknife's replicates. */
static double error_at(ltl_curve curve, int budget, int k)
{
    return curve.points[budget].error->replicates[k];
}

static double seconds_at(ltl_curve curve, int budget, int k)
{
    return curve.points[budget].seconds->replicates[k];
}

/* The budgets up to the first whose error cannot be told from zero, which a log scale lacks. */
static ltl_curve positive_part(ltl_curve curve)
{
    for (int b = 0; b < curve.count; b++)
        for (int k = 0; k < ltl_replicate_count(curve.points[b].error->design); k++)
            if (error_at(curve, b, k) <= 0)
                return (ltl_curve){curve.points, b, curve.floor};
    return curve;
}

/* When the curve first comes down to the target, by interpolation on log scales. */
static double seconds_to_reach(ltl_curve curve, int k, double target)
{
    int b = 0;
    while (b + 1 < curve.count && error_at(curve, b, k) > target)
        b++;
    if (b == 0 || !(error_at(curve, b, k) > 0 && error_at(curve, b, k) < target))
        return seconds_at(curve, b, k);
    double share = log(target / error_at(curve, b - 1, k)) /
                   log(error_at(curve, b, k) / error_at(curve, b - 1, k));
    return seconds_at(curve, b - 1, k) *
           pow(seconds_at(curve, b, k) / seconds_at(curve, b - 1, k), share);
}

/* Further samples cost what those of the upper half did, so preparation is paid only once. */
static double seconds_extended(ltl_curve curve, int k, double extension)
{
    int first = ltl_curve_upper_half(curve.count), last = curve.count - 1;
    double each = (seconds_at(curve, last, k) - seconds_at(curve, first, k)) /
                  (curve.points[last].spp - curve.points[first].spp);
    if (each <= 0)
        each = seconds_at(curve, last, k) / curve.points[last].spp;
    return seconds_at(curve, last, k) + each * curve.points[last].spp * (extension - 1);
}

static double last_error(ltl_curve curve, int k)
{
    return curve.count ? error_at(curve, curve.count - 1, k) : 0;
}

/* Over the last doubling of its samples, which a fit to more of them can hide. */
static double last_slope(ltl_curve curve)
{
    int last = curve.count - 1, first = last;
    while (first > 0 && 2 * (int64_t)curve.points[first].spp > curve.points[last].spp)
        first--;
    return log(error_at(curve, last, 0) / error_at(curve, first, 0)) /
           log((double)curve.points[last].spp / curve.points[first].spp);
}

/* The time of the curve that ends higher, over that of the other. */
static ltl_speedup ratio_of_times(ltl_curve higher, ltl_curve lower)
{
    ltl_speedup found = {ltl_estimate_new(lower.points->error->design, 0), LTL_MEASURED, 1};
    ltl_curve falling = positive_part(higher), target = positive_part(lower);
    if (falling.count == 0)
        return found;
    g_auto(ltl_estimate) slope = ltl_curve_slope(falling);
    bool is_extended = target.count && last_error(target, 0) < last_error(falling, 0) &&
                       fmax(slope.interval.value, last_slope(falling)) < FLATTEST_SLOPE &&
                       !(slope.interval.high >= 0) && higher.floor < last_error(target, 0);
    bool is_level = fabs(last_error(target, 0) / last_error(falling, 0) - 1) < 1e-6;
    found.bound = is_extended || is_level ? LTL_MEASURED : LTL_AT_LEAST;
    found.ratio.cautions = is_extended ? ltl_estimate_cautions(&slope) : 0;

    for (int k = 0; k < ltl_replicate_count(found.ratio.design); k++) {
        double error = last_error(is_extended ? target : falling, k);
        double extension =
            is_extended ? pow(error / last_error(falling, k), 1 / slope.replicates[k]) : 1;
        double seconds = is_extended ? seconds_extended(falling, k, extension)
                         : is_level  ? seconds_to_reach(falling, k, error)
                                     : seconds_at(falling, falling.count - 1, k);
        found.ratio.replicates[k] = seconds / seconds_to_reach(lower, k, error);
        found.extension = k == 0 ? extension : found.extension;
    }
    return found;
}

ltl_speedup ltl_curve_speedup(ltl_curve baseline, ltl_curve curve)
{
    bool is_better = last_error(positive_part(curve), 0) <= last_error(positive_part(baseline), 0);
    ltl_speedup found =
        is_better ? ratio_of_times(baseline, curve) : ratio_of_times(curve, baseline);
    bool is_defined = isfinite(last_error(baseline, 0) + last_error(curve, 0));
    for (int k = 0; k < ltl_replicate_count(found.ratio.design); k++)
        found.ratio.replicates[k] = !is_defined ? (double)NAN
                                    : is_better ? found.ratio.replicates[k]
                                                : 1 / found.ratio.replicates[k];
    if (found.bound != LTL_MEASURED)
        found.bound = !is_defined ? LTL_MEASURED : is_better ? LTL_AT_LEAST : LTL_AT_MOST;
    found.ratio.cautions |= ltl_estimate_cautions(baseline.points[baseline.count - 1].error) |
                            ltl_estimate_cautions(curve.points[curve.count - 1].error);
    found.ratio.widening = curve.points->error->widening;
    ltl_estimate_conclude(&found.ratio);
    return found;
}
