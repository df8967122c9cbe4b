#include "viewer/ensemble.h"

ensemble *ensemble_new(ensemble_plan plan)
{
    ensemble *self = g_new(ensemble, 1);
    *self = (ensemble){plan, .frames = g_new0(ltl_frame *, (gsize)plan.count),
                       .images = g_new0(ltl_image *, (gsize)plan.count)};
    ltl_instance_parse(&self->method, plan.place->source->registry, LTL_INTEGRATOR, plan.method,
                       &self->failure);
    return self;
}

static void drop_frames(ensemble *self)
{
    for (int run = 0; run < self->plan.count; run++)
        g_clear_pointer(&self->frames[run], ltl_frame_free);
}

static void drop_all(ensemble *self)
{
    drop_frames(self);
    for (int run = 0; run < self->plan.count; run++)
        g_clear_pointer(&self->images[run], ltl_image_free);
    self->spp = self->goal = 0;
}

void ensemble_free(ensemble *self)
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

bool ensemble_is_in_round(const ensemble *self)
{
    return self->goal > self->spp;
}

bool ensemble_has_work(const ensemble *self, int most)
{
    return !self->failure && (ensemble_is_in_round(self) || self->spp < most);
}

int ensemble_milestone(const ensemble *self, int most)
{
    return self->spp ? (int)MIN((int64_t)1 << g_bit_storage((gulong)self->spp), most) : 1;
}

int ensemble_reach(const ensemble *self, double seconds, int most)
{
    int milestone = ensemble_milestone(self, most);
    if (self->spp == 0 || ltl_method_needs_whole_set(&self->method))
        return milestone;
    return self->spp + ltl_frame_passes_within(self->frames[0], seconds, milestone - self->spp);
}

void ensemble_aim(ensemble *self, int goal)
{
    self->goal = goal;
    self->next = 0;
    if (ltl_method_needs_whole_set(&self->method))
        drop_frames(self);
}

bool ensemble_has_arrived(const ensemble *self)
{
    return self->failure || self->next == self->plan.count;
}

static ltl_frame *prepare(ensemble *self)
{
    loaded_scene part = *self->plan.place;
    part.job.region = self->plan.region;
    part.job = ltl_job_completed(part.job);
    int spp = ltl_method_needs_whole_set(&self->method) ? self->goal : 0;
    return loaded_scene_frame(&part, &self->method, self->plan.purpose, self->next, spp,
                              &self->failure);
}

void ensemble_step(ensemble *self)
{
    ltl_frame *frame = self->frames[self->next];
    if (!frame) {
        self->frames[self->next] = prepare(self);
    } else {
        int passes = ltl_frame_passes_within(frame, 2 * STEP_SECONDS, self->goal - frame->passes);
        ltl_frame_run(frame, passes, &self->failure);
        self->next += frame->passes == self->goal;
    }
    if (self->failure)
        drop_all(self);
}

void ensemble_conclude(ensemble *self)
{
    self->faults = (ltl_faults){0};
    for (int run = 0; !self->failure && run < self->plan.count; run++) {
        const ltl_frame *frame = self->frames[run];
        if (!self->images[run])
            self->images[run] =
                ltl_image_new(frame->job.region.width, frame->job.region.height, &self->failure);
        if (self->images[run])
            ltl_frame_resolve(frame, self->images[run]);
        ltl_faults_add(&self->faults, ltl_frame_faults(frame));
    }
    if (self->failure) {
        drop_all(self);
        return;
    }
    self->spp = self->goal;
    self->seconds = self->frames[0]->seconds;
}

void ensemble_advance(ensemble *self, double seconds, int most)
{
    if (!ensemble_is_in_round(self))
        ensemble_aim(self, ensemble_reach(self, seconds, most));
    ensemble_step(self);
    if (ensemble_has_arrived(self))
        ensemble_conclude(self);
}

double ensemble_seconds_so_far(const ensemble *self)
{
    return fmax(self->seconds, self->frames[0] ? self->frames[0]->seconds : 0);
}

moments ensemble_moments(const ensemble *self, int first, size_t index)
{
    int count = self->plan.count - first;
    double sum = 0, squares = 0;
    for (int run = first; run < self->plan.count; run++)
        sum += (double)self->images[run]->values[index];
    double mean = sum / count;
    for (int run = first; run < self->plan.count; run++) {
        double distance = (double)self->images[run]->values[index] - mean;
        squares += distance * distance;
    }
    return (moments){mean, squares / (count - 1)};
}
