#include "runner/shadow_ledger.h"

#include <stdlib.h>
#include <string.h>

#include "core/file.h"
#include "core/value.h"
#include "integrator/raster/survey.h"
#include "render/shadows.h"
#include "results/folder.h"
#include "results/manifest.h"
#include "runner/evidence.h"
#include "support/csv.h"

/* A survey draws at most this many passes again. Each takes about as long as three others. */
enum { MOST_PASSES = 16, PASS_COST = 3 };

/* Sums over the surveys on one processor. */
typedef struct {
    double surveys, prepare_seconds, pass_seconds;
} timing;

struct shadow_ledger {
    const ltl_shadows *method;
    char *renderer;
    int passes, frames; /* in each survey; and how many there were, over all runs */
    double *wrongly_lit, *wrongly_shadowed; /* by run: sums over its frames */
    double overdraw;                        /* the sum over all surveys */
    GArray *timings;                        /* by processor */
    timing counted;
    double bytes;

    /* Of the first run's last frame. */
    ltl_image *picture;
    GBytes *errors; /* a float for each pixel */
};

void shadow_ledger_free(shadow_ledger *self)
{
    if (!self)
        return;
    g_free(self->renderer);
    g_free(self->wrongly_lit);
    g_free(self->wrongly_shadowed);
    ltl_image_free(self->picture);
    g_clear_pointer(&self->errors, g_bytes_unref);
    g_array_unref(self->timings);
    g_free(self);
}

bool shadow_survey_cell(cell *record, ltl_frame *frame, bool keeps_map, GError **error)
{
    if (!ltl_method_shadows(&frame->job.integrator))
        return true;
    size_t pixels = (size_t)frame->job.region.width * (size_t)frame->job.region.height;
    float *errors = keeps_map ? ltl_allocate(pixels, sizeof(float), error) : NULL;
    if (errors)
        record->shadow_errors =
            g_bytes_new_with_free_func(errors, pixels * sizeof(float), free, errors);
    int passes = MIN(frame->passes, MOST_PASSES);
    ltl_shadow_survey survey;
    if ((keeps_map && !errors) || !ltl_survey_shadows(frame, passes, &survey, errors, error))
        return false;
    record->shadows =
        json_pack("{s:i, s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "passes", passes, "renderer",
                  json_text(survey.renderer), "wrongly_lit", json_number(survey.wrongly_lit),
                  "wrongly_shadowed", json_number(survey.wrongly_shadowed), "overdraw",
                  json_number(survey.overdraw), "bytes", json_number(survey.bytes),
                  "prepare_seconds", json_number(frame->seconds - frame->pass_seconds),
                  "pass_seconds", json_number(frame->pass_seconds / frame->passes));
    return true;
}

static double surveyed(const shadow_entry *item, const char *name)
{
    const json_t *value = json_object_get(item->record->shadows, name);
    return json_is_number(value) ? json_number_value(value) : (double)NAN;
}

static shadow_ledger *open_ledger(const shadow_entry *item, GError **error)
{
    gsize runs = (gsize)item->place->source->runs;
    shadow_ledger *self = g_new(shadow_ledger, 1);
    *self = (shadow_ledger){(const ltl_shadows *)ltl_method_shadows(&item->method->instance),
                            g_strdup(text_in(item->record->shadows, "renderer")),
                            (int)surveyed(item, "passes"),
                            .wrongly_lit = g_new0(double, runs),
                            .wrongly_shadowed = g_new0(double, runs),
                            .timings = g_array_new(FALSE, TRUE, sizeof(timing)),
                            .picture = loaded_scene_image(item->place, error)};
    return self;
}

static timing *timing_on(shadow_ledger *self, int processor)
{
    g_array_set_size(self->timings, MAX(self->timings->len, (guint)processor));
    return &g_array_index(self->timings, timing, processor - 1);
}

bool shadow_ledger_add(method_result *method, const shadow_entry *item, GError **error)
{
    if (!item->record->shadows)
        return true;
    if (!method->shadows)
        method->shadows = open_ledger(item, error);
    shadow_ledger *self = method->shadows;
    self->frames++;
    self->wrongly_lit[item->run] += surveyed(item, "wrongly_lit");
    self->wrongly_shadowed[item->run] += surveyed(item, "wrongly_shadowed");
    self->overdraw += surveyed(item, "overdraw");
    self->bytes = fmax(self->bytes, surveyed(item, "bytes"));
    timing *times = timing_on(self, item->processor);
    times->surveys++;
    times->prepare_seconds += surveyed(item, "prepare_seconds");
    times->pass_seconds += surveyed(item, "pass_seconds");
    if (!self->picture || item->run > 0)
        return self->picture != NULL;
    GBytes *errors = item->record->shadow_errors;
    if (!errors || g_bytes_get_size(errors) != item->stack->length / 3 * sizeof(float))
        return ltl_fail(error, "the first run's cell lacks its map of shadow errors");
    g_clear_pointer(&self->errors, g_bytes_unref);
    self->errors = g_bytes_ref(errors);
    return shelf_read(&(shelf){item->stack, item->record->count - 1}, 0, self->picture->values,
                      error);
}

void shadow_ledger_time(method_result *method, int processor)
{
    if (method->shadows)
        method->shadows->counted = *timing_on(method->shadows, processor);
}

double shadow_ledger_cost(const ltl_instance *method, double passes)
{
    return ltl_method_shadows(method) ? PASS_COST * fmin(passes, MOST_PASSES) : 0;
}

/* A share is skewed, since it cannot be negative. Where few runs saw a wrong pixel, their spread
 * says little of the next run, so there is no interval. */
static void add_share(GString *table, const double *sums, int runs, int frames)
{
    enum { FEWEST_RUNS_WITH_ERRORS = 3 };
    ltl_design design = {runs, 0};
    g_autofree double *by_run = g_new(double, (gsize)runs);
    g_autofree double *replicates = g_new(double, (gsize)ltl_replicate_count(design));
    int with_errors = 0;
    for (int run = 0; run < runs; run++) {
        by_run[run] = sums[run] * runs / frames;
        with_errors += by_run[run] > 0;
    }
    ltl_replicates_of_mean(design, by_run, NULL, replicates);
    ltl_interval share = with_errors >= FEWEST_RUNS_WITH_ERRORS
                             ? ltl_jackknife_skewed(design, replicates, 0, 0)
                             : (ltl_interval){replicates[0], NAN, NAN};
    csv_add_number(table, share.value);
    csv_add_number(table, share.low);
    csv_add_number(table, share.high > 1 ? 1 : share.high);
}

static void add_row(GString *table, const scene_result *scene, const method_result *method)
{
    const shadow_ledger *self = method->shadows;
    csv_add_label(table, scene->label);
    csv_add_label(table, method->label);
    csv_add_number(table, self->passes);
    add_share(table, self->wrongly_lit, scene->design.runs, self->frames);
    add_share(table, self->wrongly_shadowed, scene->design.runs, self->frames);
    csv_add_number(table, self->counted.pass_seconds / self->counted.surveys);
    csv_add_number(table, self->counted.prepare_seconds / self->counted.surveys);
    csv_add_number(table, self->bytes);
    csv_add_number(table, self->overdraw / self->frames);
    csv_add_label(table, self->method->module.name);
    csv_add_label(table, self->method->limits ? self->method->limits : "");
    csv_add_label(table, self->renderer);
    csv_add_label(table, method->stem);
    csv_end_row(table);
}

/* Orange and blue, which most colour-blind eyes tell apart, over a dim grey picture. The square
 * root makes a pixel that is wrong in one pass of many still show. */
static bool write_maps(const method_result *method, const char *folder, GError **error)
{
    const shadow_ledger *self = method->shadows;
    const ltl_rgb too_light = {1, 0.35f, 0}, too_dark = {0.02f, 0.35f, 1};
    g_autoptr(ltl_image) map = ltl_image_copy(self->picture, error);
    if (!map)
        return false;
    const float *errors = g_bytes_get_data(self->errors, NULL);
    for (size_t i = 0; i < ltl_image_length(map); i++)
        map->values[i] = errors[i / 3];
    g_autofree char *exr = folder_image_path(folder, method->stem, "shadows.exr");
    g_autofree char *png = folder_image_path(folder, method->stem, SHADOW_MAP_ENDING);
    if (!ltl_image_write(map, exr, error))
        return false;
    for (int y = 0; y < map->height; y++)
        for (int x = 0; x < map->width; x++) {
            float wrong = ltl_image_colour(map, x, y).x;
            ltl_rgb grey =
                ltl_splat(0.12f * ltl_min(ltl_mean(ltl_image_colour(self->picture, x, y)), 1));
            ltl_image_set(map, x, y,
                          ltl_along(grey, ltl_sub(wrong > 0 ? too_light : too_dark, grey),
                                    sqrtf(fabsf(wrong))));
        }
    return ltl_image_write(map, png, error);
}

bool shadow_ledgers_write(const results *measured, const char *folder, GError **error)
{
    g_autoptr(GString) table = g_string_new(
        "scene,method,spp,wrongly_lit,wrongly_lit_low,wrongly_lit_high,wrongly_shadowed,"
        "wrongly_shadowed_low,wrongly_shadowed_high,frame_seconds,prepare_seconds,bytes,overdraw,"
        "shadows,limits,renderer,stem\n");
    size_t heading = table->len;
    for (int s = 0; s < (int)measured->scenes->len; s++) {
        const scene_result *scene = scene_at(measured, s);
        for (int m = 0; m < (int)scene->methods->len; m++) {
            if (!method_at(scene, m)->shadows)
                continue;
            add_row(table, scene, method_at(scene, m));
            const shadow_ledger *self = method_at(scene, m)->shadows;
            if (!write_maps(method_at(scene, m), folder, error) ||
                !evidence_of_shadows(method_at(scene, m), self->wrongly_lit, self->wrongly_shadowed,
                                     self->frames / scene->design.runs, scene->design, folder,
                                     error))
                return false;
        }
    }
    g_autofree char *path = g_build_filename(folder, SHADOW_TABLE, NULL);
    return table->len == heading || ltl_file_write(path, table->str, table->len, error);
}

/* Appends ",NAME=VALUE" if all methods have that value, and it is not the default. */
static void inherit(GString *text, const experiment *source, const char *name)
{
    const ltl_parameter *parameter =
        ltl_module_parameter(entry_at(source->methods, 0)->instance.module, name);
    g_autofree char *shared = NULL;
    for (int m = 0; m < (int)source->methods->len; m++) {
        const void *field = ltl_instance_field(&entry_at(source->methods, m)->instance, parameter);
        g_autofree char *value = ltl_value_text(parameter, field);
        if (shared && strcmp(shared, value) != 0)
            return;
        if (!shared)
            shared = g_steal_pointer(&value);
    }
    ltl_rgb usual; /* room for either type */
    ltl_value_parse(parameter, parameter->initial, &usual, NULL);
    g_autofree char *initial = ltl_value_text(parameter, &usual);
    if (g_strcmp0(shared, initial) != 0)
        g_string_append_printf(text, ",%s=%s", name, shared);
}

const char *shadow_reference(const experiment *source)
{
    for (int m = 0; m < (int)source->methods->len; m++)
        if (!ltl_method_shadows(&entry_at(source->methods, m)->instance))
            return NULL;
    if (source->methods->len == 0)
        return NULL;
    g_autoptr(GString) text = g_string_new("raster:shadows=ray");
    inherit(text, source, "ambient");
    inherit(text, source, "segments");
    return g_intern_string(text->str);
}
