/* The tests of allocators, on made-up pictures: a calm left half, and a noisy right half. */
#include "check/fixture.h"

#include "render/allocator.h"

enum { SIDE = 32, PIXELS = SIDE * SIDE, PASSES = 16 };

typedef struct {
    float colour, calm, noisy; /* the last two are variances of one sample */
} halves;

static void fill(ltl_image *image, float left, float right)
{
    for (int i = 0; i < PIXELS; i++)
        ltl_image_set(image, i % SIDE, i / SIDE, ltl_splat(i % SIDE < SIDE / 2 ? left : right));
}

/* False if the test has failed. An allocator that is off gives equal weights. */
static bool find_weights(const check_subject *subject, halves picture, float weights[PIXELS],
                         check_outcome *outcome)
{
    g_auto(check_fixture) fixture = {0};
    if (!fixture_open(&fixture, subject, "gallery", "", outcome))
        return false;
    ltl_camera_resize(&fixture.scene->camera, SIDE, SIDE);
    if (!fixture_prepare(&fixture, (ltl_job){.spp = 2 * PASSES, .threads = 1}, outcome))
        return false;
    g_autoptr(ltl_image) colour = ltl_image_new(SIDE, SIDE, NULL),
                         variance = ltl_image_new(SIDE, SIDE, NULL),
                         samples = ltl_image_new(SIDE, SIDE, NULL);
    fill(colour, picture.colour, picture.colour);
    fill(variance, picture.calm / PASSES, picture.noisy / PASSES);
    fill(samples, PASSES, PASSES);
    ltl_aovs aovs = {SIDE, SIDE,   PASSES,
                     true, colour, {[LTL_AOV_VARIANCE] = variance, [LTL_AOV_SAMPLES] = samples}};
    const ltl_instance *instance =
        ltl_instance_child(&fixture.frame->job.integrator, LTL_ALLOCATOR);
    const ltl_allocator *allocator = LTL_MODULE_OF(ltl_allocator, *instance);
    for (int i = 0; i < PIXELS; i++)
        weights[i] = allocator->weigh ? NAN : 1;
    if (allocator->weigh)
        allocator->weigh(instance->self, &aovs, weights);
    check_observe(subject->transcript, weights, PIXELS * sizeof *weights);
    for (int i = 0; i < PIXELS; i++)
        if (!(weights[i] >= 0 && isfinite(weights[i])))
            check_fail(outcome, "pixel %d,%d has the weight %g, or none", i % SIDE, i / SIDE,
                       (double)weights[i]);
    return !outcome->failed;
}

static void valid(const check_subject *subject, check_outcome *outcome)
{
    static const halves cases[] = {
        {0, 0, 0}, {1, 0, 0}, {1, 1, 1}, {1e-12f, 0, 1e-24f}, {1e9f, 0, 1e18f}};
    float weights[PIXELS];
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        check_set_context(outcome, "for a colour of %g, and variances of %g and %g",
                          (double)cases[i].colour, (double)cases[i].calm, (double)cases[i].noisy);
        find_weights(subject, cases[i], weights, outcome);
    }
}

static void direction(const check_subject *subject, check_outcome *outcome)
{
    float weights[PIXELS];
    if (!find_weights(subject, (halves){1, 0.01f, 1}, weights, outcome))
        return;
    double sums[2] = {0};
    for (int i = 0; i < PIXELS; i++)
        sums[i % SIDE >= SIDE / 2] += (double)weights[i];
    if (sums[1] < sums[0])
        check_fail(outcome, "the half with 100 times the variance gets %.2g times the samples",
                   sums[1] / sums[0]);
    else if (sums[1] > sums[0] && check_declared_bias(subject) == LTL_UNBIASED)
        check_fail(outcome, "its counts depend on samples that stay in the picture, which is a "
                            "bias; declare it LTL_CONSISTENT");
}

static void starvation(const check_subject *subject, check_outcome *outcome)
{
    float weights[PIXELS];
    if (!find_weights(subject, (halves){1, 0, 1}, weights, outcome) ||
        check_declared_bias(subject) >= LTL_BIASED)
        return;
    for (int i = 0; i < PIXELS; i++)
        if (weights[i] == 0 && weights[PIXELS - 1] > 0)
            check_fail(outcome, "a pixel whose samples have so far been equal gets no more, so it "
                                "may never converge; give it a floor, or declare LTL_BIASED");
}

const check_test allocator_tests[] = {
    {"weights", "every pixel gets a weight, finite and not negative", valid},
    {"direction", "noisy pixels get no fewer samples than calm ones", direction},
    {"floor", "a pixel that looks calm still gets some", starvation},
    CHECK_RENDERING,
    {0},
};
