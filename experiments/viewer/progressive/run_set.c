#include "viewer/progressive/run_set.h"

#include "run/render_loop.h"

run_set *run_set_new(run_set_options options)
{
    run_set *self = g_new(run_set, 1);
    *self = (run_set){options, .frames = g_new0(ltl_frame *, (gsize)options.count),
                      .images = g_new0(ltl_image *, (gsize)options.count)};
    ltl_instance_parse(&self->method, options.loaded->spec->registry, LTL_INTEGRATOR,
                       options.method, &self->failure);
    return self;
}

static void drop_frames(run_set *self)
{
    for (int run = 0; run < self->options.count; run++)
        g_clear_pointer(&self->frames[run], ltl_frame_free);
}

static void drop_all(run_set *self)
{
    drop_frames(self);
    for (int run = 0; run < self->options.count; run++)
        g_clear_pointer(&self->images[run], ltl_image_free);
    g_clear_pointer(&self->aov, ltl_image_free);
    self->spp = self->target_spp = 0;
}

void run_set_free(run_set *self)
{
    if (!self)
        return;
    drop_all(self);
    ltl_instance_clear(&self->method);
    g_clear_error(&self->failure);
    g_free(self->frames);
    g_free(self->images);
    g_free(self);
}

bool run_set_is_in_round(const run_set *self)
{
    return self->target_spp > self->spp;
}

bool run_set_has_work(const run_set *self, int most)
{
    return !self->failure && (run_set_is_in_round(self) || self->spp < most);
}

int run_set_next_checkpoint(const run_set *self, int most)
{
    return self->spp ? (int)MIN((int64_t)1 << g_bit_storage((gulong)self->spp), most) : 1;
}

int run_set_next_target(const run_set *self, double seconds, int most)
{
    int next_checkpoint = run_set_next_checkpoint(self, most);
    if (self->spp == 0 || ltl_method_needs_whole_set(&self->method))
        return next_checkpoint;
    return self->spp +
           ltl_frame_passes_within(self->frames[0], seconds, next_checkpoint - self->spp);
}

void run_set_begin_round(run_set *self, int target_spp)
{
    self->target_spp = target_spp;
    self->next = 0;
    if (ltl_method_needs_whole_set(&self->method))
        drop_frames(self);
}

bool run_set_has_reached_target(const run_set *self)
{
    return self->failure || self->next == self->options.count;
}

static ltl_frame *prepare(run_set *self)
{
    loaded_scene part = *self->options.loaded;
    part.job.region = self->options.region;
    part.job = ltl_job_completed(part.job);
    int spp = ltl_method_needs_whole_set(&self->method) ? self->target_spp : 0;
    return loaded_scene_frame(&part, &self->method, self->options.purpose, self->next, spp,
                              &self->failure);
}

void run_set_step(run_set *self)
{
    ltl_frame *frame = self->frames[self->next];
    if (!frame) {
        self->frames[self->next] = prepare(self);
    } else {
        int passes =
            ltl_frame_passes_within(frame, 2 * STEP_SECONDS, self->target_spp - frame->passes);
        ltl_frame_run(frame, passes, &self->failure);
        self->next += frame->passes == self->target_spp;
    }
    if (self->failure)
        drop_all(self);
}

static void resolve_aov(run_set *self)
{
    const ltl_frame *first = self->frames[0];
    if (!self->aov)
        self->aov =
            ltl_image_new(first->job.region.width, first->job.region.height, &self->failure);
    if (self->aov)
        ltl_frame_resolve_aov(first, (ltl_aov)g_bit_nth_lsf(first->job.aovs, -1), self->aov);
}

void run_set_resolve(run_set *self)
{
    self->faults = (ltl_faults){0};
    for (int run = 0; !self->failure && run < self->options.count; run++) {
        const ltl_frame *frame = self->frames[run];
        if (!self->images[run])
            self->images[run] =
                ltl_image_new(frame->job.region.width, frame->job.region.height, &self->failure);
        double resolving = self->images[run] ? timed_resolve(frame, self->images[run]) : 0;
        if (run == 0)
            self->seconds = frame->seconds + resolving;
        ltl_faults_add(&self->faults, ltl_frame_faults(frame));
    }
    if (!self->failure && self->frames[0]->job.aovs)
        resolve_aov(self);
    if (self->failure) {
        drop_all(self);
        return;
    }
    self->spp = self->target_spp;
}

void run_set_advance(run_set *self, double seconds, int most)
{
    if (!run_set_is_in_round(self))
        run_set_begin_round(self, run_set_next_target(self, seconds, most));
    run_set_step(self);
    if (run_set_has_reached_target(self))
        run_set_resolve(self);
}

double run_set_seconds_so_far(const run_set *self)
{
    return fmax(self->seconds, self->frames[0] ? self->frames[0]->seconds : 0);
}
