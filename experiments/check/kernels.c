/* The tests of kernels: alone, by quadrature, and then inside `photon`. */
#include "check/fixture.h"

#include "render/kernel.h"

enum { RINGS = 1 << 16, RUNS = 24, SIDE = 16 };

/* Makes the fixture's method a `photon` that shows its global map through the subject. */
static bool open_sphere(check_fixture *fixture, const check_subject *subject,
                        check_outcome *outcome)
{
    g_auto(ltl_instance) method = {0};
    g_autoptr(GError) error = NULL;
    if (!ltl_instance_parse(&method, subject->registry, LTL_INTEGRATOR,
                            "photon:gather=off,photons=8000,k=20", &error)) {
        check_fail(outcome, "it cannot start: %s", error->message);
        return false;
    }
    ltl_instance *place = ltl_instance_child(&method, LTL_KERNEL);
    ltl_instance_clear(place);
    *place = ltl_instance_copy(&subject->instance);
    check_subject integrator = *subject;
    integrator.instance = method;
    if (!fixture_open(fixture, &integrator, "integrating-sphere", "", outcome))
        return false;
    ltl_camera_resize(&fixture->scene->camera, SIDE, SIDE);
    return true;
}

const ltl_instance *check_prepared_kernel(check_fixture *fixture, const check_subject *subject,
                                          check_outcome *outcome)
{
    bool is_ready = open_sphere(fixture, subject, outcome) &&
                    fixture_prepare(fixture, (ltl_job){.spp = 1, .threads = 1}, outcome);
    return is_ready ? ltl_instance_child(&fixture->frame->job.integrator, LTL_KERNEL) : NULL;
}

float check_kernel_weight(const check_subject *subject, const ltl_instance *kernel, float t)
{
    return check_observe_float(subject->transcript, ltl_kernel_weight(*kernel, t));
}

static void weights(const check_subject *subject, check_outcome *outcome)
{
    g_auto(check_fixture) fixture = {0};
    const ltl_instance *kernel = check_prepared_kernel(&fixture, subject, outcome);
    for (int i = 0; kernel && i <= RINGS; i++) {
        float t = (float)i / RINGS, weight = check_kernel_weight(subject, kernel, t);
        if (!(weight >= 0 && isfinite(weight)))
            check_fail(outcome, "the weight is %g at t = %g", (double)weight, (double)t);
    }
}

/* The midpoint rule is far better than the tolerance, even for a kernel with steps. */
static void mean(const check_subject *subject, check_outcome *outcome)
{
    g_auto(check_fixture) fixture = {0};
    const ltl_instance *kernel = check_prepared_kernel(&fixture, subject, outcome);
    double sum = 0;
    for (int i = 0; kernel && i < RINGS; i++) {
        double t = (i + 0.5) / RINGS;
        sum += (double)check_kernel_weight(subject, kernel, (float)t) * 2 * t / RINGS;
    }
    if (kernel && !(fabs(sum - 1) < 1e-3))
        check_fail(outcome, "its mean over the disc is %.4f, so estimates are %s", sum,
                   check_describe_ratio(sum).text);
}

static double mean_of_run(check_fixture *fixture, ltl_stream stream, int threads,
                          check_outcome *outcome)
{
    ltl_job job = {.stream = stream, .spp = 1, .threads = threads};
    return fixture_render(fixture, job, outcome) ? fixture_mean(fixture) : (double)NAN;
}

/* Even light has nothing to blur, so here an estimate has no bias. */
static void sphere(const check_subject *subject, check_outcome *outcome)
{
    g_auto(check_fixture) fixture = {0};
    if (!open_sphere(&fixture, subject, outcome))
        return;
    ltl_tally means = {0};
    for (uint32_t run = 0; run < RUNS && !outcome->failed; run++)
        ltl_tally_add(&means,
                      mean_of_run(&fixture, (ltl_stream){subject->seed, .run = run}, 1, outcome));
    if (outcome->failed)
        return;
    ltl_t_test test = ltl_welch_test((ltl_tally){1, 1, 0}, means, 1e-5);
    if (!(test.p_value > CHECK_LEAST_P))
        check_fail(outcome, "the picture is %s: %.4g ± %.2g, where it should be 1",
                   check_describe_ratio(means.mean).text, means.mean, test.error);
    ltl_stream stream = {.seed = subject->seed};
    double alone = mean_of_run(&fixture, stream, 1, outcome);
    if (mean_of_run(&fixture, stream, 3, outcome) != alone)
        check_fail(outcome, "a picture changes when it is rendered again on other threads; a "
                            "module may keep nothing between calls, and must not use rand()");
}

const check_test kernel_tests[] = {
    {"weights", "every weight is finite, and none is negative", weights},
    {"mean", "the mean weight over the disc is 1", mean},
    {"sphere", "the photons in an integrating sphere show its radiance, on any threads", sphere},
    {0},
};
