/* How often a true claim fails, and a false one holds, in experiments whose answer is known. */
#include "support/support.h"

#include <stdio.h>

#include "report/claims/decision.h"

enum { RUNS = 24, TRIALS = 20000 };

/* A run is the mean of this many exponential values, each with a mean of 1. */
static const int terms[] = {1, 4, 16};

static ltl_estimate simulate(int trial, int count, double power)
{
    double by_run[RUNS] = {0};
    for (int run = 0; run < RUNS; run++)
        for (int k = 0; k < count; k += 4) {
            ltl_vec4 u = random_numbers(trial, run * 16 + k);
            const double four[] = {u.x, u.y, u.z, u.w};
            for (int i = 0; i < MIN(count, 4); i++)
                by_run[run] -= log(1 - four[i]) / count;
        }
    return ltl_estimate_mean((ltl_design){RUNS, 0}, by_run, NULL, power);
}

static expectation value_of(double is, double precision)
{
    return (expectation){is, 0, precision, -INFINITY, INFINITY};
}

static expectation bounds_of(double above, double below)
{
    return (expectation){NAN, 0, 0, above, below};
}

/* Errors are judged by their cube root, and means as they are. Only an error is as skewed as a
 * single exponential value. */
START_TEST(a_true_claim_fails_under_once_in_a_thousand)
{
    double error = 1 / sqrt(RUNS * terms[_i]);
    int refuted = 0, unproved = 0, believed = 0, refuted_at_95 = 0;
    for (int trial = 0; trial < TRIALS; trial++) {
        g_auto(ltl_estimate) measured = simulate(trial, terms[_i], _i ? 1 : LTL_ERROR_POWER);
        refuted += decide_claim(&measured, value_of(1, INFINITY), 1).outcome != HOLDS;
        unproved += decide_claim(&measured, bounds_of(0, 1 + 12 * error), 1).outcome != HOLDS;
        believed += decide_claim(&measured, bounds_of(1, INFINITY), 1).outcome == HOLDS;
        ltl_interval usual = ltl_estimate_interval(&measured, LTL_USUAL_MISS);
        refuted_at_95 += usual.low > 1 || usual.high < 1;
    }
    if (g_getenv("LTLAB_TEST_VERBOSE"))
        printf("%d terms: of %d, %d true values fail, %d true bounds fail, %d false bounds hold\n",
               terms[_i], TRIALS, refuted, unproved, believed);
    ck_assert_int_le(refuted, TRIALS / 1000);
    ck_assert_int_le(unproved, TRIALS / 1000);
    ck_assert_int_le(believed, TRIALS / 100);
    ck_assert_int_gt(refuted_at_95, TRIALS / 100);
}
END_TEST

START_TEST(a_false_value_never_holds)
{
    for (int trial = 0; trial < 1000; trial++) {
        g_auto(ltl_estimate) measured = simulate(trial, 16, 1);
        ck_assert(decide_claim(&measured, value_of(2, INFINITY), 1).outcome == REFUTED);
        ck_assert(decide_claim(&measured, bounds_of(2, INFINITY), 1).outcome == REFUTED);

        /* One standard error is 0.05, so these data cannot tell 1.02 from 1. */
        ck_assert(decide_claim(&measured, value_of(1.02, 0.01), 1).outcome != HOLDS);
    }
}
END_TEST

START_TEST(what_was_not_measured_never_holds)
{
    g_auto(ltl_estimate) measured = simulate(0, 16, 1);
    measured.replicates[_i] = NAN;
    ck_assert(decide_claim(&measured, value_of(1, INFINITY), 1).outcome == UNDECIDED);
    ck_assert(decide_claim(&measured, bounds_of(0, 2), 1).outcome == UNDECIDED);
}
END_TEST

/* The whole picture first, then a tile: difference, error and degrees of freedom. */
static const struct {
    const char *tiles;
    verdict outcome;
} pictures[] = {
    {"[[true, 0.001, 0.001, 30], [false, 0.02, 0.01, 30]]", HOLDS},
    {"[[true, 0.001, 0.001, 30], [false, 0.1, 0.01, 30]]", REFUTED},
    {"[[true, -0.01, 0.001, 30], [false, 0.02, 0.01, 30]]", REFUTED},
    {"[[true, 0.001, 0.001, 30], [true, 0.001, 0.1, 30]]", UNDECIDED},
    {"[[true, 0.001, 0.001, 30], [false, null, null, null]]", UNDECIDED},
    {"[]", UNDECIDED},
};

START_TEST(one_tile_or_channel_decides_a_claim_of_no_bias)
{
    json_auto_t *tiles = json_loads(pictures[_i].tiles, 0, NULL);
    ck_assert_int_eq(decide_by_tiles(tiles, value_of(0, 0.05), 1).outcome, pictures[_i].outcome);
}
END_TEST

void add_decisions(TCase *tests)
{
    tcase_add_loop_test(tests, a_true_claim_fails_under_once_in_a_thousand, 0, COUNT(terms));
    tcase_add_test(tests, a_false_value_never_holds);
    tcase_add_loop_test(tests, what_was_not_measured_never_holds, 0, 2);
    tcase_add_loop_test(tests, one_tile_or_channel_decides_a_claim_of_no_bias, 0, COUNT(pictures));
}
