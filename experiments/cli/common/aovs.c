#include "cli/common/aovs.h"

#include <string.h>

#include "core/file.h"
#include "image/formats.h"

/* A letter for each channel of an AOV's layer. */
static const char *const channels[LTL_AOV_COUNT] = {
    [LTL_AOV_ALBEDO] = "RGB",   [LTL_AOV_NORMAL] = "XYZ", [LTL_AOV_DEPTH] = "Z",
    [LTL_AOV_VARIANCE] = "RGB", [LTL_AOV_SAMPLES] = "Y",  [LTL_AOV_EMISSION] = "RGB"};

static bool has_ending(const char *path, const char *wanted)
{
    g_autofree char *ending = ltl_path_ending(path);
    return strcmp(ending, wanted) == 0;
}

/* x.pfm has x.NAME.pfm beside it. */
static char *path_of(const char *path, int aov)
{
    const char *ending = strrchr(path, '.');
    return g_strdup_printf("%.*s.%s%s", (int)(ending - path), path, ltl_aov_names[aov], ending);
}

bool aovs_parse(const char *text, const char *path, unsigned *aovs, GError **error)
{
    if (!has_ending(path, ".exr") && !has_ending(path, ".pfm"))
        return ltl_fail(error,
                        "--aov needs an .exr or .pfm image, since no other holds every value");
    g_auto(GStrv) names = g_strsplit(text[0] ? text : ",", ",", -1);
    for (char **name = names; *name; name++) {
        int aov = ltl_find_name("AOV", g_strstrip(*name), ltl_aov_names, error);
        if (aov < 0)
            return ltl_fail_at(error, "--aov: ");
        g_autofree char *beside = path_of(path, aov);
        if (has_ending(path, ".pfm") && !ltl_image_check_target(beside, error))
            return false;
        *aovs |= 1u << aov;
    }
    return true;
}

bool aovs_write(const loaded_scene *loaded, const ltl_frame *frame, const ltl_image *picture,
                const char *path, GError **error)
{
    g_autoptr(GPtrArray) images = g_ptr_array_new_with_free_func((GDestroyNotify)ltl_image_free);
    ltl_image_layer layers[LTL_AOV_COUNT];
    int count = 0;
    bool has_layers = path && has_ending(path, ".exr");
    for (int aov = 0; aov < LTL_AOV_COUNT; aov++) {
        if (!(frame->job.aovs >> aov & 1))
            continue;
        ltl_image *image = loaded_scene_image(loaded, error);
        if (!image)
            return false;
        g_ptr_array_add(images, image);
        ltl_frame_resolve_aov(frame, (ltl_aov)aov, image);
        layers[count++] = (ltl_image_layer){ltl_aov_names[aov], channels[aov], image};
        g_autofree char *beside = path && !has_layers ? path_of(path, aov) : NULL;
        if (beside && !ltl_image_write(image, beside, error))
            return false;
    }
    if (!has_layers)
        return !path || ltl_image_write(picture, path, error);
    g_autoptr(GBytes) file = ltl_exr_encode_layers(picture, layers, count, error);
    return file &&
           ltl_file_write(path, g_bytes_get_data(file, NULL), g_bytes_get_size(file), error);
}
