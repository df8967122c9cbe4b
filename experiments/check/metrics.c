/* The tests of metrics, on a ramp with more and more noise. */
#include "check/fixture.h"

#include "measure/metric.h"

enum { SIDE = 48 };

static ltl_image *ramp(const check_subject *subject, float brightness, float noise)
{
    ltl_image *image = ltl_image_new(SIDE, SIDE, NULL);
    for (int i = 0; image && i < 3 * SIDE * SIDE; i++)
        image->values[i] = brightness * (0.2f + 0.6f * (float)i / (3 * SIDE * SIDE)) +
                           noise * check_numbers(subject, i, 0).x;
    return image;
}

static bool measure(const check_subject *subject, const ltl_image *image,
                    const ltl_image *reference, double *value, GError **error)
{
    bool is_measured = ltl_metric_measure(&subject->instance, image, reference, NULL, value, error);
    check_observe(subject->transcript, value, sizeof *value);
    return check_observe_bool(subject->transcript, is_measured);
}

static void order(const check_subject *subject, check_outcome *outcome)
{
    bool rises = check_observe_bool(
        subject->transcript, !LTL_MODULE_OF(ltl_metric, subject->instance)->higher_is_better);
    g_autoptr(ltl_image) reference = ramp(subject, 1, 0);
    double before = NAN;
    for (int step = 0; step < 5; step++) {
        g_autoptr(ltl_image) image = ramp(subject, 1, 0.02f * (float)(step * step));
        g_autoptr(GError) error = NULL;
        double value = NAN;
        check_set_context(outcome, "with noise of up to %g", 0.02 * step * step);
        if (!measure(subject, image, reference, &value, &error))
            check_fail(outcome, "it refuses a plain picture: %s",
                       error ? error->message : "it gives no reason");
        else if (step == 0 && rises && !(fabs(value) < 1e-6))
            check_fail(outcome, "equal pictures have an error of %g", value);
        else if (step > 0 && !(isfinite(value) && (rises ? value > before : value < before)))
            check_fail(outcome, "more noise takes it from %g to %g, but %s is better", before,
                       value, rises ? "lower" : "higher");
        before = value;
    }
}

static void black(const check_subject *subject, check_outcome *outcome)
{
    g_autoptr(ltl_image) reference = ramp(subject, 0, 0), image = ramp(subject, 0, 0.1f);
    double value = 0;
    image->values[0] = 0;
    if (measure(subject, image, reference, &value, NULL) && !isfinite(value))
        check_fail(outcome, "it gives %g against a black reference", value);
}

const check_test metric_tests[] = {
    {"order", "equal pictures are best, and more noise is worse", order},
    {"black", "a black reference gives a finite value, or a refusal", black},
    {0},
};
