#include "runner/trial.h"

#include <gsl/gsl_statistics_double.h>

#include "runner/cells.h"
#include "runner/folder.h"
#include "runner/labels.h"
#include "runner/manifest.h"
#include "runner/references.h"
#include "runner/scores.h"
#include "runner/warnings.h"

typedef struct {
    const plan *work;
    const scene_plan *planned;
    venue *place;
    const char *folder;
    console *out;
    scene_result *result;

    ltl_reference reference;
    ltl_gauge gauges[METRIC_COUNT];
    json_t *reference_details;
    ltl_image *image; /* working space */
    spool images;
    int methods;
    series *cells; /* by method */
} trial;

static void trial_clear(trial *self)
{
    for (int metric = 0; metric < METRIC_COUNT; metric++)
        ltl_gauge_clear(&self->gauges[metric]);
    ltl_reference_clear(&self->reference);
    json_decref(self->reference_details);
    ltl_image_free(self->image);
    spool_close(&self->images);
    g_free(self->cells);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(trial, trial_clear)

static bool save_image(const trial *self, const char *stem, GError **error)
{
    g_autofree char *exr = folder_image_path(self->folder, stem, "exr");
    g_autofree char *png = folder_image_path(self->folder, stem, "png");
    return ltl_image_write(self->image, exr, error) && ltl_image_write(self->image, png, error);
}

static bool obtain_parts(trial *self, GError **error)
{
    const ltl_instance *method = &self->work->reference;
    const char *text = self->work->source->reference;
    if (!method->module) {
        self->reference_details = json_pack("{s:o, s:i}", "image", json_text(text), "parts", 1);
        self->reference.count = 1;
        self->reference.parts[0] = references_read_image(text, self->place, error);
        return self->reference.parts[0] != NULL;
    }
    int spp = self->planned->part_spp;
    g_autofree char *digest = references_digest(self->place, self->planned->digest, method, spp);
    self->reference_details = json_pack(
        "{s:o, s:o, s:I, s:i, s:s}", "method", json_text(text), "parameters",
        manifest_parameters(method, self->place->scene), "spp",
        (json_int_t)spp * LTL_REFERENCE_PARTS, "parts", LTL_REFERENCE_PARTS, "digest", digest);
    ltl_faults faults = {0};
    reference_order order = {digest, method, spp, self->planned->part_seconds};
    if (!references_obtain(&self->reference, self->place, order, self->out, &faults, error))
        return false;
    warn_of_method(self->result, self->place,
                   &(entry){(char *)text, "the reference", .instance = *method}, faults);
    return true;
}

static bool prepare_reference(trial *self, GError **error)
{
    if (!obtain_parts(self, error) || !ltl_reference_finish(&self->reference, error))
        return false;
    self->result->design.parts = ltl_reference_parts(&self->reference);
    for (int metric = 0; metric < METRIC_COUNT; metric++) {
        const ltl_module *module = ltl_registry_find(self->work->source->registry, LTL_METRIC,
                                                     metric_names[metric], error);
        if (!module || !ltl_gauge_init(&self->gauges[metric], &self->reference,
                                       (const ltl_metric *)module, error))
            return false;
    }
    for (size_t i = 0; i < ltl_image_length(self->image); i++)
        self->image->values[i] = (float)self->reference.mean[i];
    g_autofree char *stem = g_strconcat(self->result->stem, ".reference", NULL);
    return save_image(self, stem, error);
}

/* Methods take turns, run by run, so a machine that slows down slows them all alike. */
static bool render_cells(trial *self, int scene, GError **error)
{
    const experiment *source = self->work->source;
    int methods = self->methods = (int)source->methods->len, shelves = 0;
    for (int m = 0; m < methods; m++) {
        const char *label = entry_at(source->methods, m)->label;
        g_autofree char *slug = label_slug(label);
        g_autofree char *stem = g_strdup_printf("%s.%d-%s", self->result->stem, m + 1, slug);
        scene_add_method(self->result, label, stem);
    }
    self->cells = g_new0(series, (gsize)methods);
    for (int m = 0; m < methods; m++)
        self->cells[m] = (series){entry_at(source->methods, m),
                                  method_at(self->result, m),
                                  {&self->images, 0},
                                  plan_run_seconds(self->work, scene, m),
                                  {0}};
    for (int run = 0; run < source->runs; run++)
        for (int m = 0; m < methods; m++) {
            series *cells = &self->cells[m];
            if (run == 0)
                cells->first_shelf.number = shelves;
            if (!cell_render(cells, run, source, self->place, self->image, self->out, error))
                return ltl_fail_at(error, "method '%s': ", cells->method->text);
            shelves += run == 0 ? (int)cells->result->budgets->len : 0;
        }
    return true;
}

static bool measure_method(const trial *self, const series *cells, GError **error)
{
    int runs = self->result->design.runs, count = (int)cells->result->budgets->len;
    g_autofree GError **problems = g_new0(GError *, (gsize)count);

    /* Each thread holds three images, so a few are enough. */
#pragma omp parallel for schedule(dynamic) num_threads(MIN(self->place->job.threads, 4))
    for (int b = 0; b < count; b++) {
        budget_result *budget = budget_at(cells->result, b);
        shelf place = {&self->images, cells->first_shelf.number + b};
        budget->mean_seconds = gsl_stats_mean(budget->seconds, 1, (size_t)runs);
        ltl_split_measure(budget->splits, self->gauges, METRIC_COUNT, runs, shelf_read, &place,
                          &problems[b]);
    }
    bool measured = true;
    for (int b = 0; b < count; b++)
        if (problems[b]) {
            g_propagate_error(measured ? error : NULL, problems[b]);
            measured = false;
        }
    shelf last = {&self->images, cells->first_shelf.number + count - 1};
    return measured && shelf_read(&last, 0, self->image->values, error) &&
           save_image(self, cells->result->stem, error);
}

static scene_result *add_scene(const experiment *source, int index, results *measured)
{
    const char *label = entry_at(source->scenes, index)->label;
    g_autofree char *name = scene_short_name(label),
                    *stem = g_strdup_printf("%d-%s", index + 1, name);
    return results_add_scene(measured, label, stem, (ltl_design){source->runs, 0});
}

bool trial_run(const plan *work, int scene, venue *place, const char *folder, results *measured,
               console *out, GError **error)
{
    const experiment *source = work->source;
    g_auto(trial) self = {work,
                          &work->scenes[scene],
                          place,
                          folder,
                          out,
                          add_scene(source, scene, measured),
                          .image = venue_image(place, error)};
    if (!self.image ||
        !spool_open(&self.images, folder, ltl_image_length(self.image), source->runs, error) ||
        !prepare_reference(&self, error) || !render_cells(&self, scene, error))
        return false;
    for (int m = 0; m < self.methods; m++) {
        if (!measure_method(&self, &self.cells[m], error) ||
            !scores_measure(source, &self.cells[m], &self.reference, place->job.threads,
                            self.result, folder, error))
            return false;
        warn_of_method(self.result, place, self.cells[m].method, self.cells[m].faults);
    }
    warn_of_scene(self.result, place);
    warn_of_reference(self.result, work, &self.gauges[split_metric_for(source->metric)],
                      self.planned->part_spp);
    manifest_add_scene(measured->manifest, source, entry_at(source->scenes, scene), &place->job,
                       self.planned->digest, g_steal_pointer(&self.reference_details), self.result);
    return true;
}
