#include "report/figures/panel_images.h"

#include <stdlib.h>
#include <string.h>

#include "registry.h"
#include "report/selection.h"
#include "results/folder.h"
#include "runner/photon_plot.h"
#include "runner/scores.h"
#include "runner/shadow_ledger.h"

static ltl_image *read_picture(const report_view *view, const char *stem, bool is_reference,
                               GError **error)
{
    g_autofree char *name = g_strconcat(stem, is_reference ? ".reference" : "", NULL),
                    *frame = folder_frame_stem(name, view->data->frames - 1),
                    *path =
                        folder_image_path(view->folder, view->data->frames ? frame : name, "exr");
    return ltl_image_read(path, error);
}

static bool is_map(panel shown)
{
    return strcmp(shown.show, "error") == 0 || strcmp(shown.show, "flicker") == 0;
}

/* One for each pixel of `size`. The caller frees them with free(). */
static float *errors_of(const report_view *view, panel shown, ltl_region *size, GError **error)
{
    const scene_result *scene = scene_at(view->data, shown.at.scene);
    const method_result *method = method_at(scene, shown.at.method);
    bool is_flicker = strcmp(shown.show, "flicker") == 0;
    g_autoptr(ltl_image) image = read_picture(view, method->stem, false, error);
    g_autoptr(ltl_image) reference =
        image ? read_picture(view, reference_stem(scene, method), true, error) : NULL;
    if (!reference)
        return NULL;
    *size = (ltl_region){0, 0, image->width, image->height};
    g_autofree char *path = folder_image_path(view->folder, method->stem,
                                              is_flicker ? "flicker.exr" : SCORE_MAP_ENDING);
    if (is_flicker || view->metric == METRIC_OTHER)
        return saved_errors(path, image, reference, error);
    const ltl_module *metric =
        ltl_registry_find(&ltl_builtin, LTL_METRIC, metric_names[view->metric], NULL);
    return pixel_errors(image, reference, (const ltl_metric *)metric, error);
}

bool panel_fit_scale(const report_view *view, panel shown, error_scale *scale, GError **error)
{
    ltl_region size;
    float *errors = is_map(shown) ? errors_of(view, shown, &size, error) : NULL;
    bool fitted = errors || !is_map(shown);
    if (errors)
        scale_include(scale, errors, (size_t)size.width * (size_t)size.height);
    free(errors);
    return fitted;
}

static ltl_image *read_map(const report_view *view, panel shown, error_scale scale, GError **error)
{
    ltl_region size;
    float *errors = errors_of(view, shown, &size, error);
    if (scale.high == 0)
        scale = (error_scale){1e-6, 1};
    g_autoptr(GBytes) png =
        errors ? error_map(errors, size.width, size.height, scale, error) : NULL;
    free(errors);
    return png ? ltl_image_decode(png, "map.png", (ltl_decoding){0}, error) : NULL;
}

ltl_image *panel_image(const report_view *view, panel shown, error_scale scale, GError **error)
{
    const scene_result *scene = scene_at(view->data, shown.at.scene);
    if (shown.at.method < 0)
        return read_picture(view, scene->stem, true, error);
    const char *stem = method_at(scene, shown.at.method)->stem;
    if (strcmp(shown.show, "picture") == 0)
        return read_picture(view, stem, false, error);
    if (is_map(shown))
        return read_map(view, shown, scale, error);
    g_autofree char *path = folder_image_path(
        view->folder, stem,
        strcmp(shown.show, "shadows") == 0 ? SHADOW_MAP_ENDING : PHOTON_PLOT_ENDING);
    return ltl_image_read(path, error);
}

GArray *panel_crops(const report_view *view, const json_t *figure, int scene, GError **error)
{
    const json_t *texts = json_object_get(figure, "crop");
    if (texts && view->crops->len)
        return g_array_copy(view->crops);
    g_autoptr(GArray) crops = g_array_new(FALSE, FALSE, sizeof(ltl_region));
    ltl_region size = scene_region(scene_at(view->data, scene)), crop;
    for (size_t i = 0; i < json_array_size(texts); i++) {
        const char *text = json_string_value(json_array_get(texts, i));
        if (strcmp(text, "auto") == 0) {
            float *errors =
                errors_of(view, (panel){{scene, view->baseline, 0}, NULL, "error"}, &size, error);
            if (!errors)
                return NULL;
            choose_crops(errors, size.width, size.height, crops);
            free(errors);
        } else if (exhibit_crop(text, size.width, size.height, &crop, error)) {
            g_array_append_val(crops, crop);
        } else {
            g_prefix_error(error, "crop: ");
            return NULL;
        }
    }
    return g_steal_pointer(&crops);
}
