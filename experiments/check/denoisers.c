/* The tests of denoisers. Most use a furnace, whose every pixel has one known value. */
#include "check/fixture.h"

enum { SIDE = 32, BOUNCES = 4 };

#define ALBEDO 0.9 /* of bright-furnace, which emits 1 */

static bool open_furnace(check_fixture *fixture, const check_subject *subject, int bounces,
                         check_outcome *outcome)
{
    if (!fixture_open(fixture, subject, "bright-furnace", "", outcome))
        return false;
    fixture->scene->bounces = bounces;
    ltl_camera_resize(&fixture->scene->camera, SIDE, SIDE);
    return true;
}

static double squared_error(const check_fixture *fixture, double truth)
{
    double sum = 0;
    for (size_t i = 0; i < fixture_length(fixture); i++)
        sum += pow((double)fixture->picture->values[i] - truth, 2);
    return sum / (double)fixture_length(fixture);
}

/* A trained network is not exact, so a few percent pass. The sizes try the picture's borders. */
static void even(const check_subject *subject, check_outcome *outcome)
{
    static const int sizes[][2] = {{SIDE, SIDE}, {1, 1}, {37, 2}};
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_auto(check_fixture) fixture = {0};
        check_set_context(outcome, "at %dx%d pixels", sizes[i][0], sizes[i][1]);
        if (!open_furnace(&fixture, subject, 0, outcome))
            return;
        ltl_camera_resize(&fixture.scene->camera, sizes[i][0], sizes[i][1]);
        if (!fixture_render(&fixture, (ltl_job){.spp = (int)i + 1, .threads = 1}, outcome))
            return;
        double error = sqrt(squared_error(&fixture, 1));
        if (i == 0 && error > 0.05)
            check_fail(outcome,
                       "a picture of 1 everywhere is off by %.2g, and its mean is %.3g; do the "
                       "weights add up to 1?",
                       error, fixture_mean(&fixture));
    }
}

static void noise(const check_subject *subject, check_outcome *outcome)
{
    double truth = (1 - pow(ALBEDO, BOUNCES + 1)) / (1 - ALBEDO), errors[2];
    check_subject without = *subject;
    g_auto(ltl_instance) off = {0};
    ltl_instance_parse(&off, subject->registry, LTL_DENOISER, "off", NULL);
    without.instance = off;
    for (int is_on = 0; is_on < 2; is_on++) {
        g_auto(check_fixture) fixture = {0};
        if (!open_furnace(&fixture, is_on ? subject : &without, BOUNCES, outcome) ||
            !fixture_render(
                &fixture, (ltl_job){.stream.seed = subject->seed, .spp = 4, .threads = 1}, outcome))
            return;
        errors[is_on] = squared_error(&fixture, truth);
    }
    bool is_unbiased = check_declared_bias(subject) == LTL_UNBIASED;
    if (is_unbiased && fabs(errors[1] / errors[0] - 1) > 1e-4)
        check_fail(outcome, "it changes the picture, so it must be declared LTL_BIASED");
    else if (!is_unbiased && errors[1] > 0.9 * errors[0])
        check_fail(outcome, "the squared error of an evenly lit wall is %.3g times what it was",
                   errors[1] / errors[0]);
}

/* An experiment resolves a frame at every budget, and must get what a single render gets. */
static void memory(const check_subject *subject, check_outcome *outcome)
{
    g_auto(check_fixture) fixture = {0};
    ltl_job job = {.stream.seed = subject->seed, .spp = 2, .threads = 1};
    if (!open_furnace(&fixture, subject, BOUNCES, outcome) ||
        !fixture_render(&fixture, job, outcome) || !fixture_prepare(&fixture, job, outcome))
        return;
    g_autoptr(ltl_image) stepped = ltl_image_new(SIDE, SIDE, NULL);
    for (int pass = 0; pass < job.spp && ltl_frame_run(fixture.frame, 1, NULL); pass++)
        ltl_frame_resolve(fixture.frame, stepped);
    check_observe(subject->transcript, stepped->values, fixture_length(&fixture) * sizeof(float));
    for (size_t i = 0; i < fixture_length(&fixture); i++)
        if (stepped->values[i] != fixture.picture->values[i])
            check_fail(outcome, "the picture depends on an earlier call; it must set all of `out`, "
                                "and keep history only in the film");
}

const check_test denoiser_tests[] = {
    {"even", "a picture without noise keeps its value", even},
    {"noise", "the error of an evenly lit wall falls", noise},
    {"memory", "a picture does not depend on those denoised before it", memory},
    CHECK_RENDERING,
    {0},
};
