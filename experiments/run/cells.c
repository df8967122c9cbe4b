#include "run/cells.h"

#include "render/team.h"
#include "runner/shadow_ledger.h"
#include "support/machine.h"

/* A cell being rendered. */
typedef struct {
    const workshop *shop;
    const entry *method;
    const ltl_team *team;
    int run;
    double expected_seconds; /* for the bar */
    cell record;
    ltl_image *image;
    cell_writer writer; /* in a team, only its leader has one */
} attempt;

static void attempt_clear(attempt *self)
{
    cell_clear(&self->record);
    ltl_image_free(self->image);
    cell_writer_clear(&self->writer);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(attempt, attempt_clear)

static ltl_frame *open_frame(attempt *self, int spp, GError **error)
{
    loaded_scene *place = self->shop->place;
    ltl_job at_rest = place->job;
    place->job.team = self->team;
    if (place->source->is_sequence) {
        place->job.stream.frame = (uint32_t)place->frame;
        place->job.history = &self->record.history;
    }
    ltl_frame *frame =
        loaded_scene_frame(place, &self->method->instance, LTL_FOR_RUN, self->run, spp, error);
    place->job = at_rest;
    return frame;
}

static bool add_budget(attempt *self, const ltl_frame *frame, GError **error)
{
    self->record.budgets[self->record.count++] =
        (cell_budget){frame->passes, frame->seconds,
                      self->method->command ? (double)NAN : (double)ltl_frame_rays(frame)};
    ltl_frame_resolve(frame, self->image);
    return !self->writer.file || cell_writer_add(&self->writer, self->image, error);
}

static bool conclude(attempt *self, ltl_frame *frame, GError **error)
{
    ltl_faults_add(&self->record.faults, ltl_frame_faults(frame));
    self->record.processor = machine_for(&frame->job);
    self->record.device = machine_device_for(&frame->job);
    return shadow_survey_cell(&self->record, frame, self->run == 0, error);
}

/* Budgets double, but a frame of a sequence has only the last. */
static int next_budget(const attempt *self, int passes, int most)
{
    if (self->shop->place->source->is_sequence)
        return most;
    return passes ? (int)MIN(2 * (int64_t)passes, most) : 1;
}

static bool render_against_the_clock(attempt *self, GError **error)
{
    console *out = self->shop->out;
    g_autoptr(ltl_frame) frame = open_frame(self, 0, error);
    for (int spp = 0; frame && frame->passes == spp && spp < LTL_MOST_SPP;) {
        int before = frame->passes;
        double seconds_before = frame->seconds;
        spp = next_budget(self, before, LTL_MOST_SPP);
        if (!console_render(out, frame, spp, self->shop->place->source->time, 0, error) ||
            (frame->passes > before && !add_budget(self, frame, error)))
            return false;
        console_advance(out, frame->seconds - seconds_before);
    }
    return frame && conclude(self, frame, error);
}

/* One frame passes through all the budgets, unless its sampler needs a fresh one for each. */
static bool render_budgets(attempt *self, int most, GError **error)
{
    bool afresh = ltl_method_needs_whole_set(&self->method->instance);
    double work_per_pass = self->expected_seconds / most / (afresh ? 2 : 1);
    g_autoptr(ltl_frame) frame = NULL;
    for (int spp = next_budget(self, 0, most);; spp = next_budget(self, spp, most)) {
        if (!frame)
            frame = open_frame(self, afresh ? spp : most, error);
        if (!frame ||
            !console_render(self->shop->out, frame, spp, INFINITY,
                            work_per_pass * (spp - frame->passes), error) ||
            !add_budget(self, frame, error))
            return false;
        if (spp == most)
            return conclude(self, frame, error);
        if (afresh) {
            ltl_faults_add(&self->record.faults, ltl_frame_faults(frame));
            g_clear_pointer(&frame, ltl_frame_free);
        }
    }
}

static GBytes *share(GBytes *bytes)
{
    return bytes ? g_bytes_ref(bytes) : NULL;
}

/* With a time budget, the first cell finds how many samples fit. The others then take as many, so
 * that all runs estimate the same thing. If another process was first after all, this one starts
 * again. */
static bool render(attempt blank, const char *pace_key, const char *path, cell *record,
                   GError **error)
{
    const plan *work = blank.shop->work;
    bool leads = ltl_team_is_led_here(blank.team);
    int spp = work->source->time > 0 ? store_pace(work->kept, pace_key) : work->source->spp;
    ltl_team_follow(blank.team, &spp, sizeof spp);
    g_auto(attempt) self = blank;
    self.record.history =
        (ltl_history){share(record->history.integrator), share(record->history.lights)};
    self.image = loaded_scene_image(blank.shop->place, error);
    if (!self.image || (leads && !cell_writer_open(&self.writer, path, error)) ||
        !(spp ? render_budgets(&self, spp, error) : render_against_the_clock(&self, error)))
        return false;
    if (work->source->time > 0 && (!spp || self.run == 0)) {
        int taken = self.record.budgets[self.record.count - 1].spp, agreed = taken;
        if (leads && !store_settle_pace(work->kept, pace_key, &agreed, error))
            return false;
        ltl_team_follow(blank.team, &agreed, sizeof agreed);
        if (!spp && agreed != taken)
            return render(blank, pace_key, path, record, error);
    }
    if (leads && !cell_writer_finish(&self.writer, &self.record, error))
        return false;
    cell_clear(record);
    *record = self.record;
    self.record = (cell){0};
    return true;
}

cell_stack cell_stack_of(const workshop *shop, int method)
{
    g_autofree char *key = plan_key(shop->work, shop->scene, method, shop->place->frame);
    ltl_region region = shop->place->job.region;
    return (cell_stack){store_path(shop->work->kept, key),
                        3 * (size_t)region.width * (size_t)region.height};
}

/* In a team, it is rendered again unless every member could read it. */
static bool load(const attempt *self, const char *path, size_t length, cell *record)
{
    g_auto(cell) stored = {0};
    cell_state state = cell_read(path, length, &stored);
    if (state == CELL_DAMAGED && ltl_team_is_led_here(self->team))
        console_warn(self->shop->out, "%s is damaged, and will be made again", path);
    uint64_t lacking = state != CELL_WHOLE;
    if (self->team)
        self->team->add(self->team, &lacking, 1);
    if (lacking)
        return false;
    cell_clear(record);
    *record = stored;
    stored = (cell){0};
    return true;
}

bool cell_obtain(const workshop *shop, int method, int run, cell *record, GError **error)
{
    const plan *work = shop->work;
    attempt blank = {shop, entry_at(work->source->methods, method), .run = run,
                     .expected_seconds = plan_run_seconds(work, shop->scene, method)};
    blank.team = ltl_method_splits(&blank.method->instance) ? shop->team : NULL;
    if (!blank.team && !ltl_team_is_led_here(shop->team))
        return true;
    cell_stack stack = cell_stack_of(shop, method);
    g_autofree char *stem = stack.stem, *path = cell_name(stem, run),
                    *pace_key = plan_key(work, shop->scene, method, 0);
    if (load(&blank, path, stack.length, record))
        return true;
    if (!plan_is_of_this_build(work))
        return ltl_fail(error, "only the build of ltlab that made the shards can make %s again",
                        path);
    return (loaded_scene_warm_up(shop->place, &blank.method->instance, error) &&
            render(blank, pace_key, path, record, error)) ||
           ltl_fail_at(error, "method '%s': ", blank.method->text);
}

bool cell_follow(const workshop *shop, int method, int run, ltl_history *history, cell *record,
                 GError **error)
{
    record->history = *history;
    bool obtained = cell_obtain(shop, method, run, record, error);
    *history = record->history;
    record->history = (ltl_history){0};
    return obtained;
}
