#include "viewer/errors/live_error.h"

/* The reference must grow by this factor before pictures are measured again. */
#define WORTHWHILE_GROWTH 1.2

/* A checkpoint is not measured again once its interval is this narrow, over its error. */
#define NARROW_ENOUGH 0.04

static void clear_checkpoint(void *picture)
{
    ltl_image_free(((checkpoint *)picture)->image);
}

live_error *live_error_new(run_set *parts, const ltl_image *given, const ltl_metric *metric)
{
    live_error *self = g_new(live_error, 1);
    *self = (live_error){parts, given, .metric = metric};
    for (int s = 0; s < MOST_SIDES; s++) {
        self->checkpoints[s] = g_array_new(FALSE, FALSE, sizeof(checkpoint));
        g_array_set_clear_func(self->checkpoints[s], clear_checkpoint);
    }
    return self;
}

static void drop_gauge(live_error *self)
{
    ltl_gauge_clear(&self->gauge);
    ltl_reference_clear(&self->reference);
    self->gauged_spp = 0;
}

void live_error_free(live_error *self)
{
    if (!self)
        return;
    drop_gauge(self);
    run_set_free(self->parts);
    for (int s = 0; s < MOST_SIDES; s++)
        g_array_unref(self->checkpoints[s]);
    g_clear_error(&self->failure);
    g_free(self);
}

static checkpoint *checkpoint_at(const live_error *self, int side, guint index)
{
    return &g_array_index(self->checkpoints[side], checkpoint, index);
}

static curve_point unmeasured(int spp, double seconds)
{
    return (curve_point){spp, seconds, {NAN, NAN, NAN}, 0};
}

void live_error_set_metric(live_error *self, const ltl_metric *metric)
{
    self->metric = metric;
    drop_gauge(self);
    for (int s = 0; s < MOST_SIDES; s++) {
        self->latest[s] = (checkpoint){0};
        for (guint i = 0; i < self->checkpoints[s]->len; i++) {
            curve_point *point = &checkpoint_at(self, s, i)->point;
            *point = unmeasured(point->spp, point->seconds);
        }
    }
}

void live_error_reset(live_error *self)
{
    for (int s = 0; s < MOST_SIDES; s++) {
        g_array_set_size(self->checkpoints[s], 0);
        self->latest[s] = (checkpoint){0};
    }
}

void live_error_record(live_error *self, const method_pair *pictures)
{
    for (int s = 0; s < pictures->count && !self->failure; s++) {
        const run_set *side = pictures->sides[s];
        if (side->spp != (int64_t)1 << self->checkpoints[s]->len)
            continue;
        checkpoint copy = {unmeasured(side->spp, side->seconds),
                           ltl_image_copy(side->images[0], &self->failure), true};
        g_array_append_val(self->checkpoints[s], copy);
    }
}

static bool gauge_is_due(const live_error *self, bool is_final)
{
    int spp = self->parts ? self->parts->spp : 1;
    return spp > self->gauged_spp && (is_final || spp >= WORTHWHILE_GROWTH * self->gauged_spp);
}

static void make_gauge(live_error *self)
{
    drop_gauge(self);
    ltl_reference *reference = &self->reference;
    reference->count = self->parts ? LTL_REFERENCE_PARTS : 1;
    for (int part = 0; part < reference->count && !self->failure; part++)
        reference->parts[part] =
            ltl_image_copy(self->parts ? self->parts->images[part] : self->given, &self->failure);
    if (self->failure || !ltl_reference_finish(reference, &self->failure) ||
        !ltl_gauge_init(&self->gauge, reference, self->metric, &self->failure))
        return;
    self->gauged_spp = self->parts ? self->parts->spp : 1;
    for (int s = 0; s < MOST_SIDES; s++) {
        self->latest[s].is_due = true;
        for (guint i = 0; i < self->checkpoints[s]->len; i++) {
            ltl_interval error = checkpoint_at(self, s, i)->point.error;
            checkpoint_at(self, s, i)->is_due =
                !(error.high - error.low < NARROW_ENOUGH * error.value);
        }
    }
}

static void measure(live_error *self, checkpoint *picture, const ltl_image *image)
{
    g_auto(ltl_estimate) error = {0};
    picture->is_due = false;
    if (!ltl_single_run_error(&error, image, &self->gauge, self->metric, &self->failure))
        return;
    picture->point.error = error.interval;
    picture->point.cautions = ltl_estimate_cautions(&error);
}

static checkpoint *due_checkpoint(const live_error *self, const method_pair *pictures)
{
    for (int s = 0; s < pictures->count; s++)
        for (guint i = 0; i < self->checkpoints[s]->len; i++)
            if (checkpoint_at(self, s, i)->is_due)
                return checkpoint_at(self, s, i);
    return NULL;
}

static bool latest_is_due(const live_error *self, const method_pair *pictures, int side)
{
    int spp = pictures->sides[side]->spp;
    return spp > 0 && (self->latest[side].is_due || self->latest[side].point.spp != spp);
}

bool live_error_has_work(const live_error *self, const method_pair *pictures, bool is_final)
{
    bool has_pictures = due_checkpoint(self, pictures) || latest_is_due(self, pictures, 0) ||
                        latest_is_due(self, pictures, pictures->count - 1);
    return !self->failure && (gauge_is_due(self, is_final) || (self->gauged_spp && has_pictures));
}

/* Both sides' latest pictures are measured in one step, so that their errors compare. */
static void measure_latest(live_error *self, const method_pair *pictures)
{
    for (int s = 0; s < pictures->count && !self->failure; s++) {
        const run_set *side = pictures->sides[s];
        if (!latest_is_due(self, pictures, s))
            continue;
        self->latest[s].point = unmeasured(side->spp, side->seconds);
        measure(self, &self->latest[s], side->images[0]);
    }
}

void live_error_step(live_error *self, const method_pair *pictures, bool is_final)
{
    checkpoint *due = self->gauged_spp ? due_checkpoint(self, pictures) : NULL;
    if (due) {
        measure(self, due, due->image);
        return;
    }
    if (gauge_is_due(self, is_final))
        make_gauge(self);
    measure_latest(self, pictures);
}

GArray *live_error_curve(const live_error *self, int side)
{
    GArray *curve = g_array_new(FALSE, FALSE, sizeof(curve_point));
    curve_point latest = self->latest[side].point;
    for (guint i = 0; i < self->checkpoints[side]->len; i++) {
        curve_point point = checkpoint_at(self, side, i)->point;
        if (point.spp < latest.spp && !isnan(point.error.value))
            g_array_append_val(curve, point);
    }
    if (latest.spp)
        g_array_append_val(curve, latest);
    return curve;
}
