#include "results/images.h"

char *image_path(const char *folder, const char *stem, const char *ending)
{
    g_autofree char *name = g_strconcat(stem, ".", ending, NULL);
    return g_build_filename(folder, "images", name, NULL);
}

static char *stem_in_frame(const results *data, const char *stem, const char *ending, int frame)
{
    return data->frames ? g_strdup_printf("%s%s.frame-%04d", stem, ending, frame)
                        : g_strconcat(stem, ending, NULL);
}

char *picture_stem(const results *data, const scene_result *scene, const method_result *method,
                   int frame)
{
    return method ? stem_in_frame(data, method->stem, "", frame)
                  : stem_in_frame(data, scene->stem, ".reference", frame);
}

char *reference_stem(const results *data, const scene_result *scene, const method_result *method,
                     int frame)
{
    return stem_in_frame(data, method_has_own_reference(method) ? method->stem : scene->stem,
                         ".reference", frame);
}

bool picture_save(const char *folder, char *stem, const ltl_image *image, GError **error)
{
    g_autofree char *exr = image_path(folder, stem, "exr"), *png = image_path(folder, stem, "png");
    g_free(stem);
    return ltl_image_write(image, exr, error) && ltl_image_write(image, png, error);
}

ltl_image *picture_read(const char *folder, char *stem, GError **error)
{
    g_autofree char *path = image_path(folder, stem, "exr");
    g_free(stem);
    return ltl_image_read(path, error);
}

char *metric_map_path(const char *folder, const results *data, const method_result *method,
                      int metric)
{
    g_autofree char *ending = g_strdup_printf("metric-%d.exr", metric - SPLIT_METRICS + 1);
    return image_path(folder, method->stem, metric == SPLIT_METRICS ? "metric.exr" : ending);
}

char *diagnostic_image_path(const char *folder, const method_result *method, const char *name,
                            const char *format)
{
    g_autofree char *ending = g_strconcat(name, ".", format, NULL);
    return image_path(folder, method->stem, ending);
}

char *light_plan_path(const char *folder, const scene_result *scene, const char *name)
{
    return g_strdup_printf("%s/%s.%s.csv", folder, scene->stem, name);
}
