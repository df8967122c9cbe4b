/* A frame with all that it needs, for tests that run it step by step. */
#ifndef TESTS_FRAMES_H
#define TESTS_FRAMES_H

#include "support/support.h"

typedef struct {
    ltl_stage *stage;
    ltl_frame *frame; /* NULL if it was refused */
    GError *error;    /* then why */
} test_frame;

static inline void test_frame_clear(test_frame *self)
{
    ltl_frame_free(self->frame);
    ltl_stage_free(self->stage);
    g_clear_error(&self->error);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(test_frame, test_frame_clear)

static inline test_frame test_frame_of(ltl_job job, const ltl_instance *method)
{
    test_frame self = {0};
    MUST((job.stage = self.stage = ltl_stage_new(&job, method, &error)));
    self.frame = ltl_frame_new(&job, method, &self.error);
    return self;
}

/* It has run so many passes, unless it was refused. */
static inline test_frame test_frame_after(ltl_job job, const char *method, int passes)
{
    g_auto(ltl_instance) instance = instance_of(LTL_INTEGRATOR, method);
    test_frame self = test_frame_of(job, &instance);
    if (self.frame)
        MUST(ltl_frame_run(self.frame, passes, &error));
    return self;
}

/* The colour, for an `aov` of LTL_AOV_COUNT. */
static inline ltl_image *picture_of(const ltl_frame *frame, ltl_aov aov)
{
    ck_assert(frame);
    ltl_image *image = ltl_image_new(frame->job.region.width, frame->job.region.height, NULL);
    if (aov == LTL_AOV_COUNT)
        ltl_frame_resolve(frame, image);
    else
        ltl_frame_resolve_aov(frame, aov, image);
    return image;
}

#define COLOUR LTL_AOV_COUNT

#endif
