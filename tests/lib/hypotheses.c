/* Welch's test, and the test of bias that is built on it. */
#include "support/support.h"

#include "measure/bias.h"

/* SciPy's ttest_ind, with equal_var=False, gave the p-value. */
START_TEST(welch_agrees_with_scipy)
{
    ltl_tally first = {0}, second = {0};
    for (int i = 0; i < 5; i++)
        ltl_tally_add(&first, 1e6 + i);
    for (int i = 0; i < 9; i++)
        ltl_tally_add(&second, 1e6 + i * i);
    ck_assert_double_eq_tol(ltl_welch_test(first, second, 0).p_value, 0.0262019983, 1e-8);
}
END_TEST

/* Pixels of mean `scale`: the mean of 4 samples of a Phong lobe of this exponent, under an even sky
 * and with uniform directions. At -1 there is no noise. */
static ltl_bias_finding verdict(int repeat, const double exponents[2], double scale, bool *differs)
{
    enum { SIDE = 16, RUNS = 32 };
    g_autoptr(ltl_bias_sums) sums = ltl_bias_new(SIDE, SIDE, NULL);
    g_autoptr(ltl_image) image = ltl_image_new(SIDE, SIDE, NULL);
    for (int run = 0; run < 2 * RUNS; run++) {
        float a = (float)exponents[run % 2];
        for (int i = 0; i < SIDE * SIDE; i++) {
            ltl_vec4 u = random_numbers(i + run * SIDE * SIDE, repeat);
            float mean = (a + 2) / 4 *
                         (ltl_pow(u.x, a + 1) + ltl_pow(u.y, a + 1) + ltl_pow(u.z, a + 1) +
                          ltl_pow(u.w, a + 1));
            ltl_image_set(image, i % SIDE, i / SIDE,
                          ltl_splat(run % 2 ? mean * (float)scale : mean));
        }
        ltl_bias_add(sums, run % 2, image);
    }
    ltl_bias_finish(sums);
    ltl_bias_finding whole = ltl_bias_test(sums, &sums->whole, 0);
    *differs = whole.differs;
    for (int i = 0; i < sums->columns * sums->rows; i++)
        *differs |= ltl_bias_test(sums, &sums->tiles[i], 0).differs;
    return whole;
}

/* At a true rate of 1%, more than 8 alarms in 200 come once in 5,000 seeds. */
START_TEST(skewed_but_correct_methods_raise_few_alarms)
{
    static const double pairs[][2] = {{0, 0}, {300, -1}, {15, 300}, {-1, 10000}};
    int alarms = 0;
    for (int repeat = 0; repeat < 200; repeat++) {
        bool differs = false;
        verdict(repeat, pairs[_i], 1, &differs);
        alarms += differs;
    }
    ck_assert_int_le(alarms, 8);
}
END_TEST

/* At a true rate of 90%, fewer than 78 in 100 come once in 8,000 seeds. */
START_TEST(the_bias_that_it_says_it_would_find_is_found)
{
    const double exponents[] = {0, 15};
    int found = 0;
    for (int repeat = 0; repeat < 100; repeat++) {
        bool differs = false;
        double detectable = verdict(repeat, exponents, 1, &differs).detectable;
        found += verdict(repeat + 1000, exponents, 1 - detectable, &differs).differs;
        ck_assert_double_lt(detectable, 10 * sqrt((7.76 + 0.33) / 4 / 8192)); /* standard errors */
    }
    ck_assert_int_ge(found, 78);
}
END_TEST

void add_hypotheses(TCase *tests)
{
    tcase_add_test(tests, welch_agrees_with_scipy);
    tcase_add_loop_test(tests, skewed_but_correct_methods_raise_few_alarms, 0, 4);
    tcase_add_test(tests, the_bias_that_it_says_it_would_find_is_found);
}
