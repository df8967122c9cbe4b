#include "run/cells.h"

#include <math.h>
#include <string.h>

#include "diagnostic/diagnostics.h"
#include "render/team.h"
#include "run/earlier_run.h"
#include "run/render_loop.h"
#include "support/machine.h"

/* A cell being rendered. */
typedef struct {
    const render_context *context;
    task item;
    const entry *method;
    loaded_scene *loaded;
    const ltl_team *team; /* NULL if the method cannot be split */
    ltl_image *image;
    cell record;
    cell_writer writer; /* in a team, only its leader has one */

    earlier_run earlier; /* that it goes on from; zero if there is none */
    char *earlier_path;
    cell earlier_record;
} cell_in_progress;

static void cell_in_progress_clear(cell_in_progress *self)
{
    cell_clear(&self->record);
    cell_clear(&self->earlier_record);
    g_free(self->earlier_path);
    ltl_image_free(self->image);
    cell_writer_clear(&self->writer);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(cell_in_progress, cell_in_progress_clear)

void cell_note_machine(cell *record, ltl_job job, const entry *method, const struct ltl_team *team)
{
    job.integrator = method->instance;
    job.team = team;
    record->processor = machine_for(&job);
    record->device = machine_device_for(&job);
}

static bool begin(cell_in_progress *self, const render_context *context, task item, GError **error)
{
    const entry *method = entry_at(context->plan->spec->methods, item.method);
    *self = (cell_in_progress){context, item, method,
                               plan_load_scene(context->plan, item.scene, item.frame, error),
                               .team = ltl_method_splits(&method->instance) ? context->team : NULL};
    self->image = self->loaded ? loaded_scene_image(self->loaded, error) : NULL;
    if (!self->image || !loaded_scene_warm_up(self->loaded, &method->instance, error))
        return false;
    cell_note_machine(&self->record, self->loaded->job, method, self->team);
    return true;
}

/* In a test of bias the two methods take different runs, so they are independent even if they are
 * the same. Otherwise methods share a run's random numbers. */
static ltl_frame *open_frame(cell_in_progress *self, int run, int spp, ltl_history *history,
                             GError **error)
{
    const experiment *spec = self->context->plan->spec;
    loaded_scene *loaded = self->loaded;
    ltl_job at_rest = loaded->job;
    loaded->job.team = self->team;
    loaded->job.stream.frame = (uint32_t)self->item.frame;
    loaded->job.history = spec->is_sequence ? history : NULL;
    ltl_frame *frame = loaded_scene_frame(
        loaded, &self->method->instance, LTL_FOR_RUN,
        spec->test == TEST_OF_BIAS ? 2 * run + self->item.method : run, spp, error);
    loaded->job = at_rest;
    return frame;
}

/* A command cannot be stopped at a time, so it is run with more and more samples, until it has
 * spent that share of the seconds. */
static int fit_command(cell_in_progress *self, double seconds, double share, GError **error)
{
    for (int spp = 1;;) {
        g_autoptr(ltl_frame) frame = open_frame(self, 0, spp, NULL, error);
        if (!frame || !ltl_frame_run(frame, spp, error))
            return 0;
        double fitting = CLAMP(round(spp * seconds / frame->seconds), 1, LTL_MOST_SPP);
        if (spp >= 0.8 * share * fitting)
            return (int)fitting;
        spp = (int)fmin(16.0 * spp, ceil(share * fitting));
    }
}

/* All runs take the same number of samples, so that they estimate the same thing. A stored run
 * knows it; otherwise it is fitted, briefly if the true times will be checked. Returns 0 on
 * failure. */
static int samples_of(cell_in_progress *self, GError **error)
{
    const experiment_plan *plan = self->context->plan;
    const experiment spec = experiment_for_scene(plan->spec, self->item.scene);
    if (spec.spp)
        return spec.spp;
    g_autofree char *key = plan_key(plan, self->item.scene, self->item.method, 0);
    g_auto(cell) first = {0};
    int spp = store_fitted_spp(plan->store, key);
    if (!spp && task_read(plan, (task){CELL_TASK, self->item.scene, 0, self->item.method, 0, 0},
                          true, &first) == CELL_WHOLE)
        spp = first.budgets[first.count - 1].spp;
    ltl_team_follow(self->team, &spp, sizeof spp);
    double share = self->context->is_reviewed || !spec.budget->is_clock ? FITTING_SHARE : 1;
    if (!spp && self->method->command) {
        spp = fit_command(self, spec.limit, share, error);
    } else if (!spp) {
        g_autoptr(ltl_frame) frame = open_frame(self, 0, 0, &first.history, error);
        spp = frame ? fit_samples(frame, self->image, spec.budget, spec.limit, share, error) : 0;
    }
    if (!spp ||
        (ltl_team_is_led_here(self->team) && !store_agree_on_spp(plan->store, key, &spp, error)))
        return 0;
    ltl_team_follow(self->team, &spp, sizeof spp);
    return spp;
}

/* In a team the leader chooses, and it serves only if every member can read it. */
static void take_earlier_run(cell_in_progress *self, int spp)
{
    experiment_plan *plan = self->context->plan;
    method_plan *planned = &plan->scenes[self->item.scene].methods[self->item.method];
    earlier_run found = earlier_run_find(plan, self->item, spp, &self->record);
    if (found.obstacle && !planned->is_told)
        console_say(self->context->out, "%s: '%s' %s, so it starts again.",
                    self->loaded->name->label, self->method->label, found.obstacle);
    planned->is_told |= found.obstacle != NULL;

    char name[128] = "";
    g_autofree char *own = found.passes ? earlier_run_name(plan, self->item, found.index) : NULL;
    g_strlcpy(name, own ? own : "", sizeof name);
    found.obstacle = NULL;
    ltl_team_follow(self->team, &found, sizeof found);
    ltl_team_follow(self->team, name, sizeof name);
    if (!found.passes)
        return;
    self->earlier_path = store_path(plan->store, name);
    uint64_t lacking = cell_read(self->earlier_path, ltl_image_length(self->image), true,
                                 &self->earlier_record) != CELL_WHOLE;
    if (self->team)
        self->team->add(self->team, &lacking, 1);
    if (lacking)
        console_warn(self->context->out, "%s is damaged, so that run starts again",
                     self->earlier_path);
    else
        self->earlier = found;
}

static bool copy_earlier_budgets(cell_in_progress *self, GError **error)
{
    for (int b = 0; b < self->earlier.pictures; b++) {
        self->record.budgets[self->record.count++] = self->earlier_record.budgets[b];
        if (self->writer.file &&
            !(cell_read_image(self->earlier_path, ltl_image_length(self->image), b,
                              self->image->values, error) &&
              cell_writer_add(&self->writer, self->image, error)))
            return false;
    }
    return true;
}

/* The time of a budget has that budget's resolving in it, and no earlier one's. */
static bool add_budget(cell_in_progress *self, const ltl_frame *frame, GError **error)
{
    self->record.budgets[self->record.count++] =
        (cell_budget){frame->passes, frame->seconds + timed_resolve(frame, self->image),
                      self->method->command ? (double)NAN : (double)ltl_frame_rays(frame)};
    count_faults(frame, self->image, &self->record);
    return !self->writer.file || cell_writer_add(&self->writer, self->image, error);
}

static bool conclude(cell_in_progress *self, ltl_frame *frame, GError **error)
{
    unsigned taken =
        self->context->plan->scenes[self->item.scene].methods[self->item.method].diagnostics;
    if (keeps_frame(self->context->plan->spec, frame->passes))
        self->record.saved_frame = ltl_frame_save(frame);
    for (int d = 0; self->writer.file && ltl_diagnostics[d]; d++)
        if (taken >> d & 1 && ltl_diagnostics[d]->of_run)
            return ltl_diagnostics[d]->of_run(frame, self->item.run == 0, &self->record.diagnosis,
                                              error);
    return true;
}

/* Budgets double, and one frame passes through them all, unless its sampler needs a fresh one for
 * each. */
static bool render_budgets(cell_in_progress *self, int most, GError **error)
{
    const experiment_plan *plan = self->context->plan;
    bool afresh = ltl_method_needs_whole_set(&self->method->instance);
    double work_per_pass =
        plan_run_seconds(plan, self->item.scene, self->item.method) / most / (afresh ? 2 : 1);
    g_autoptr(ltl_frame) frame = NULL;
    for (int spp = experiment_has_curves(plan->spec)
                       ? (int)MIN((int64_t)1 << self->record.count, most)
                       : most;
         ; spp = (int)MIN(2 * (int64_t)spp, most)) {
        if (afresh)
            g_clear_pointer(&frame, ltl_frame_free);
        if (!frame) {
            frame =
                open_frame(self, self->item.run, afresh ? spp : most, &self->record.history, error);
            if (frame && self->earlier.restores && ltl_frame_can_save(frame) &&
                !ltl_frame_restore(frame, self->earlier_record.saved_frame, error))
                return false;
        }
        if (!frame ||
            !render_passes(self->context->out, frame, spp, INFINITY,
                           work_per_pass * (spp - frame->passes), error) ||
            !add_budget(self, frame, error))
            return false;
        if (spp == most)
            return conclude(self, frame, error);
    }
}

bool cell_render(const render_context *context, task item, ltl_history *history, GError **error)
{
    g_autofree char *name = task_name(context->plan, item),
                    *path = store_path(context->plan->store, name);
    if (strcmp(context->plan->build.cells, renderer_source_digest) != 0)
        return ltl_fail(error, "only the build of ltlab that made the shards can make %s again",
                        path);
    g_auto(cell_in_progress) self = {0};
    int spp = begin(&self, context, item, error) ? samples_of(&self, error) : 0;
    bool leads = ltl_team_is_led_here(self.team);
    if (history)
        self.record.history = *history;
    if (spp)
        take_earlier_run(&self, spp);
    bool rendered = spp && (!leads || cell_writer_open(&self.writer, path, error)) &&
                    copy_earlier_budgets(&self, error) && render_budgets(&self, spp, error) &&
                    (!leads || cell_writer_finish(&self.writer, &self.record, error));
    if (history)
        *history = self.record.history;
    self.record.history = (ltl_history){0};
    return rendered || ltl_fail_at(error, "method '%s': ", self.method->text);
}

bool cell_time_again(const render_context *context, task item, int spp, double *seconds,
                     GError **error)
{
    g_auto(cell_in_progress) self = {0};
    if (!begin(&self, context, item, error) || !render_budgets(&self, spp, error))
        return ltl_fail_at(error, "method '%s': ", self.method->text);
    *seconds = self.record.budgets[self.record.count - 1].seconds;
    return true;
}

bool diagnosis_render(const render_context *context, task item, GError **error)
{
    g_autofree char *name = task_name(context->plan, item),
                    *path = store_path(context->plan->store, name);
    g_auto(cell_in_progress) self = {0};
    int spp = begin(&self, context, item, error) ? samples_of(&self, error) : 0;
    const ltl_stage *stage =
        spp ? loaded_scene_stage(self.loaded, &self.method->instance, error) : NULL;
    if (!stage)
        return false;
    ltl_job job = self.loaded->job;
    job.stage = stage;
    job.spp = spp;
    self.record.count = 1;
    return ltl_diagnostics[item.index]->of_method(job, &self.method->instance,
                                                  task_is_first_diagnosis(context->plan, item),
                                                  &self.record.diagnosis, error) &&
           cell_save(path, NULL, &self.record, error);
}
