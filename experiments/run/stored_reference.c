#include "run/stored_reference.h"

#include <string.h>

#include "core/file.h"
#include "measure/reference.h"
#include "results/images.h"
#include "results/manifest.h"
#include "store/cache.h"
#include "store/cell_file.h"

static bool has_parts(const char *stem, size_t length)
{
    bool has_all = true;
    for (int part = 0; has_all && part < LTL_REFERENCE_PARTS; part++) {
        g_autofree char *path = cell_name(stem, part);
        g_auto(cell) record = {0};
        has_all = cell_read(path, length, false, &record) == CELL_WHOLE;
    }
    return has_all;
}

/* An entry of the first release says what it is of only in words. */
static json_t *of_cache_entry(const char *stem, const loaded_scene *loaded, GError **error)
{
    g_autofree char *key = g_path_get_basename(stem), *note_path = g_strconcat(stem, ".txt", NULL),
                    *size = g_strdup_printf(", %dx%d, ", loaded->job.region.width,
                                            loaded->job.region.height);
    json_t *details = cache_details(stem);
    g_autoptr(GBytes) note = details ? NULL : ltl_file_read(note_path, NULL);
    const char *words = note ? strstr(g_bytes_get_data(note, NULL), size) : NULL;
    if (!details && !words) {
        ltl_set_error(error, note ? "it is of another size" : "'ltlab cache' lists no such entry");
        return NULL;
    }
    if (!details) {
        g_auto(GStrv) sides = g_strsplit(words + strlen(size), " at ", 2);
        details =
            json_pack("{s:o, s:I}", "method", json_text(sides[0]), "spp",
                      (json_int_t)g_ascii_strtoll(sides[0] && sides[1] ? sides[1] : "0", NULL, 10));
    }
    json_object_set_new(details, "digest", json_text(key));
    return details;
}

/* The one with the same picture, or else the same label; or the only one. */
static json_t *of_result_folder(const char *folder, const scene_plan *scene,
                                const loaded_scene *loaded, GError **error)
{
    json_auto_t *manifest = json_load_from(folder, "manifest.json");
    const json_t *scenes = json_object_get(manifest, "scenes"), *best = NULL;
    for (size_t s = 0, highest = 0; s < json_array_size(scenes); s++) {
        const json_t *each = json_array_get(scenes, s);
        size_t likeness = 2 * (size_t)g_str_equal(text_in(each, "digest"), scene->digest) +
                          (g_str_equal(text_in(each, "label"), loaded->name->label) ||
                           json_array_size(scenes) == 1);
        best = likeness > highest ? each : best;
        highest = MAX(highest, likeness);
    }
    if (!manifest_check_format(manifest, error))
        return NULL;
    json_t *details = json_copy(json_object_get(best, "reference"));
    if (!details)
        ltl_set_error(error, manifest ? "it has no reference of '%s'" : "it is not a result folder",
                      loaded->name->label);
    json_object_set(details, "region", json_object_get(best, "region"));
    if (!json_object_get(details, "pictures"))
        json_object_set(details, "picture", json_object_get(best, "digest"));
    return details;
}

/* A sequence lists what a still picture has one of. */
static const char *of_frame(const json_t *details, const char *one, const char *list, int frame)
{
    const json_t *all = json_object_get(details, list);
    return json_string_value(all ? json_array_get(all, (size_t)frame)
                                 : json_object_get(details, one));
}

static char *find_parts(const char *path, const char *key, size_t length)
{
    if (!key || !g_regex_match_simple("\\A[0-9a-f]+\\z", key, 0, 0))
        return NULL;
    g_auto(GStrv) stems = g_new0(char *, 5);
    stems[0] = g_build_filename(path, REFERENCE_FOLDER, key, NULL);
    stems[1] = g_build_filename(path, STORE_NAME, key, NULL);
    stems[2] = cache_path("references", key);
    stems[3] = g_strdup(path);
    for (char **stem = stems; *stem; stem++)
        if (has_parts(*stem, length))
            return g_strdup(*stem);
    return NULL;
}

json_t *stored_reference_find(const char *path, const scene_plan *scene, const loaded_scene *loaded,
                              GError **error)
{
    json_auto_t *details = g_file_test(path, G_FILE_TEST_IS_DIR)
                               ? of_result_folder(path, scene, loaded, error)
                               : of_cache_entry(path, loaded, error);
    ltl_region r = scene->region;
    json_auto_t *region = json_pack("[iiii]", r.x, r.y, r.width, r.height), *stems = json_array();
    if (!details)
        return NULL;
    if (json_object_get(details, "region") &&
        !json_equal(json_object_get(details, "region"), region)) {
        ltl_set_error(error, "it is of another size or region than this picture, which is %dx%d",
                      r.width, r.height);
        return NULL;
    }
    for (int frame = 0; scene->poses[frame]; frame++) {
        const char *picture = of_frame(details, "picture", "pictures", frame);
        g_autofree char *stem = find_parts(path, of_frame(details, "digest", "digests", frame),
                                           3 * (size_t)r.width * (size_t)r.height);
        if (!stem) {
            ltl_set_error(error,
                          "the parts of its reference%s are not there or in the cache; an "
                          "image can be the reference too",
                          frame ? " for a later frame" : "");
            return NULL;
        }
        json_array_append_new(stems, json_text(stem));
        if (g_strcmp0(picture, scene->poses[frame]) != 0)
            json_object_set_new(
                details, "doubt",
                json_string(picture ? "is of a scene that differs from this one"
                                    : "does not record its scene, so check that it is this one"));
    }
    json_object_set(details, "stems", stems);
    json_object_set_new(details, "from", json_text(path));
    json_object_del(details, "region");
    return json_incref(details);
}
