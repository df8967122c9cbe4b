#include "support/photons.h"

open_frame open_frame_new(ltl_job job, const char *method)
{
    g_auto(ltl_instance) instance = instance_of(LTL_INTEGRATOR, method);
    open_frame self = {0};
    MUST((job.stage = self.stage = ltl_stage_new(&job, &instance, &error)));
    MUST((self.frame = ltl_frame_new(&job, &instance, &error)));
    return self;
}

void open_frame_clear(open_frame *self)
{
    ltl_frame_free(self->frame);
    ltl_stage_free(self->stage);
}

ltl_image *open_frame_picture(const open_frame *self, int passes)
{
    ltl_frame *frame = self->frame;
    MUST(ltl_frame_run(frame, passes - frame->passes, &error));
    ck_assert_uint_eq(ltl_frame_faults(frame).count, 0);
    ltl_image *image = ltl_image_new(frame->job.region.width, frame->job.region.height, NULL);
    ltl_frame_resolve(frame, image);
    return image;
}

tally means_of_runs(ltl_job job, const char *method, int runs)
{
    tally means = {0};
    job.threads = 1;
    for (int run = 0; run < runs; run++) {
        job.stream.run = (uint32_t)run;
        g_autoptr(ltl_image) image = render(job, method);
        tally_add(&means, tally_mean(tally_of(image, 0)));
    }
    return means;
}

bool tallies_agree(tally a, tally b)
{
    return fabs(tally_mean(a) - tally_mean(b)) <=
           SIGMAS * hypot(tally_error(a), tally_error(b)) + 1e-5 * fabs(tally_mean(b));
}
