#include "analysis/diagnostics.h"

#include <math.h>
#include <string.h>

#include "core/file.h"
#include "diagnostic/diagnostics.h"
#include "results/images.h"
#include "support/csv.h"
#include "support/json.h"

/* A share is skewed, since it cannot be negative. Where few runs saw a wrong pixel, their spread
 * says little of the next run, so there is no interval. */
static ltl_estimate share_of_pixels(ltl_design design, const double *by_run)
{
    enum { FEWEST_RUNS_WITH_ERRORS = 3 };
    ltl_estimate share = ltl_estimate_mean(design, by_run, NULL, LTL_ERROR_POWER);
    int with_errors = 0;
    for (int run = 0; run < design.runs; run++)
        with_errors += by_run[run] > 0;
    share.interval = with_errors >= FEWEST_RUNS_WITH_ERRORS
                         ? ltl_jackknife_skewed(design, share.replicates, 0, 0)
                         : (ltl_interval){share.replicates[0], NAN, NAN};
    share.interval.high = share.interval.high > 1 ? 1 : share.interval.high;
    return share;
}

/* `runs` has a list for each run, with the values of each of its frames. */
static void summarise(method_result *method, ltl_diagnostic_column column, const json_t *runs,
                      ltl_design design)
{
    g_autofree double *by_run = g_new(double, (gsize)design.runs);
    double peak = 0;
    for (int run = 0; run < design.runs; run++) {
        const json_t *frames = json_array_get(runs, (size_t)run);
        double sum = 0, count = 0;
        for (size_t frame = 0; frame < json_array_size(frames); frame++) {
            const json_t *values = json_array_get(frames, frame);
            bool counts = column.summary != LTL_MEAN_TIME ||
                          json_is_true(json_object_get(values, "is_timed"));
            sum += counts ? number_at(values, column.name) : 0;
            count += counts;
            peak = fmax(peak, number_at(values, column.name));
        }
        by_run[run] = sum / count;
    }
    const json_t *first = json_array_get(json_array_get(runs, 0), 0);
    if (column.summary == LTL_TEXT_VALUE)
        json_object_set(method->texts, column.name, json_object_get(first, column.name));
    else
        row_set(last_budget(method), column.name,
                column.summary == LTL_SHARE_OF_PIXELS ? share_of_pixels(design, by_run)
                : column.summary == LTL_PEAK_VALUE    ? ltl_estimate_exact(design, peak)
                                                      : ltl_estimate_mean_of_known(design, by_run));
}

/* As numbers, and in colour over the picture. */
static bool save_map(const scene_analysis *self, task item, const cell *record, GError **error)
{
    const ltl_diagnostic *diagnostic = ltl_diagnostics[item.index];
    const method_result *method = method_at(self->result, item.method);
    ltl_image *image = self->image;
    size_t length = ltl_image_length(image), size = 0;
    const float *map =
        record->diagnosis.map ? g_bytes_get_data(record->diagnosis.map, &size) : NULL;
    if (!map || size != length / 3 * sizeof(float))
        return ltl_fail(error, "the first run's cell lacks its map of %s", diagnostic->name);
    g_autofree char *exr = diagnostic_image_path(self->folder, method, diagnostic->name, "exr"),
                    *png = diagnostic_image_path(self->folder, method, diagnostic->name, "png"),
                    *stem = analysis_stem(self, item.method, item.frame);
    for (size_t i = 0; i < length; i++)
        image->values[i] = map[i / 3];
    if (!ltl_image_write(image, exr, error) ||
        !stored_runs_read(&(stored_runs){stem, length, record->count - 1}, 0, image->values, error))
        return false;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            ltl_image_set(image, x, y, diagnostic->colour(*map++, ltl_image_colour(image, x, y)));
    return ltl_image_write(image, png, error);
}

/* A sequence shows the map of its last frame. */
static bool analyse_runs(const scene_analysis *self, task item, int timed, GError **error)
{
    const ltl_diagnostic *diagnostic = ltl_diagnostics[item.index];
    method_result *method = method_at(self->result, item.method);
    json_auto_t *runs = json_array(),
                *texts = diagnostic->describe(&analysis_method(self, item.method)->instance);
    int frames = experiment_frames(self->plan->spec);
    for (item.run = 0; item.run < self->result->design.runs; item.run++) {
        json_t *of_run = json_array();
        json_array_append_new(runs, of_run);
        for (item.frame = 0; item.frame < frames; item.frame++) {
            g_auto(cell) record = {0};
            if (!analysis_read(self, item, &record, error) ||
                (item.run == 0 && item.frame == frames - 1 &&
                 !save_map(self, item, &record, error)))
                return false;
            const result_row *row =
                self->data->frames ? row_at(method->frames, item.frame) : last_budget(method);
            json_object_update(record.diagnosis.values, texts);
            json_object_set_new(record.diagnosis.values, "is_timed",
                                json_boolean(row_get(row, "processor")->by_run[item.run] == timed));
            json_array_append(of_run, record.diagnosis.values);
        }
    }
    for (const ltl_diagnostic_column *column = diagnostic->columns; column->key; column++)
        summarise(method, *column, runs, self->result->design);
    return true;
}

static bool save_picture(const scene_analysis *self, task item, ltl_diagnosis found, GError **error)
{
    int width = 0, height = 0;
    json_unpack(found.values, "{s:i, s:i}", "width", &width, "height", &height);
    g_autoptr(ltl_image) picture = ltl_image_new(width, height, error);
    if (!picture)
        return false;
    memcpy(picture->values, g_bytes_get_data(found.map, NULL),
           MIN(g_bytes_get_size(found.map), ltl_image_length(picture) * sizeof(float)));
    g_autofree char *path =
        diagnostic_image_path(self->folder, method_at(self->result, item.method),
                              ltl_diagnostics[item.index]->name, "png");
    return ltl_image_write(picture, path, error);
}

/* The lists that floor plans are drawn from, and the manifest's `survey` of their counts. */
typedef struct {
    GString *lights, *walls;
    json_t *counts; /* by method */
} light_plans;

/* Each row gets `first` in front, unless that is 0. */
static void add_rows(GString *text, int first, const json_t *rows)
{
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        if (first)
            csv_add_number(text, first);
        for (size_t k = 0; k < json_array_size(row); k++)
            csv_add_number(text, json_is_number(json_array_get(row, k))
                                     ? json_number_value(json_array_get(row, k))
                                     : (double)NAN);
        csv_end_row(text);
    }
}

static void add_light_plan(const scene_analysis *self, light_plans *plans, int method,
                           json_t *values)
{
    while ((int)json_array_size(plans->counts) < method)
        json_array_append_new(plans->counts, json_null());
    json_array_append_new(plans->counts,
                          json_pack("{s:O, s:O}", "lights_kept",
                                    json_object_get(values, "lights_kept"), "primitives_touched",
                                    json_object_get(values, "primitives_touched")));
    json_object_set_new(self->result->details, "survey",
                        json_pack("{s:O, s:O}", "camera", json_object_get(values, "camera"),
                                  "methods", plans->counts));
    add_rows(plans->lights, method + 1, json_object_get(values, "lights"));
    add_rows(plans->walls, 0, json_object_get(values, "walls"));
}

static bool analyse_method(const scene_analysis *self, task item, light_plans *plans,
                           GError **error)
{
    g_auto(cell) record = {0};
    if (!analysis_read(self, item, &record, error))
        return false;
    if (json_object_get(record.diagnosis.values, "lights"))
        add_light_plan(self, plans, item.method, record.diagnosis.values);
    return !record.diagnosis.map || save_picture(self, item, record.diagnosis, error);
}

bool analyse_diagnostics(const scene_analysis *self, int timed, GError **error)
{
    g_autoptr(GString) lights = g_string_new("method,light,x,y,importance\n"),
                       walls = g_string_new("x1,y1,x2,y2\n");
    json_auto_t *counts = json_array();
    for (int m = 0; m < analysis_methods(self); m++)
        for (int d = 0; ltl_diagnostics[d]; d++) {
            if (!(self->plan->scenes[self->index].methods[m].diagnostics >> d & 1))
                continue;
            json_add_once(method_at(self->result, m)->details, "diagnostics",
                          ltl_diagnostics[d]->name);
            if (!(ltl_diagnostics[d]->of_run
                      ? analyse_runs(self, (task){CELL_TASK, self->index, 0, m, 0, d}, timed, error)
                      : analyse_method(self, (task){DIAGNOSIS_TASK, self->index, 0, m, 0, d},
                                       &(light_plans){lights, walls, counts}, error)))
                return false;
        }
    g_autofree char *of_lights = light_plan_path(self->folder, self->result, "lights"),
                    *of_walls = light_plan_path(self->folder, self->result, "walls");
    return json_array_size(counts) == 0 ||
           (ltl_file_write(of_lights, lights->str, lights->len, error) &&
            ltl_file_write(of_walls, walls->str, walls->len, error));
}
