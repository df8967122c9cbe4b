#include "course/test.h"

#include <string.h>

#include "check/fixture.h"
#include "render/kernel.h"
#include "support/formula.h"

/* A replay does not have the student's module, so a built-in one stands in for it. */
static bool parse_subject(const course_test *self, test_context context, ltl_instance *instance,
                          check_outcome *outcome)
{
    g_autoptr(GError) error = NULL;
    if (ltl_instance_parse(instance, context.registry, self->family, self->subject, &error))
        return true;
    ltl_instance_clear(instance);
    if (context.transcript.is_replay && ltl_instance_parse(instance, context.registry, self->family,
                                                           check_stand_in(self->family), NULL))
        return true;
    check_fail(outcome, "keep the starter's name and parameters: %s", error->message);
    return false;
}

static void run_check(const course_test *self, test_context context, check_outcome *outcome)
{
    check_subject subject = {context.registry, .is_exact = strchr(self->subject, ':') != NULL,
                             .seed = context.seed, .must_be_unbiased = !self->may_be_biased,
                             .transcript = context.transcript};
    if (parse_subject(self, context, &subject.instance, outcome))
        self->check->run(&subject, outcome);
    g_autofree char *found =
        g_strdup(outcome->failed ? outcome->message : self->check->description);
    g_snprintf(outcome->message, sizeof outcome->message, "%s, %s: %s", self->subject,
               self->check->name, found);
    ltl_instance_clear(&subject.instance);
}

static bool read_check(fields entry, course_test test, GArray *tests, GError **error)
{
    const char *text = NULL;
    g_autoptr(GPtrArray) only = g_ptr_array_new(), names = g_ptr_array_new();
    if (!fields_check(entry, "check only biased hint", "", error) ||
        !fields_text(entry, "check", &text, error) || !fields_texts(entry, "only", only, error) ||
        !fields_choice(entry, "biased", (const char *const[]){"no", "yes", NULL},
                       &test.may_be_biased, error))
        return false;
    if (!strchr(text, '/'))
        return fields_fail(entry, "check", error, "'%s' is not FAMILY/NAME", text);
    g_autofree char *family_name = g_strndup(text, strcspn(text, "/"));
    int family = ltl_find_name("family", family_name, ltl_family_names, error);
    if (family < 0)
        return fields_fail_at(entry, "check", error);
    test.run = run_check;
    test.family = (ltl_family)family;
    test.subject = strchr(text, '/') + 1;
    const check_test *table = check_tests_of(test.family);
    for (const check_test *check = table; check->name; check++)
        g_ptr_array_add(names, (char *)check->name);
    if (only->len == 0)
        g_ptr_array_extend(only, names, NULL, NULL);
    g_ptr_array_add(names, NULL);
    for (guint i = 0; i < only->len; i++) {
        int index = ltl_find_name("test", only->pdata[i], (const char *const *)names->pdata, error);
        if (index < 0)
            return fields_fail_at(entry, "only", error);
        test.check = &table[index];
        g_array_append_val(tests, test);
    }
    return true;
}

enum { KERNEL_STEPS = 50 };

/* The kernel is prepared as `photon` would prepare it. Only its shape is stated, since students
 * read their tests, and the factor is theirs to find. */
static bool shape_at(const char *formula, double t, double *value, GError **error)
{
    json_auto_t *variables = json_pack("{s:f}", "t", t);
    return formula_finite(formula, variables, value, error);
}

static void run_shape(const course_test *self, test_context context, check_outcome *outcome)
{
    g_auto(check_fixture) fixture = {0};
    g_auto(ltl_instance) kernel = {0};
    if (!parse_subject(self, context, &kernel, outcome))
        return;
    check_subject subject = {context.registry, kernel, .seed = context.seed,
                             .transcript = context.transcript};
    const ltl_instance *prepared = check_prepared_kernel(&fixture, &subject, outcome);
    double middle = NAN;
    shape_at(self->formula, 0, &middle, NULL);
    for (int i = 0; prepared && i <= KERNEL_STEPS; i++) {
        double t = (double)i / KERNEL_STEPS, expected = NAN;
        double ratio = check_kernel_weight(&subject, prepared, (float)t);
        ratio /= (double)check_kernel_weight(&subject, prepared, 0);
        shape_at(self->formula, t, &expected, NULL);
        if (!(fabs(ratio - expected / middle) <= 1e-3))
            check_fail(outcome, "%s: w(%g) / w(0) is %.4g, where it should be %.4g", self->subject,
                       t, ratio, expected / middle);
    }
    check_note(outcome, "%s: the shape is right from t = 0 to 1", self->subject);
}

static bool read_shape(fields entry, course_test *test, GError **error)
{
    test->run = run_shape;
    test->family = LTL_KERNEL;
    if (!fields_check(entry, "kernel shape hint", "shape", error) ||
        !fields_text(entry, "kernel", &test->subject, error) ||
        !fields_text(entry, "shape", &test->formula, error))
        return false;
    double value = 0;
    for (int i = KERNEL_STEPS; i >= 0; i--)
        if (!shape_at(test->formula, (double)i / KERNEL_STEPS, &value, error))
            return fields_fail_at(entry, "shape", error);
    return value > 0 || fields_fail(entry, "shape", error, "it must be positive at t = 0");
}

bool test_read(fields entry, GArray *tests, GError **error)
{
    course_test test = {0};
    if (!fields_check(entry, NULL, "", error) || !fields_text(entry, "hint", &test.hint, error))
        return false;
    if (node_get(entry.map, "check"))
        return read_check(entry, test, tests, error);
    bool is_shape = node_get(entry.map, "kernel");
    if (!is_shape && !node_get(entry.map, "measure"))
        return fields_fail(entry, NULL, error, "a test needs 'check', 'measure' or 'kernel'");
    if (!(is_shape ? read_shape : measurement_read)(entry, &test, error))
        return false;
    g_array_append_val(tests, test);
    return true;
}

/* Feedback does not give the answer away, nor say on which side of it a number lies. */
static void run_question(const course_test *self, test_context context, check_outcome *outcome)
{
    g_autoptr(GError) error = NULL;
    double value = NAN;
    if (!self->words && !formula_finite(context.answer, NULL, &value, &error))
        check_fail(outcome, "a number is wanted, without a unit: %s", error->message);
    bool is_right = !self->words && bounds_hold(self->range, value);
    for (guint i = 0; i < count_of(self->words); i++)
        is_right |= g_ascii_strcasecmp(item_of(self->words, i)->text, context.answer) == 0;
    if (!is_right)
        check_fail(outcome, "'%.200s' is not right", context.answer);
}

bool test_read_key(fields entry, GArray *tests, GError **error)
{
    course_test test = {.run = run_question};
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    if (!fields_check(entry, "is equals within at-least at-most hint", "", error) ||
        !fields_text(entry, "hint", &test.hint, error) || !fields_texts(entry, "is", words, error))
        return false;
    test.words = node_get(entry.map, "is");
    if (!(test.words ? fields_check(entry, "is hint", "", error)
                     : bounds_read(entry, &test.range, error)))
        return false;
    g_array_append_val(tests, test);
    return true;
}
