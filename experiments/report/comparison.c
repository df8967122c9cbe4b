#include "report/comparison.h"

#include <stdlib.h>
#include <string.h>

#include "core/file.h"
#include "report/pictures.h"
#include "runner/manifest.h"

static ltl_image *cropped(const comparison *self, const ltl_image *whole, const char *path,
                          GError **error)
{
    if (whole->width != self->width || whole->height != self->height) {
        ltl_set_error(error, "%s is %dx%d, but the reference is %dx%d", path, whole->width,
                      whole->height, self->width, self->height);
        return NULL;
    }
    g_autoptr(ltl_image) part = ltl_image_crop(whole, self->region, error);
    return part && (ltl_image_check_finite(part, error) || ltl_fail_at(error, "%s: ", path))
               ? g_steal_pointer(&part)
               : NULL;
}

static ltl_image *image_at(const comparison *self, int index, GError **error)
{
    g_autoptr(ltl_image) whole = ltl_image_read(self->paths[index], error);
    return whole ? cropped(self, whole, self->paths[index], error) : NULL;
}

bool comparison_open(comparison *self, GError **error)
{
    g_autoptr(ltl_image) whole = ltl_image_read(self->reference_path, error);
    if (!whole)
        return false;
    self->width = whole->width;
    self->height = whole->height;
    if (self->region.width == 0)
        self->region = (ltl_region){0, 0, whole->width, whole->height};
    self->reference = (ltl_reference){1, {cropped(self, whole, self->reference_path, error)}, NULL};
    return self->reference.parts[0] && ltl_reference_finish(&self->reference, error);
}

void comparison_clear(comparison *self)
{
    ltl_reference_clear(&self->reference);
}

static double measure(const ltl_metric *metric, const ltl_image *image, const double *reference)
{
    double sum = 0;
    size_t length = ltl_image_length(image);
    for (size_t i = 0; i < length; i++)
        sum += ltl_metric_term(metric, image->values[i], reference[i]);
    return metric->score ? metric->score(sum / (double)length) : sum / (double)length;
}

json_t *comparison_metrics(const comparison *self, GError **error)
{
    json_auto_t *rows = json_array();
    for (int i = 0; i < self->count; i++) {
        g_autoptr(ltl_image) image = image_at(self, i, error);
        if (!image)
            return NULL;
        json_t *row = json_pack("{s:o}", "image", json_text(self->paths[i]));
        for (const ltl_module *const *module = self->registry->modules; *module; module++)
            if ((*module)->family == LTL_METRIC)
                json_object_set_new(
                    row, (*module)->name,
                    json_number(measure((const ltl_metric *)*module, image, self->reference.mean)));
        json_array_append_new(rows, row);
    }
    return json_incref(rows);
}

static bool fetch(const void *self, int run, float *values, GError **error)
{
    g_autoptr(ltl_image) image = image_at(self, run, error);
    if (image)
        memcpy(values, image->values, ltl_image_length(image) * sizeof *values);
    return image != NULL;
}

bool comparison_split(const comparison *self, ltl_split *splits, GError **error)
{
    ltl_gauge gauges[METRIC_COUNT] = {0};
    bool done = true;
    for (int m = 0; done && m < METRIC_COUNT; m++)
        done = ltl_gauge_init(&gauges[m], &self->reference,
                              (const ltl_metric *)ltl_registry_find(self->registry, LTL_METRIC,
                                                                    metric_names[m], NULL),
                              error);
    done = done && ltl_split_measure(splits, gauges, METRIC_COUNT, self->count, fetch, self, error);
    for (int m = 0; m < METRIC_COUNT; m++)
        ltl_gauge_clear(&gauges[m]);
    return done;
}

/* The colours span four decades round the mean. */
static bool write_false_colour(const ltl_image *map, const char *path, console *out, GError **error)
{
    size_t count = ltl_image_length(map) / 3;
    float *errors = ltl_allocate(count, sizeof(float), error);
    if (!errors)
        return false;
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        errors[i] =
            ltl_mean((ltl_rgb){map->values[3 * i], map->values[3 * i + 1], map->values[3 * i + 2]});
        sum += (double)errors[i];
    }
    double middle = isnormal(sum) ? pow(10, round(log10(sum / (double)count))) : 1;
    error_scale scale = {middle / 100, middle * 100};
    g_autoptr(GBytes) png = error_map(errors, map->width, map->height, scale, error);
    free(errors);
    console_say(out, "%s runs from %g (black) to %g (white), on a log scale.", path, scale.low,
                scale.high);
    return png && ltl_file_write(path, g_bytes_get_data(png, NULL), g_bytes_get_size(png), error);
}

bool comparison_write_map(const comparison *self, const ltl_metric *metric, const char *path,
                          console *out, GError **error)
{
    g_autoptr(ltl_image) map = ltl_image_new(self->region.width, self->region.height, error);
    for (int n = 0; map && n < self->count; n++) {
        g_autoptr(ltl_image) image = image_at(self, n, error);
        if (!image)
            return false;
        for (size_t i = 0; i < ltl_image_length(map); i++)
            map->values[i] +=
                (float)(ltl_metric_term(metric, image->values[i], self->reference.mean[i]) /
                        self->count);
    }
    return map && (ltl_image_is_clipped(path) ? write_false_colour(map, path, out, error)
                                              : ltl_image_write(map, path, error));
}
