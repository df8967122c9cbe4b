/* What the tests of all families share: scenes with the subject in them, and thresholds. */
#ifndef LTL_CHECK_FIXTURE_H
#define LTL_CHECK_FIXTURE_H

#include "check/check.h"
#include "measure/hypothesis.h"
#include "render/frame.h"

/* A check makes up to a few hundred comparisons, so these fail a correct module on under one seed
 * in ten thousand. */
#define CHECK_SIGMAS 5.5
#define CHECK_LEAST_P 1e-7

/* Less light than this is only the rounding of a black surface's formulas. */
#define CHECK_BLACK 1e-6

/* What the subject is held to. One that is biased or consistent is excused some errors. */
static inline ltl_bias check_declared_bias(const check_subject *subject)
{
    int bias = check_observe_int(subject->transcript, (int)ltl_instance_bias(&subject->instance));
    return subject->must_be_unbiased || bias < 0 || bias > LTL_PITFALL ? LTL_UNBIASED
                                                                       : (ltl_bias)bias;
}

/* Four uniform numbers, for a test's own use. */
ltl_vec4 check_numbers(const check_subject *subject, int item, int draw);

/* Case `index` of 81, in which each number is 0, a half, or the largest float below 1. */
enum { CHECK_EXTREMES = 81 };
ltl_vec4 check_extreme_numbers(int index);

static inline bool check_is_finite_non_negative(ltl_rgb colour)
{
    return colour.x >= 0 && colour.y >= 0 && colour.z >= 0 && isfinite(ltl_largest(colour));
}

/* Such as "2.00 times too large" or "3.1% too small". */
typedef struct {
    char text[48];
} check_phrase;
check_phrase check_describe_ratio(double ratio);

typedef struct {
    ltl_scene *scene;
    ltl_instance method; /* the subject, or `path` with the subject in it */
    ltl_stage *stage;
    ltl_frame *frame; /* its job has the prepared modules */
    check_transcript transcript;
    ltl_image *picture; /* the last that was rendered */
    double rays;        /* that it took, for each sample */
} check_fixture;

void fixture_clear(check_fixture *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(check_fixture, fixture_clear)

/* Any trouble in these is a failure of the test. */

/* `name` is a file in scenes/ or a bundled scene, and `more` is appended to its text. A material
 * goes in place of the one that the scene calls "subject". */
bool fixture_open(check_fixture *self, const check_subject *subject, const char *name,
                  const char *more, check_outcome *outcome);

/* Replaces the frame. The job needs no scene or stage. */
bool fixture_prepare(check_fixture *self, ltl_job job, check_outcome *outcome);

/* The same, and then runs all its passes; a replay reads the picture instead. The result is the
 * values of `picture`, of which none is NaN, infinite or negative; or NULL. */
const float *fixture_render(check_fixture *self, ltl_job job, check_outcome *outcome);

/* Of all the values of the last picture. */
double fixture_mean(const check_fixture *self);

static inline size_t fixture_length(const check_fixture *self)
{
    return 3 * (size_t)self->scene->camera.width * (size_t)self->scene->camera.height;
}

/* From kernels.c. A kernel that is the subject, prepared; or NULL. It lasts as long as the fixture.
 */
const ltl_instance *check_prepared_kernel(check_fixture *fixture, const check_subject *subject,
                                          check_outcome *outcome);

float check_kernel_weight(const check_subject *subject, const ltl_instance *kernel, float t);

/* A test for every family that takes part in rendering. */
void check_rendering(const check_subject *subject, check_outcome *outcome);
#define CHECK_RENDERING                                                                            \
    {                                                                                              \
        "rendering", "a picture has no NaN, and depends on neither threads nor batches",           \
            check_rendering                                                                        \
    }

#endif
