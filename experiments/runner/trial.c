#include "runner/trial.h"

#include "analysis/reference.h"
#include "analysis/warnings.h"
#include "results/folder.h"
#include "results/manifest.h"
#include "runner/evidence.h"
#include "runner/photon_plot.h"
#include "runner/scores.h"
#include "runner/series.h"
#include "runner/survey.h"

typedef struct {
    const plan *work;
    const scene_plan *planned;
    loaded_scene *place;
    const char *folder;
    console *out;
    scene_result *result;

    yardstick shared;
    ltl_image *image; /* working space */
    timesheet sheet;
    int methods;
    series *cells; /* by method */
} trial;

static void trial_clear(trial *self)
{
    yardstick_clear(&self->shared);
    ltl_image_free(self->image);
    timesheet_clear(&self->sheet);
    for (int m = 0; m < self->methods; m++)
        series_clear(&self->cells[m]);
    g_free(self->cells);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(trial, trial_clear)

/* Its image is saved under that stem. */
static bool prepare_reference(trial *self, yardstick *made, const entry *method,
                              double part_seconds, const char *stem, GError **error)
{
    yardstick_order order = {self->work->kept, self->planned->digest, self->planned->part_spp,
                             method, part_seconds};
    if (!yardstick_make(made, order, self->place, self->result, self->out, error))
        return false;
    self->result->design.parts = ltl_reference_parts(&made->reference);
    for (size_t i = 0; i < ltl_image_length(self->image); i++)
        self->image->values[i] = (float)made->reference.mean[i];
    g_autofree char *name = g_strconcat(stem, ".reference", NULL);
    return folder_save_image(self->folder, name, self->image, error);
}

/* Methods take turns, run by run, so a machine that slows down slows them all alike. */
static bool gather_cells(trial *self, int scene, GError **error)
{
    const experiment *source = self->work->source;
    workshop shop = {self->work, scene, self->place, self->out, NULL};
    self->methods = (int)source->methods->len;
    self->sheet = timesheet_new(self->methods);
    scene_add_methods(self->result, source);
    self->cells = g_new(series, (gsize)self->methods);
    for (int m = 0; m < self->methods; m++)
        series_init(&self->cells[m], &shop, m, method_at(self->result, m));
    for (int run = 0; run < source->runs; run++)
        for (int m = 0; m < self->methods; m++)
            if (!series_add(&self->cells[m], &shop, m, run, &self->sheet, error))
                return false;
    int timed = timesheet_timed(&self->sheet);
    for (int m = 0; m < self->methods; m++)
        series_finish(&self->cells[m], timed, self->result);
    timesheet_warn(&self->sheet, self->result);
    return true;
}

static bool measure_splits(const trial *self, const series *cells, const yardstick *against,
                           GError **error)
{
    int runs = self->result->design.runs, count = (int)cells->result->budgets->len;
    g_autofree GError **problems = g_new0(GError *, (gsize)count);

    /* Each thread holds three images, so a few are enough. */
#pragma omp parallel for schedule(dynamic) num_threads(MIN(self->place->job.threads, 4))
    for (int b = 0; b < count; b++) {
        budget_result *budget = budget_at(cells->result, b);
        shelf place = {&cells->stack, b};
        ltl_split_measure(budget->splits, against->gauges, METRIC_COUNT, runs, shelf_read, &place,
                          &problems[b]);
    }
    bool measured = true;
    for (int b = 0; b < count; b++)
        if (problems[b]) {
            g_propagate_error(measured ? error : NULL, problems[b]);
            measured = false;
        }
    shelf last = {&cells->stack, count - 1};
    return measured && shelf_read(&last, 0, self->image->values, error) &&
           folder_save_image(self->folder, cells->result->stem, self->image, error);
}

static bool measure_method(trial *self, int index, GError **error)
{
    const series *cells = &self->cells[index];
    g_auto(yardstick) own = {0};
    if (plan_has_own_reference(self->work, index)) {
        double seconds = self->planned->pass_seconds[index] * self->planned->part_spp;
        if (!prepare_reference(self, &own, cells->method, seconds, cells->result->stem, error))
            return ltl_fail_at(error, "method '%s': ", cells->method->text);
        cells->result->own_reference = json_incref(own.details);
    }
    const yardstick *against = own.details ? &own : &self->shared;
    warn_of_method(self->result, self->place, cells->method, cells->faults);
    return measure_splits(self, cells, against, error) &&
           evidence_of_images(cells->result, cells->first_shelf, against, self->result->design.runs,
                              self->folder, error) &&
           photon_plot_save(cells, self->place, self->folder, error) &&
           scores_measure(self->work->source, cells, &against->reference, self->place->job.threads,
                          self->result, self->folder, error);
}

bool trial_run(const plan *work, int scene, loaded_scene *place, const char *folder,
               results *measured, console *out, GError **error)
{
    const experiment *source = work->source;
    g_auto(trial) self = {work,
                          &work->scenes[scene],
                          place,
                          folder,
                          out,
                          results_begin_scene(measured, source, scene),
                          .image = loaded_scene_image(place, error)};
    if (!self.image ||
        !prepare_reference(&self, &self.shared, &self.planned->reference,
                           self.planned->part_seconds, self.result->stem, error) ||
        !gather_cells(&self, scene, error))
        return false;
    for (int m = 0; m < self.methods; m++)
        if (!measure_method(&self, m, error))
            return false;
    warn_of_scene(self.result, place);
    warn_of_reference(self.result, source, self.planned,
                      self.shared.gauges[split_metric_for(source->metric)].weight_noise);
    json_t *details = manifest_add_scene(
        measured->manifest, source, entry_at(source->scenes, scene), &place->job,
        self.planned->digest, g_steal_pointer(&self.shared.details), self.result);
    timesheet_describe(&self.sheet, details);
    return survey_lights(place, self.result, details, folder, error);
}
