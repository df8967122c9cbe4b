#include "runner/reel.h"

#include <stdlib.h>

#include "run/bad_samples.h"
#include "runner/shadow_ledger.h"
#include "support/machine.h"

bool reel_init(reel *self, int frames, size_t pixels, GError **error)
{
    size_t cells = (size_t)frames * (size_t)self->design.runs;
    self->histories = g_new0(ltl_history, (gsize)self->design.runs);
    self->result->frames = ltl_allocate((size_t)frames + 1, sizeof(frame_result), error);
    self->seconds = self->result->frames ? ltl_allocate(cells, 2 * sizeof(double), error) : NULL;
    if (!self->seconds)
        return false;
    self->processors = self->seconds + cells;
    self->map = ltl_allocate(pixels, sizeof(double), error);
    return self->map != NULL;
}

void reel_clear(reel *self)
{
    for (int run = 0; self->histories && run < self->design.runs; run++)
        ltl_history_clear(&self->histories[run]);
    for (int score = 0; score < FRAME_SCORES; score++)
        ltl_split_clear(&self->means[score]);
    g_free(self->histories);
    g_free(self->fault);
    g_free(self->now.stem);
    g_free(self->before.stem);
    free(self->seconds);
    free(self->map);
}

bool reel_add(reel *self, const workshop *shop, int run, timesheet *sheet, GError **error)
{
    const loaded_scene *place = shop->place;
    if (run == 0) {
        g_free(self->before.stem);
        self->before = self->now;
        self->now = cell_stack_of(shop, self->number);
    }
    g_auto(cell) record = {0};
    if (!cell_follow(shop, self->number, run, &self->histories[run], &record, error))
        return false;
    cell_budget taken = record.budgets[0];
    if (self->result->budgets->len == 0)
        method_add_budget(self->result, taken.spp, self->design.runs);
    if (taken.spp != last_budget(self->result)->spp)
        return ltl_fail(error,
                        "the runs of '%s' fitted %d and %d spp into the time; shards agree on one "
                        "number only if they share an LTLAB_CACHE, or are given --spp",
                        self->method->label, last_budget(self->result)->spp, taken.spp);
    int processor = timesheet_add(sheet, self->number, &record);
    machine_list_device(&self->result->devices, record.device);
    size_t at = (size_t)place->frame * (size_t)self->design.runs + (size_t)run;
    self->seconds[at] = taken.seconds;
    self->processors[at] = processor;
    self->result->frames[place->frame].rays += taken.rays / self->design.runs;
    if (record.faults.count && !self->fault) {
        g_autofree char *text = bad_samples_text(place, self->method->text, record.faults);
        self->fault = g_strdup_printf("%s, frame %d: %s", self->method->label, place->frame, text);
    }
    return shadow_ledger_add(
        self->result, &(shadow_entry){self->method, place, &record, &self->now, run, processor},
        error);
}

static void record(frame_result *row, const ltl_split *splits)
{
    for (int score = 0; score < FRAME_SCORES; score++) {
        row->scores[score] = splits[score].error;
        row->worst_shares[score] = fmax(splits[score].pixel_share, splits[score].run_share);
    }
    row->scores[SCORE_TPSNR] = ltl_temporal_psnr(splits[SCORE_TPSNR].error);
    for (int metric = 0; metric < METRIC_COUNT; metric++)
        row->variances[metric] = splits[SCORE_MSE + metric].variance;
}

bool reel_measure(reel *self, int frame, const ltl_gauge *gauges, const ltl_step *step,
                  GError **error)
{
    _Static_assert((int)SCORE_MSE == (int)LTL_CHANGES, "the changes come first");
    int runs = self->design.runs;
    shelf now = {&self->now, 0}, before = {&self->before, 0};
    ltl_split splits[FRAME_SCORES] = {0};
    for (int score = 0; !step && score < LTL_CHANGES; score++)
        splits[score] = ltl_split_undefined(runs);
    bool measured =
        ltl_split_measure(&splits[SCORE_MSE], gauges, METRIC_COUNT, runs, shelf_read, &now,
                          error) &&
        (!step || ltl_step_measure(step, (ltl_run_pair){runs, shelf_read, &before, &now}, splits,
                                   self->map, error));
    record(&self->result->frames[frame], splits);
    self->result->frames[frame].followed = step ? step->followed : (double)NAN;
    for (int score = 0; score < FRAME_SCORES; score++) {
        bool exists =
            score >= SCORE_MSE || (step && (score > SCORE_RELFLICKER || step->followed > 0));
        if (measured && exists)
            ltl_split_average(&self->means[score], &splits[score], runs, ++self->counts[score]);
        ltl_split_clear(&splits[score]);
    }
    return measured;
}

void reel_finish(reel *self, int frames, int timed, ltl_image *image)
{
    for (int score = 0; score < FRAME_SCORES; score++)
        if (self->counts[score])
            ltl_split_conclude(&self->means[score], self->design);
        else
            self->means[score] = ltl_split_undefined(self->design.runs);
    frame_result *rows = self->result->frames, *whole = &rows[frames];
    record(whole, self->means);
    size_t runs = (size_t)self->design.runs;
    whole->seconds = timesheet_mean(self->seconds, self->processors, (size_t)frames * runs, timed);
    shadow_ledger_time(self->result, timed);
    for (int frame = 0; frame < frames; frame++) {
        size_t at = (size_t)frame * runs;
        rows[frame].seconds =
            timesheet_mean(self->seconds + at, self->processors + at, runs, timed);
        whole->rays += rows[frame].rays / frames;
        whole->followed += frame ? rows[frame].followed / (frames - 1) : 0;
    }
    for (int metric = 0; metric < METRIC_COUNT; metric++) {
        last_budget(self->result)->splits[metric] = self->means[SCORE_MSE + metric];
        self->means[SCORE_MSE + metric].by_run = NULL;
    }
    for (size_t i = 0; i < ltl_image_length(image); i++)
        image->values[i] = (float)(self->map[i / 3] / (frames - 1));
}
