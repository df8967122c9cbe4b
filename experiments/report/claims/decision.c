#include "report/claims/decision.h"

#include <gsl/gsl_cdf.h>

/* Pixels are floats, so a value without noise is still off by about this share. */
#define ROUNDING 1e-5

static decision decide_value(ltl_interval narrow, ltl_interval wide, expectation expected)
{
    double rounding = ROUNDING * fabs(expected.is), stated = expected.within + rounding,
           allowed = tolerance_of(expected) + rounding;
    if (wide.low > expected.is + stated || wide.high < expected.is - stated)
        return (decision){REFUTED, .interval = wide};
    bool is_inside = narrow.low >= expected.is - allowed && narrow.high <= expected.is + allowed;
    return (decision){is_inside ? HOLDS : UNDECIDED, .interval = narrow};
}

static decision decide_bounds(ltl_interval narrow, ltl_interval wide, expectation expected)
{
    if (wide.high <= expected.above || wide.low >= expected.below)
        return (decision){REFUTED, .interval = wide};
    bool is_inside = narrow.low > expected.above && narrow.high < expected.below;
    return (decision){is_inside ? HOLDS : UNDECIDED, .interval = narrow};
}

static double reference_share_of(const ltl_estimate *measured)
{
    double both = ltl_jackknife_error(measured->design, measured->replicates),
           runs = ltl_jackknife_error((ltl_design){measured->design.runs, 0}, measured->replicates);
    return both > 0 ? 1 - pow(runs / both, 2) : 0;
}

decision decide_claim(const ltl_estimate *measured, expectation expected, int comparisons)
{
    ltl_interval narrow = ltl_estimate_interval(measured, HOLDING_MISS),
                 wide = ltl_estimate_interval(measured, REFUTING_MISS / comparisons);
    decision made = isnan(expected.is) ? decide_bounds(narrow, wide, expected)
                                       : decide_value(narrow, wide, expected);
    made.reference_share = reference_share_of(measured);
    return made;
}

static ltl_interval students_interval(double value, double error, double freedom, double miss)
{
    double reach = gsl_cdf_tdist_Qinv(miss / 2, freedom) * error;
    return (ltl_interval){value, value - reach, value + reach};
}

static double furthest_end(ltl_interval interval)
{
    return fmax(fabs(interval.low), fabs(interval.high));
}

/* Half of the chance of a false refutation goes to the whole picture, and half to the tiles. */
decision decide_by_tiles(const json_t *tiles, expectation expected, int comparisons)
{
    decision whole = {UNDECIDED, .interval = {NAN, NAN, NAN}};
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        json_t *tile = json_array_get(tiles, i);
        int is_whole = 0;
        double difference = 0, error = 0, freedom = 0;
        if (json_unpack(tile, "[bFFF]", &is_whole, &difference, &error, &freedom) || freedom < 1)
            return (decision){UNDECIDED, .interval = {NAN, NAN, NAN}};
        double miss =
            REFUTING_MISS / comparisons / 2 / (is_whole ? 3 : (double)json_array_size(tiles));
        decision own = decide_value(students_interval(difference, error, freedom, HOLDING_MISS),
                                    students_interval(difference, error, freedom, miss), expected);
        own.reference_share = json_number_value(json_array_get(tile, 4));
        if (own.outcome == REFUTED)
            return own;
        if (is_whole && !(furthest_end(own.interval) < furthest_end(whole.interval)))
            whole = own;
    }
    return whole;
}
