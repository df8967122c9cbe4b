/* The images of a scene: each method against the reference, its error map, and crops. */
#include "report/html/page.h"

#include <stdlib.h>

#include "core/file.h"
#include "core/text.h"
#include "image/formats.h"
#include "registry.h"
#include "report/html/template.h"
#include "report/plots/error_maps.h"
#include "results/folder.h"
#include "runner/scores.h"

typedef struct {
    const report_view *view;
    const ltl_image *reference;
    const ltl_metric *metric; /* NULL for METRIC_OTHER, whose maps are in the folder */
    error_scale scale;
    GArray *crops;
    GString *frames; /* the crops' outlines, to lay over a picture */
} gallery;

static ltl_image *read_image(const report_view *view, const char *stem, GError **error)
{
    g_autofree char *path = folder_image_path(view->folder, stem, "exr");
    return ltl_image_read(path, error);
}

/* The caller frees them with free(). */
static float *errors_of(const gallery *self, const ltl_image *image, const char *stem,
                        GError **error)
{
    if (self->metric)
        return pixel_errors(image, self->reference, self->metric, error);
    g_autofree char *path = folder_image_path(self->view->folder, stem, SCORE_MAP_ENDING);
    return saved_errors(path, image, self->reference, error);
}

/* A score says nothing of the size of its map's values, so the maps themselves set this scale. */
static bool fit_scale(gallery *self, const scene_result *scene, GError **error)
{
    self->scale = (error_scale){INFINITY, 0};
    for (int m = 0; m < (int)scene->methods->len; m++) {
        float *errors = errors_of(self, self->reference, method_at(scene, m)->stem, error);
        if (!errors)
            return false;
        scale_include(&self->scale, errors, ltl_image_length(self->reference) / 3);
        free(errors);
    }
    if (self->scale.high == 0)
        self->scale = (error_scale){1e-6, 1};
    return true;
}

/* Whole decades round the methods' mean errors; one scale serves all, so that maps compare. */
static error_scale scale_for(const scene_result *scene, int metric)
{
    double least = INFINITY, most = 0;
    for (int m = 0; m < (int)scene->methods->len; m++) {
        const ltl_split *split = &last_budget(method_at(scene, m))->splits[metric];
        double seen = split->error.value + split->noise;
        least = seen > 0 ? fmin(least, seen) : least;
        most = fmax(most, seen);
    }
    if (!(most > 0))
        return (error_scale){1e-6, 1};
    return (error_scale){pow(10, round(log10(least)) - 1), pow(10, round(log10(most)) + 1)};
}

static bool settle_crops(gallery *self, const method_result *baseline, GError **error)
{
    int width = self->reference->width, height = self->reference->height;
    if (self->crops->len == 0) {
        g_autoptr(ltl_image) image = read_image(self->view, baseline->stem, error);
        float *errors = image ? errors_of(self, image, baseline->stem, error) : NULL;
        if (!errors)
            return false;
        choose_crops(errors, width, height, self->crops);
        free(errors);
    }
    for (guint i = 0; i < self->crops->len; i++) {
        ltl_region crop = g_array_index(self->crops, ltl_region, i);
        template_fill(self->frames, "frame", "number", ltl_number(i + 1, 9).text, "left",
                      ltl_number(100.0 * crop.x / width, 6).text, "top",
                      ltl_number(100.0 * crop.y / height, 6).text, "width",
                      ltl_number(100.0 * crop.width / width, 6).text, "height",
                      ltl_number(100.0 * crop.height / height, 6).text, NULL);
    }
    return true;
}

static char *crop_address(const ltl_image *image, ltl_region region, GError **error)
{
    g_autoptr(ltl_image) crop = ltl_image_crop(image, region, error);
    return crop ? data_address("image/png", ltl_png_encode(crop, error)) : NULL;
}

static bool append_crops(GString *html, const gallery *self, const ltl_image *image, GError **error)
{
    for (guint i = 0; i < self->crops->len; i++) {
        ltl_region r = g_array_index(self->crops, ltl_region, i);
        g_autofree char *own = crop_address(image, r, error);
        g_autofree char *truth = own ? crop_address(self->reference, r, error) : NULL;
        g_autofree char *place =
            g_strdup_printf("%u: %d,%d,%d,%d", i + 1, r.x, r.y, r.width, r.height);
        if (!truth)
            return false;
        template_fill(html, "crop", "method", own, "reference", truth, "place", place, NULL);
    }
    return true;
}

/* Saves the map beside the image too, and returns its address. */
static char *make_error_map(const gallery *self, const ltl_image *image, const char *stem,
                            GError **error)
{
    float *errors = errors_of(self, image, stem, error);
    g_autoptr(GBytes) png =
        errors ? error_map(errors, image->width, image->height, self->scale, error) : NULL;
    free(errors);
    g_autofree char *path = folder_image_path(self->view->folder, stem, "error.png");
    if (!png || !ltl_file_write(path, g_bytes_get_data(png, NULL), g_bytes_get_size(png), error))
        return NULL;
    return data_address("image/png", g_steal_pointer(&png));
}

static bool append_method(GString *html, const gallery *self, const method_result *method,
                          const char *legend, GError **error)
{
    g_autoptr(ltl_image) image = read_image(self->view, method->stem, error);
    g_autofree char *map = image ? make_error_map(self, image, method->stem, error) : NULL;
    g_autofree char *picture = map ? data_address("image/png", ltl_png_encode(image, error)) : NULL;
    g_autoptr(GString) crops = g_string_new(NULL);
    if (!picture || !append_crops(crops, self, image, error))
        return false;
    template_fill(html, "method", "label", method->label, "spp",
                  ltl_number(last_budget(method)->spp, 10).text, "picture", picture, "frames",
                  self->frames->str, "map", map, "legend", legend, "metric",
                  self->metric ? self->metric->module.name : self->view->data->other.map, "low",
                  ltl_number(self->scale.low, 2).text, "high", ltl_number(self->scale.high, 2).text,
                  "crops", crops->str, NULL);
    return true;
}

static ltl_image *read_reference(const report_view *view, const char *stem, GError **error)
{
    g_autofree char *name = g_strconcat(stem, ".reference", NULL);
    return read_image(view, name, error);
}

/* Its own style rule lays it over the scene's reference. */
static bool append_with_own_reference(GString *html, gallery self, const method_result *method,
                                      const char *legend, GError **error)
{
    g_autoptr(ltl_image) reference = read_reference(self.view, method->stem, error);
    g_autofree char *address =
        reference ? data_address("image/png", ltl_png_encode(reference, error)) : NULL;
    g_autoptr(GString) inner = g_string_new(NULL);
    self.reference = reference;
    if (!address || !append_method(inner, &self, method, legend, error))
        return false;
    template_fill(html, "gallery", "stem", method->stem, "reference", address, "methods",
                  inner->str, NULL);
    return true;
}

bool gallery_append(GString *page, const report_view *view, const scene_result *scene,
                    GError **error)
{
    g_autoptr(ltl_image) reference = read_reference(view, scene->stem, error);
    g_autofree char *address =
        reference ? data_address("image/png", ltl_png_encode(reference, error)) : NULL;
    g_autofree char *legend = address ? data_address("image/png", error_legend(error)) : NULL;
    g_autoptr(GArray) crops = g_array_copy(view->crops);
    g_autoptr(GString) frames = g_string_new(NULL), methods = g_string_new(NULL);
    const ltl_module *metric =
        view->metric == METRIC_OTHER
            ? NULL
            : ltl_registry_find(&ltl_builtin, LTL_METRIC, metric_names[view->metric], NULL);
    gallery self = {view,  reference, (const ltl_metric *)metric, scale_for(scene, view->metric),
                    crops, frames};
    if (!legend || (!metric && !fit_scale(&self, scene, error)) ||
        !settle_crops(&self, method_at(scene, view->baseline), error))
        return false;
    for (int m = 0; m < (int)scene->methods->len; m++) {
        const method_result *method = method_at(scene, m);
        if (!(method->own_reference
                  ? append_with_own_reference(methods, self, method, legend, error)
                  : append_method(methods, &self, method, legend, error)))
            return false;
    }
    template_fill(page, "gallery", "stem", scene->stem, "reference", address, "methods",
                  methods->str, NULL);
    return true;
}
