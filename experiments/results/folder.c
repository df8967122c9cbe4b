#include "results/folder.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "core/file.h"
#include "results/manifest.h"
#include "runner/exhibit_files.h"
#include "runner/survey.h"

char *folder_begin(const char *folder, GError **error)
{
    g_autofree char *draft = g_build_filename(folder, DRAFT_NAME, NULL);
    g_autofree char *images = g_build_filename(draft, "images", NULL);
    folder_abandon(draft); /* that of a run that was killed */
    return ltl_folder_create(images, error) ? g_steal_pointer(&draft) : NULL;
}

static void remove_from(const char *folder, const char *subfolder, const char *prefix)
{
    g_autofree char *inner = g_build_filename(folder, subfolder, NULL);
    g_autoptr(GPtrArray) names = folder_names(inner);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(inner, names->pdata[i], NULL);
        if (g_str_has_prefix(names->pdata[i], prefix))
            g_remove(path);
    }
}

void folder_abandon(const char *draft)
{
    remove_from(draft, "images", "");
    remove_from(draft, ".", "");
    g_rmdir(draft);
}

static void remove_old_results(const char *folder)
{
    g_autoptr(results) old = manifest_read(folder, NULL);
    if (!old)
        return;
    exhibit_files_remove(folder);
    for (int s = 0; s < (int)old->scenes->len; s++) {
        g_autofree char *prefix = g_strconcat(scene_at(old, s)->stem, ".", NULL);
        remove_from(folder, "images", prefix);
        remove_from(folder, "plots", prefix);
        for (int k = 0; k < 2; k++) {
            g_autofree char *path = survey_path(folder, scene_at(old, s), k ? "walls" : "lights");
            g_remove(path);
        }
    }
    static const char *const files[] = {"report.html", "summary.csv", "runs.csv",
                                        "parts.csv",   "methods.csv", "flicker.csv",
                                        "frames.csv",  "shadows.csv", "manifest.json"};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path = g_build_filename(folder, files[i], NULL);
        g_remove(path);
    }
}

static int manifest_last(const void *a, const void *b)
{
    return g_str_equal(*(char *const *)a, "manifest.json") -
           g_str_equal(*(char *const *)b, "manifest.json");
}

/* A folder has results once it has a manifest. */
static bool move_files(const char *from, const char *to, GError **error)
{
    g_autoptr(GPtrArray) names = folder_names(from);
    g_ptr_array_sort(names, manifest_last);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *source = g_build_filename(from, names->pdata[i], NULL);
        g_autofree char *target = g_build_filename(to, names->pdata[i], NULL);
        if (g_rename(source, target) != 0)
            return ltl_fail(error, "cannot write %s: %s; the new results are in %s", target,
                            g_strerror(errno), from);
    }
    g_rmdir(from);
    return true;
}

bool folder_commit(const char *folder, const char *draft, GError **error)
{
    g_autofree char *new_images = g_build_filename(draft, "images", NULL);
    g_autofree char *images = g_build_filename(folder, "images", NULL);
    remove_old_results(folder);
    return ltl_folder_create(images, error) && move_files(new_images, images, error) &&
           move_files(draft, folder, error);
}

char *folder_image_path(const char *folder, const char *stem, const char *ending)
{
    g_autofree char *name = g_strconcat(stem, ".", ending, NULL);
    return g_build_filename(folder, "images", name, NULL);
}

bool folder_save_image(const char *folder, const char *stem, const ltl_image *image, GError **error)
{
    g_autofree char *exr = folder_image_path(folder, stem, "exr");
    g_autofree char *png = folder_image_path(folder, stem, "png");
    return ltl_image_write(image, exr, error) && ltl_image_write(image, png, error);
}

char *folder_frame_stem(const char *stem, int frame)
{
    return g_strdup_printf("%s.frame-%04d", stem, frame);
}
