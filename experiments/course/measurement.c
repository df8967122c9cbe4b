/* A number that is measured on a render, and must lie within bounds. Each run gives an independent
 * estimate of it, so its standard error is known. Work is counted in rays, never in seconds. */
#include "course/test.h"

#include <stdlib.h>

#include "check/fixture.h"
#include "render/reprojection.h"
#include "scene/animation/camera_path.h"
#include "scene/open.h"

typedef enum { MEAN, VARIANCE, RAYS, COST, BIAS2, FLICKER } measure;
static const char *const measure_names[] = {"mean",  "variance", "rays", "cost",
                                            "bias2", "flicker",  NULL};
static const char *const measure_phrases[] = {
    "the mean of the picture", "the variance of a sample", "the number of rays for a sample",
    "variance times rays",     "the squared bias",         "the flicker"};

/* Nearer to a bound than this many standard errors, chance might have decided. */
#define SAFE_MARGIN 5

typedef struct {
    const course_test *test;
    test_context context;
    check_outcome *outcome;
    check_fixture fixture;
    ltl_instance methods[2]; /* the one that is measured, and the reference */
    ltl_camera_path camera_path;
    ltl_motion *motion;
    ltl_history histories[4];
    int frame;
    double rays; /* for each sample of the last picture */
} studio;

/* The bench only borrows its method. */
static void studio_clear(studio *self)
{
    self->fixture.method = (ltl_instance){0};
    ltl_motion_free(self->motion);
    fixture_clear(&self->fixture);
    for (int i = 0; i < 2; i++)
        ltl_instance_clear(&self->methods[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(self->histories); i++)
        ltl_history_clear(&self->histories[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(studio, studio_clear)

/* A scene's own walk and moves are followed; without them it is still. */
static bool go_to(studio *self, int frame, GError **error)
{
    check_fixture *fixture = &self->fixture;
    self->frame = frame;
    g_clear_pointer(&fixture->frame, ltl_frame_free);
    if (ltl_motion_pose(self->motion, frame) || !fixture->stage) {
        ltl_stage_free(fixture->stage);
        fixture->stage = ltl_stage_new(&(ltl_job){.scene = fixture->scene, .threads = 1},
                                       &self->methods[0], error);
    }
    return fixture->stage && ltl_camera_path_at(&self->camera_path, fixture->scene, frame,
                                                &fixture->scene->camera, error);
}

static bool studio_open(studio *self, const char *method, GError **error)
{
    const course_test *test = self->test;
    const ltl_registry *registry = self->context.registry;
    g_autofree char *path = g_build_filename(self->context.folder, test->scene, NULL);
    ltl_scene *scene = self->fixture.scene =
        ltl_scene_open(ltl_scene_is_file(test->scene, registry) ? path : test->scene, registry,
                       (ltl_scene_options){0}, error);
    if (!scene || !ltl_instance_parse(&self->methods[0], registry, LTL_INTEGRATOR, method, error) ||
        (test->reference &&
         !ltl_instance_parse(&self->methods[1], registry, LTL_INTEGRATOR, test->reference, error)))
        return false;
    if (test->size)
        ltl_camera_resize(&scene->camera, test->size, test->size);
    if (test->bounces != LTL_SCENE_LIMIT)
        scene->bounces = test->bounces;
    const ltl_script *script = scene->script;
    self->camera_path = (ltl_camera_path){.kind = script->keys->len ? LTL_WALK : LTL_STILL,
                                          .keys = script->keys,
                                          .rest = scene->camera};
    self->motion = ltl_motion_new(scene, script->moves, error);
    return self->motion && go_to(self, test->frame, error);
}

/* Picture 0 or 1 of a run, which are independent; or NULL. */
static double *shoot(studio *self, bool is_reference, int run, int picture)
{
    check_fixture *fixture = &self->fixture;
    fixture->method = self->methods[is_reference];
    ltl_job job = {.stream = {self->context.seed, is_reference ? LTL_FOR_REFERENCE : LTL_FOR_RUN,
                              (uint32_t)(2 * run + picture), (uint32_t)self->frame},
                   .spp = self->test->spp,
                   .threads = 1};
    if (self->test->measure == FLICKER)
        job.history = &self->histories[2 * is_reference + picture];
    const double *values =
        self->outcome->failed ? NULL : fixture_render(fixture, job, self->outcome);
    if (!values)
        return NULL;
    self->rays =
        3 * (double)ltl_frame_rays(fixture->frame) / (double)fixture_length(fixture) / job.spp;
    return g_memdup2(values, fixture_length(fixture) * sizeof *values);
}

/* The mean product of two independent errors is the square of what they share, without the noise
 * of either. */
static double *error_of(studio *self, int run, int picture)
{
    g_autofree double *reference = shoot(self, true, run, picture);
    double *values = reference ? shoot(self, false, run, picture) : NULL;
    for (size_t i = 0; values && i < fixture_length(&self->fixture); i++)
        values[i] -= reference[i];
    return values;
}

static double estimate(studio *self, int run)
{
    measure asked = (measure)self->test->measure;
    g_autofree double *a = asked == BIAS2 ? error_of(self, run, 0) : shoot(self, false, run, 0);
    if (!a || asked == RAYS)
        return self->rays;
    g_autofree double *b = asked == MEAN    ? NULL
                           : asked == BIAS2 ? error_of(self, run, 1)
                                            : shoot(self, false, run, 1);
    double sum = 0;
    size_t length = fixture_length(&self->fixture);
    for (size_t i = 0; !self->outcome->failed && i < length; i++)
        sum += !b               ? a[i]
               : asked == BIAS2 ? a[i] * b[i]
                                : self->test->spp * (a[i] - b[i]) * (a[i] - b[i]) / 2;
    return sum / (double)length * (asked == COST ? self->rays : 1);
}

/* One picture's errors against two references, and what its pixels show. */
typedef struct {
    double *errors[2];
    ltl_gbuffer *gbuffer;
} still;

static void still_clear(still *self)
{
    g_free(self->errors[0]);
    g_free(self->errors[1]);
    free(self->gbuffer);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(still, still_clear)

static bool take_still(studio *self, int run, still *taken, GError **error)
{
    g_autofree double *values = shoot(self, false, run, 0);
    for (int k = 0; k < 2; k++) {
        taken->errors[k] = shoot(self, true, run, k);
        if (!values || !taken->errors[k])
            return false;
        for (size_t i = 0; i < fixture_length(&self->fixture); i++)
            taken->errors[k][i] = values[i] - taken->errors[k][i];
    }
    taken->gbuffer = ltl_gbuffer_new(&self->fixture.frame->job, self->motion, self->frame, error);
    return taken->gbuffer != NULL;
}

static double change_between(const studio *self, const still *before, const still *now)
{
    size_t length = fixture_length(&self->fixture);
    g_autofree int *earlier = g_new(int, length / 3);
    ltl_reproject(now->gbuffer, before->gbuffer, self->motion, earlier);
    double sum = 0, count = 0;
    for (size_t i = 0; i < length; i++) {
        if (earlier[i / 3] < 0)
            continue;
        size_t then = 3 * (size_t)earlier[i / 3] + i % 3;
        sum += (now->errors[0][i] - before->errors[0][then]) *
               (now->errors[1][i] - before->errors[1][then]);
        count++;
    }
    return sum / count;
}

enum { FLICKER_STEPS = 8 };

static double estimate_flicker(studio *self, int run, GError **error)
{
    g_auto(still) before = {0};
    double sum = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(self->histories); i++)
        ltl_history_clear(&self->histories[i]);
    for (int step = 0; step <= FLICKER_STEPS; step++) {
        still now = {0};
        bool is_taken =
            go_to(self, self->test->frame + step, error) && take_still(self, run, &now, error);
        sum += is_taken && step > 0 ? change_between(self, &before, &now) : 0;
        still_clear(&before);
        before = now;
        if (!is_taken)
            return NAN;
    }
    return sum / FLICKER_STEPS;
}

static ltl_tally tally_runs(const course_test *test, test_context context, const char *method,
                            check_outcome *outcome)
{
    g_autoptr(GError) error = NULL;
    g_auto(studio) self = {.test = test, .context = context, .outcome = outcome};
    ltl_tally runs = {0};
    check_set_context(outcome, "%s on %s", method, test->scene);
    studio_open(&self, method, &error);
    for (int run = 0; run < test->runs && !error && !outcome->failed; run++)
        ltl_tally_add(&runs, test->measure == FLICKER ? estimate_flicker(&self, run, &error)
                                                      : estimate(&self, run));
    if (error)
        check_fail(outcome, "it cannot start: %s", error->message);
    return runs;
}

static char *bounds_text(bounds range)
{
    if (!isnan(range.equals))
        return g_strdup_printf("%.4g, give or take %.2g", range.equals, range.high - range.equals);
    if (isfinite(range.low + range.high))
        return g_strdup_printf("from %.4g to %.4g", range.low, range.high);
    return g_strdup_printf("at %s %.4g", isfinite(range.low) ? "least" : "most",
                           isfinite(range.low) ? range.low : range.high);
}

static void run_measurement(const course_test *test, test_context context, check_outcome *outcome)
{
    ltl_tally own = tally_runs(test, context, test->method, outcome);
    double value = own.mean, error = ltl_tally_error(own);
    if (test->over && !outcome->failed) {
        context.seed = ~context.seed;
        ltl_tally other = tally_runs(test, context, test->over, outcome);
        value /= other.mean;
        error = hypot(error, value * ltl_tally_error(other)) / fabs(other.mean);
    }
    check_set_context(outcome, "%s%s%s, on %s at %d spp", test->method, test->over ? " over " : "",
                      test->over ? test->over : "", test->scene, test->spp);
    g_autofree char *usual =
        g_strconcat(test->over ? "the ratio of " : "", measure_phrases[test->measure], NULL);
    g_autofree char *wanted = bounds_text(test->range);
    double margin = fmin(fabs(value - test->range.low), fabs(value - test->range.high));
    g_autofree char *text = g_strdup_printf(
        "%s is %.4g ± %.2g, and should be %s%s", test->what ? test->what : usual, value, error,
        wanted, margin < SAFE_MARGIN * error ? "; that is too close to be sure" : "");
    if (bounds_hold(test->range, value))
        check_note(outcome, "%s", text);
    else
        check_fail(outcome, "%s", text);
}

bool measurement_read(fields entry, course_test *test, GError **error)
{
    test->run = run_measurement;
    test->spp = 4;
    test->runs = 24;
    test->bounces = LTL_SCENE_LIMIT;
    if (!fields_check(entry,
                      "measure what scene method over reference size spp runs bounces frame equals "
                      "within at-least at-most hint",
                      "scene method", error) ||
        !fields_choice(entry, "measure", measure_names, &test->measure, error) ||
        !fields_text(entry, "what", &test->what, error) ||
        !fields_text(entry, "scene", &test->scene, error) ||
        !fields_text(entry, "method", &test->method, error) ||
        !fields_text(entry, "over", &test->over, error) ||
        !fields_text(entry, "reference", &test->reference, error) ||
        !fields_int(entry, "size", 1, 4096, &test->size, error) ||
        !fields_int(entry, "spp", 1, LTL_MOST_SPP, &test->spp, error) ||
        !fields_int(entry, "runs", 2, 100000, &test->runs, error) ||
        !fields_int(entry, "bounces", 0, LTL_MOST_BOUNCES, &test->bounces, error) ||
        !fields_int(entry, "frame", 0, LTL_MOST_FRAMES - 1 - FLICKER_STEPS, &test->frame, error) ||
        !fields_bounds(entry, &test->range, error))
        return false;
    return (test->measure >= BIAS2) == (test->reference != NULL) ||
           fields_fail(entry, NULL, error,
                       "bias2 and flicker need a 'reference', and no other does");
}
