/* Frames come in order, and within each every run of every method. So two references are held at a
 * time, and accelerators are built once a frame. */
#include "runner/sequence.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/reference.h"
#include "analysis/warnings.h"
#include "render/reprojection.h"
#include "results/folder.h"
#include "results/manifest.h"
#include "run/animation.h"
#include "run/bad_samples.h"
#include "runner/evidence.h"
#include "runner/reel.h"
#include "runner/survey.h"

typedef struct {
    const plan *work;
    int index;
    loaded_scene *place;
    const char *folder;
    console *out;
    scene_result *result;

    ltl_image *image; /* working space */
    timesheet sheet;
    int methods;
    reel *reels; /* by method */

    /* Of this frame and the last. They share a yardstick while nothing moves. */
    yardstick yardsticks[2], *now, *before;
    ltl_gbuffer *gbuffer;
    int *earlier;
    double weight_noise; /* the most, over the frames' gauges */
} sequence;

static void sequence_clear(sequence *self)
{
    for (int m = 0; m < self->methods; m++)
        reel_clear(&self->reels[m]);
    for (int k = 0; k < 2; k++)
        yardstick_clear(&self->yardsticks[k]);
    ltl_image_free(self->image);
    timesheet_clear(&self->sheet);
    g_free(self->reels);
    free(self->gbuffer);
    free(self->earlier);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(sequence, sequence_clear)

bool sequence_check(const experiment *source, GError **error)
{
    for (int m = 0; m < (int)source->methods->len; m++)
        if (entry_at(source->methods, m)->command)
            return ltl_fail(error, "%sa command cannot take part in a sequence of frames",
                            entry_at(source->methods, m)->place);
    if (names_an_image(source->reference))
        return ltl_fail(error,
                        "each frame needs its own reference, so give a method, not an image");
    return source->metric != METRIC_OTHER ||
           ltl_fail(error, "flicker is measured with mse or relmse, not with %s",
                    experiment_metric_name(source));
}

static bool save_frame(const sequence *self, const char *stem, int frame, GError **error)
{
    g_autofree char *name = folder_frame_stem(stem, frame);
    return folder_save_image(self->folder, name, self->image, error);
}

/* Every frame's reference has the same random numbers, which keeps the noise of its changes low,
 * and lets any sequence that passes through a pose use it. */
static bool obtain_reference(sequence *self, int frame, GError **error)
{
    const scene_plan *planned = &self->work->scenes[self->index];
    const char *digest = planned->poses[frame];
    self->before = self->now;
    if (frame == 0 || strcmp(planned->poses[frame - 1], digest) != 0) {
        self->now = &self->yardsticks[self->now == &self->yardsticks[0]];
        yardstick_clear(self->now);
        *self->now = (yardstick){0};
        yardstick_order order = {self->work->kept, digest, planned->part_spp, &planned->reference,
                                 planned->part_seconds};
        if (!yardstick_make(self->now, order, self->place, self->result, self->out, error))
            return false;
    }
    self->weight_noise =
        fmax(self->weight_noise, self->now->gauges[self->work->source->metric].weight_noise);
    for (size_t i = 0; i < ltl_image_length(self->image); i++)
        self->image->values[i] = (float)self->now->reference.mean[i];
    g_autofree char *stem = g_strconcat(self->result->stem, ".reference", NULL);
    return save_frame(self, stem, frame, error);
}

/* The caller clears the step, which stays empty in the first frame. */
static bool follow_surfaces(sequence *self, int frame, ltl_step *step, GError **error)
{
    loaded_scene *place = self->place;
    ltl_job job = place->job;
    job.stage = loaded_scene_stage(place, NULL, error);
    ltl_gbuffer *now = job.stage ? ltl_gbuffer_new(&job, place->motion, frame, error) : NULL;
    if (now && frame > 0)
        ltl_reproject(now, self->gbuffer, place->motion, self->earlier);
    free(self->gbuffer);
    self->gbuffer = now;
    const ltl_metric *metrics[METRIC_COUNT];
    for (int k = 0; k < METRIC_COUNT; k++)
        metrics[k] = (const ltl_metric *)ltl_registry_find(place->source->registry, LTL_METRIC,
                                                           metric_names[k], NULL);
    return now && (frame == 0 || ltl_step_init(step, &self->before->reference,
                                               &self->now->reference, self->earlier,
                                               metrics[METRIC_MSE], metrics[METRIC_RELMSE], error));
}

/* Methods take turns, run by run, so a machine that slows down slows them all alike. */
static bool shoot_frame(sequence *self, int frame, GError **error)
{
    g_auto(ltl_step) step = {0};
    if (!animation_go_to(self->place, frame, error) || !obtain_reference(self, frame, error) ||
        !follow_surfaces(self, frame, &step, error))
        return false;
    workshop shop = {self->work, self->index, self->place, self->out, NULL};
    for (int run = 0; run < self->result->design.runs; run++)
        for (int m = 0; m < self->methods; m++)
            if (!reel_add(&self->reels[m], &shop, run, &self->sheet, error))
                return false;
    for (reel *cells = self->reels; cells < self->reels + self->methods; cells++)
        if (!shelf_read(&(shelf){&cells->now, 0}, 0, self->image->values, error) ||
            !save_frame(self, cells->result->stem, frame, error) ||
            !reel_measure(cells, frame, self->now->gauges, frame ? &step : NULL, error))
            return false;
    return true;
}

static bool set_up(sequence *self, GError **error)
{
    const experiment *source = self->work->source;
    int methods = (int)source->methods->len;
    self->result->design.parts = LTL_REFERENCE_PARTS;
    self->image = loaded_scene_image(self->place, error);
    size_t length = self->image ? ltl_image_length(self->image) : 0;
    self->earlier = self->image ? ltl_allocate(length / 3, sizeof(int), error) : NULL;
    if (!self->earlier)
        return false;
    scene_add_methods(self->result, source);
    self->sheet = timesheet_new(methods);
    self->reels = g_new0(reel, (gsize)methods);
    for (; self->methods < methods; self->methods++) {
        int m = self->methods;
        self->reels[m] = (reel){entry_at(source->methods, m), method_at(self->result, m),
                                self->result->design, .number = m};
    }
    bool ready = true;
    for (int m = 0; ready && m < methods; m++)
        ready = reel_init(&self->reels[m], source->frames, length / 3, error);
    return ready;
}

static bool conclude(sequence *self, results *measured, GError **error)
{
    const experiment *source = self->work->source;
    const scene_plan *planned = &self->work->scenes[self->index];
    for (int m = 0; m < self->methods; m++) {
        reel *cells = &self->reels[m];
        reel_finish(cells, source->frames, timesheet_timed(&self->sheet), self->image);
        warn_of_method(self->result, self->place, cells->method, (ltl_faults){0});
        if (cells->fault)
            g_ptr_array_add(self->result->warnings, g_steal_pointer(&cells->fault));
        g_autofree char *path = folder_image_path(self->folder, cells->result->stem, "flicker.exr");
        if (!ltl_image_write(self->image, path, error) ||
            !evidence_of_sequence(cells->result, cells->means, cells->design, self->folder, error))
            return false;
    }
    timesheet_warn(&self->sheet, self->result);
    warn_of_scene(self->result, self->place);
    warn_of_reference(self->result, self->work->source, planned, self->weight_noise);
    json_object_del(self->now->details, "digest"); /* each frame has its own */
    json_t *details =
        manifest_add_scene(measured->manifest, source, self->place->name, &self->place->job,
                           planned->digest, json_incref(self->now->details), self->result);
    timesheet_describe(&self->sheet, details);
    json_object_set_new(details, "camera_path", json_text(animation_path_name(self->place)));
    return animation_go_to(self->place, 0, error) &&
           survey_lights(self->place, self->result, details, self->folder, error);
}

bool sequence_run(const plan *work, int scene, loaded_scene *place, const char *folder,
                  results *measured, console *out, GError **error)
{
    g_auto(sequence) self = {work,  scene,
                             place, folder,
                             out,   .result = results_begin_scene(measured, work->source, scene)};
    g_assert(work->source->frames > 0);
    if (!set_up(&self, error))
        return false;
    for (int frame = 0; frame < work->source->frames; frame++)
        if (!shoot_frame(&self, frame, error))
            return ltl_fail_at(error, "frame %d: ", frame);
    return conclude(&self, measured, error);
}
