/* The arithmetic in which theory, keys and answers are written. */
#include "support/support.h"

#include "support/formula.h"

static const struct {
    const char *text;
    double value;
} formulas[] = {
    {"1 + 2 * 3 - 8 / 4 / 2", 6},
    {"-2^2 + 2^3^2 + 2^-1", 508.5},
    {"+(a + 1)^2 / (2 * a + 3)", 256.0 / 33},
    {".5e1 * {light-samples} * lights.cutoff\n", 5},
    {"min(a, 3) + max(a, 3) + abs(-1) + sqrt(16) + log(exp(2))", 25},
    {"sin(pi / 6) + cos(pi / 3) + tan(atan(2)) + acos(0) / pi", 3.5},
    {"(a + 1) * integral(t, 0, pi / 2, cos(t)^a * sin(t))", 1},
    {"integral(a, 0, a, a) + a", 127.5},
    {"010 + .5 + 1e-1", 10.6},
    {"50% × (3 − 1) + ln(1) + π / pi", 2},
    {"(1 < 2) + 2 * (1 > 2) + 4 * (3 > 2)", 5},
    {"integral(t, 0, 1, abs(t - 1 / 3))", 5.0 / 18},
    {"integral(t, 2, 0, t)", -2},
};

static json_t *some_variables(void)
{
    return json_pack("{s:s, s:i, s:f, s:s}", "a", "15", "light-samples", 4, "lights.cutoff", 0.25,
                     "nee", "on");
}

START_TEST(a_formula_has_its_value)
{
    json_auto_t *variables = some_variables();
    double value = 0;
    MUST(formula_evaluate(formulas[_i].text, variables, &value, &error));
    ck_assert_double_eq_tol(value, formulas[_i].value, 1e-10);
}
END_TEST

static const char *const bad_formulas[][2] = {
    {"0,5", "decimal point"},
    {"2 a", "expected one of + - * / ^ before 'a'"},
    {"(1 + 2", "expected ')' at the end"},
    {"1 +", "expected a number or a name"},
    {"sqr(2)", "the nearest is 'sqrt'"},
    {"light-samples", "unknown parameter 'light'"},
    {"nee + 1", "nee is 'on' here, not a number"},
    {"integral(s, 0, 1, integral(t, 0, 1, t))", "cannot hold another"},
    {"", "expected a number or a name"},
    {"0x10", "before 'x10'"},
    {"integral(t, 0, 1, sqrt(t - 0.3))", "no finite value"},
    {"1 / 0", "no finite value"},
    {"max(0 / 0, 1)", "no finite value"},
    {"0 / 0 < 1", "no finite value"},
    {"integral(t, 0, 1, 1 / t)", "no finite value"},
};

START_TEST(a_bad_formula_names_the_cause)
{
    json_auto_t *variables = some_variables();
    g_autoptr(GError) error = NULL;
    double value = 0;
    ck_assert(!formula_finite(bad_formulas[_i][0], variables, &value, &error));
    ASSERT_CONTAINS(error->message, bad_formulas[_i][1]);
}
END_TEST

START_TEST(any_text_has_a_value_or_one_error)
{
    static const char *const pieces[] = {"1", "a", "nee", "+", "-",    "*",    "^",
                                         "(", ")", ",",   "{", "min(", "sin(", "integral(",
                                         "é", " ", "%",   "<", "\xe2"};
    json_auto_t *variables = some_variables();
    g_log_set_always_fatal(G_LOG_LEVEL_WARNING); /* GLib's, at an error that overwrites another */
    int values = 0;
    for (int item = 0; item < 20000; item++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (int k = 0; k <= item % 9; k++)
            g_string_append(text, pieces[(int)(random_numbers(item, k).x * COUNT(pieces))]);
        g_autoptr(GError) error = NULL;
        double value = 0;
        bool has_value = formula_evaluate(text->str, variables, &value, &error);
        if (has_value == (error != NULL))
            ck_abort_msg("%s", text->str);
        values += has_value;
    }
    ck_assert_int_gt(values, 100);
}
END_TEST

void add_formulas(TCase *tests)
{
    tcase_add_loop_test(tests, a_formula_has_its_value, 0, COUNT(formulas));
    tcase_add_loop_test(tests, a_bad_formula_names_the_cause, 0, COUNT(bad_formulas));
    tcase_add_test(tests, any_text_has_a_value_or_one_error);
}
