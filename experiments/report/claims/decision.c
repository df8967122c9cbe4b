#include "report/claims/decision.h"

#include <gsl/gsl_cdf.h>

/* Pixels are floats, so a value without noise is still off by about this share. */
#define ROUNDING 1e-5

static decision decide_by_interval(ltl_interval wide, expectation expected)
{
    double slack = expected.within + ROUNDING * fabs(expected.is);
    if (wide.low > expected.is + slack || wide.high < expected.is - slack)
        return (decision){REFUTED, wide};
    bool is_sharp =
        wide.high - wide.value <= expected.precision && wide.value - wide.low <= expected.precision;
    return (decision){is_sharp ? HOLDS : UNDECIDED, wide};
}

decision decide_claim(const ltl_estimate *measured, expectation expected, int comparisons)
{
    ltl_interval wide = ltl_estimate_interval(measured, CLAIM_MISS / comparisons);
    if (!isnan(expected.is))
        return decide_by_interval(wide, expected);
    if (wide.high <= expected.above || wide.low >= expected.below)
        return (decision){REFUTED, wide};
    ltl_interval shown = ltl_estimate_interval(measured, BOUND_MISS);
    return (decision){shown.low > expected.above && shown.high < expected.below ? HOLDS : UNDECIDED,
                      shown};
}

/* Half of the chance goes to the whole picture, and half to the tiles. */
decision decide_by_tiles(const json_t *tiles, expectation expected, int comparisons)
{
    decision whole = {UNDECIDED, {NAN, NAN, NAN}};
    for (size_t i = 0; i < json_array_size(tiles); i++) {
        int is_whole = 0;
        double difference = 0, error = 0, freedom = 0;
        if (json_unpack(json_array_get(tiles, i), "[bFFF]", &is_whole, &difference, &error,
                        &freedom) ||
            freedom < 1)
            return (decision){UNDECIDED, {NAN, NAN, NAN}};
        double miss =
            CLAIM_MISS / comparisons / 2 / (is_whole ? 3 : (double)json_array_size(tiles));
        double reach = gsl_cdf_tdist_Qinv(miss / 2, freedom) * error;
        decision own = decide_by_interval(
            (ltl_interval){difference, difference - reach, difference + reach}, expected);
        if (own.outcome == REFUTED)
            return own;
        if (is_whole && !(2 * reach < whole.interval.high - whole.interval.low))
            whole = own;
    }
    return whole;
}
