/* How often a true claim fails, and a false one holds, in experiments whose answer is known. */
#include "support/support.h"

#include <stdio.h>

#include "report/claims/decision.h"
#include "spec/experiment.h"

/* Each run has a mean of 1 and this standard deviation, and is as skewed as an exponential value.
 */
static ltl_estimate simulate(int trial, int runs, double deviation)
{
    double by_run[CLAIM_MOST_RUNS];
    for (int run = 0; run < runs; run += 4) {
        ltl_vec4 u = random_numbers(trial, run);
        const double four[] = {u.x, u.y, u.z, u.w};
        for (int i = 0; i < 4; i++)
            by_run[run + i] = 1 + deviation * (-log(1 - four[i]) - 1);
    }
    return ltl_estimate_mean((ltl_design){runs, 0}, by_run, NULL, LTL_NOT_SKEWED);
}

static expectation value_of(double is, double precision)
{
    return (expectation){is, 0, precision, -INFINITY, INFINITY};
}

static expectation bounds_of(double above, double below)
{
    return (expectation){NAN, 0, 0, above, below};
}

/* Of so many experiments, each of which doubles its runs while the claim is undecided. */
static int count_holding(expectation expected, double deviation, int trials)
{
    int held = 0;
    for (int trial = 0; trial < trials; trial++) {
        verdict outcome = UNDECIDED;
        for (int runs = FEWEST_TESTED_RUNS; outcome == UNDECIDED && runs <= CLAIM_MOST_RUNS;
             runs *= 2) {
            g_auto(ltl_estimate) measured = simulate(trial, runs, deviation);
            outcome = decide_claim(&measured, expected, 1).outcome;
        }
        held += outcome == HOLDS;
    }
    if (g_getenv("LTLAB_TEST_VERBOSE"))
        printf("is %g +- %g, above %g, below %g; deviation %g: %d of %d hold\n", expected.is,
               expected.precision, expected.above, expected.below, deviation, held, trials);
    return held;
}

/* As multiples of the tolerance. The last needs all the runs that there may be. */
static const double deviations[] = {1, 2, 3, 5};

START_TEST(a_true_claim_fails_under_once_in_200)
{
    enum { TRIALS = 4000 };
    double deviation = 0.03 * deviations[_i];
    ck_assert_int_lt(TRIALS - count_holding(value_of(1, 0.03), deviation, TRIALS), TRIALS / 200);
    ck_assert_int_lt(TRIALS - count_holding(bounds_of(0, 1.03), deviation, TRIALS), TRIALS / 200);
}
END_TEST

/* A value that is 5% off, and a bias of twice the tolerance. At a rate under 1 in 500, fifty seeds
 * show none nine times in ten. */
START_TEST(a_false_value_hardly_ever_holds)
{
    enum { TRIALS = 2000 };
    for (int sign = -1; sign <= 1; sign += 2) {
        double is = 1 + 0.05 * sign;
        ck_assert_int_lt(count_holding(value_of(is, 0.03 * is), 0.03 * deviations[_i], TRIALS),
                         TRIALS / 500);
        ck_assert_int_lt(
            count_holding(value_of(1 + 0.02 * sign, 0.01), 0.01 * deviations[_i], TRIALS),
            TRIALS / 500);
    }
}
END_TEST

/* A skewed mean is mostly too low, which favours the first of these. */
START_TEST(a_bound_that_is_only_just_false_holds_under_once_in_20)
{
    enum { TRIALS = 2000 };
    ck_assert_int_lt(
        count_holding(_i ? bounds_of(1, INFINITY) : bounds_of(-INFINITY, 1), 0.1, TRIALS),
        TRIALS / 20);
}
END_TEST

/* The standard error of these 64 runs is about an eighth of their deviation. */
static const struct {
    double deviation, is, within;
    verdict outcome;
} values[] = {
    {0.01, 1, 0, HOLDS},         {0.3, 1, 0, UNDECIDED},     {0.3, 1.1, 0, UNDECIDED},
    {0.001, 1.01, 0, REFUTED},   {0.001, 1.01, 0.01, HOLDS}, {0.01, 1.1, 0.1, HOLDS},
    {0.001, 1.11, 0.1, REFUTED},
};

START_TEST(noise_is_no_agreement_and_a_small_difference_is_one_too)
{
    g_auto(ltl_estimate) measured = simulate(0, 64, values[_i].deviation);
    expectation expected = value_of(values[_i].is, 0.03);
    expected.within = values[_i].within;
    ck_assert_int_eq(decide_claim(&measured, expected, 1).outcome, values[_i].outcome);
}
END_TEST

START_TEST(what_was_not_measured_never_holds)
{
    g_auto(ltl_estimate) measured = simulate(0, 16, 0.1);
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
    {"[[true, 0.001, 0.002, 30], [true, 0.007, 0.0015, 30]]", UNDECIDED},
    {"[]", UNDECIDED},
};

START_TEST(one_tile_or_channel_decides_a_claim_of_no_bias)
{
    json_auto_t *tiles = json_loads(pictures[_i].tiles, 0, NULL);
    ck_assert_int_eq(decide_by_tiles(tiles, value_of(0, 0.01), 1).outcome, pictures[_i].outcome);
}
END_TEST

void add_decisions(TCase *tests)
{
    tcase_add_loop_test(tests, a_true_claim_fails_under_once_in_200, 0, COUNT(deviations));
    tcase_add_loop_test(tests, a_false_value_hardly_ever_holds, 0, COUNT(deviations));
    tcase_add_loop_test(tests, a_bound_that_is_only_just_false_holds_under_once_in_20, 0, 2);
    tcase_add_loop_test(tests, noise_is_no_agreement_and_a_small_difference_is_one_too, 0,
                        COUNT(values));
    tcase_add_loop_test(tests, what_was_not_measured_never_holds, 0, 2);
    tcase_add_loop_test(tests, one_tile_or_channel_decides_a_claim_of_no_bias, 0, COUNT(pictures));
}
