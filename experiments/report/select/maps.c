#include "report/select/maps.h"

#include "measure/metric.h"
#include "registry.h"
#include "results/images.h"

/* A metric that splits is built in, so its maps need not be kept. */
float *errors_at(const report_view *view, position at, bool of_flicker, GError **error)
{
    const scene_result *scene = scene_at(view->data, at.scene);
    const method_result *method = method_of(view, at);
    bool is_kept = of_flicker || view->metric >= SPLIT_METRICS;
    int frame = view->data->frames - 1;
    g_autofree char *path = of_flicker
                                ? image_path(view->folder, method->stem, "flicker.exr")
                                : metric_map_path(view->folder, view->data, method, view->metric);
    g_autoptr(ltl_image) image =
        is_kept ? ltl_image_read(path, error)
                : picture_read(view->folder, picture_stem(view->data, scene, method, frame), error);
    g_autoptr(ltl_image) reference =
        image ? picture_read(view->folder, reference_stem(view->data, scene, method, frame), error)
              : NULL;
    if (!reference)
        return NULL;
    ltl_region size = scene_region(scene);
    if (image->width != size.width || image->height != size.height ||
        reference->width != size.width || reference->height != size.height) {
        ltl_set_error(error,
                      "the images of '%s' and of its reference differ in size, from each other or "
                      "from manifest.json",
                      method->label);
        return NULL;
    }
    const ltl_metric *metric = (const ltl_metric *)ltl_registry_find(
        &ltl_builtin, LTL_METRIC, metric_names[split_metric_for(view->metric)], NULL);
    size_t length = ltl_image_length(image);
    float *errors = ltl_allocate(length / 3, sizeof(float), error);
    for (size_t i = 0; errors && i < length; i++)
        errors[i / 3] =
            is_kept
                ? image->values[i]
                : errors[i / 3] +
                      (float)(ltl_metric_term(metric, image->values[i], reference->values[i]) / 3);
    return errors;
}
