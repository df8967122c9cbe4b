#include "run/work_folder.h"

#include <string.h>

#include "config.h"
#include "core/file.h"
#include "results/folder.h"
#include "results/manifest.h"
#include "run/tasks.h"
#include "spec/experiment_file.h"

#define CLAIM_NAME STORE_NAME "/work.json"

static json_t *load(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return json_load_file(path, 0, NULL);
}

json_t *claim_read(const char *folder, GError **error)
{
    json_auto_t *claim = load(folder, CLAIM_NAME);
    if (!json_is_object(claim))
        ltl_set_error(error, "%s %s", folder,
                      g_file_test(folder, G_FILE_TEST_IS_DIR)
                          ? "holds no work of ltlab's: " CLAIM_NAME " is missing or damaged"
                          : "is not a folder");
    else if (manifest_check_format(claim, error) || ltl_fail_at(error, "%s: ", folder))
        return g_steal_pointer(&claim);
    return NULL;
}

/* The first frame is the same on most camera paths, so it shows nothing. */
static bool is_unknown(const plan *work, task item, void *unused, GError **error)
{
    g_autofree char *name = task_name(work, item);
    return (work->source->is_sequence && item.frame == 0) || !store_holds(work->kept, name);
}

static bool shares_a_cell(const plan *work)
{
    plan whole = *work;
    whole.share = (portion){0};
    return !tasks_visit(&whole, CELL_TASKS, is_unknown, NULL, NULL);
}

static bool is_empty(const plan *work, const char *folder)
{
    g_autoptr(GPtrArray) names = folder_names(folder);
    for (guint i = 0; i < names->len; i++)
        if (strcmp(names->pdata[i], DRAFT_NAME) != 0 && strcmp(names->pdata[i], STORE_NAME) != 0)
            return false;
    return !store_has_cells(work->kept);
}

bool claim_check(const plan *work, const char *folder, bool force, GError **error)
{
    if (g_file_test(folder, G_FILE_TEST_EXISTS) && !g_file_test(folder, G_FILE_TEST_IS_DIR))
        return ltl_fail(error, "%s is a file, not a folder; choose another with -o", folder);
    json_auto_t *claim = load(folder, CLAIM_NAME), *manifest = load(folder, "manifest.json");
    if (!manifest_check_format(claim, error) || !manifest_check_format(manifest, error))
        return ltl_fail_at(error, "%s: ", folder);
    if (force || is_empty(work, folder) || strcmp(text_in(claim, "kinship"), work->kinship) == 0 ||
        strcmp(text_in(manifest, "kinship"), work->kinship) == 0 || shares_a_cell(work))
        return true;
    return ltl_fail(
        error, "%s holds %s; choose another folder with -o, or write there with --force", folder,
        json_object_get(manifest, "format") ? "the results of another experiment"
        : claim                             ? "unfinished work of another experiment"
                                            : "other files");
}

static bool save(const char *folder, const char *name, const char *text, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return ltl_file_write(path, text, strlen(text), error);
}

/* The second check sees what was done while this process waited for the lock. */
bool claim_folder(const plan *work, const char *folder, bool force, console *out, GError **error)
{
    if (!claim_check(work, folder, force, error) || !store_lock(work->kept, out, error) ||
        !claim_check(work, folder, force, error))
        return false;
    g_autofree char *text = experiment_text(work->source);
    g_autofree char *claim = json_take_as_text(
        json_pack("{s:i, s:s, s:s, s:s, s:s, s:i}", "format", RESULT_FORMAT, "version",
                  PACKAGE_VERSION, "code", work->code, "digest", work->digest, "kinship",
                  work->kinship, "shards", work->share.shards));
    if (!save(folder, CLAIM_EXPERIMENT, text, error) || !save(folder, CLAIM_NAME, claim, error))
        return false;
    if (work->kept->is_fresh)
        store_empty(work->kept);
    return true;
}

static bool add_name(const plan *work, task item, void *names, GError **error)
{
    g_hash_table_add(names, task_name(work, item));
    if (item.run == 0 && item.frame == 0 && !item.reference) {
        g_autofree char *key = plan_key(work, item.scene, item.method, 0);
        g_hash_table_add(names, g_strconcat(key, PACE_ENDING, NULL));
    }
    return true;
}

void claim_tidy(const plan *work, bool removes, console *out)
{
    g_autoptr(GHashTable) used = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    tasks_visit(work, ALL_TASKS, add_name, used, NULL);
    for (guint s = 0; s < work->source->scenes->len; s++)
        if (work->scenes[s].pace_key)
            g_hash_table_add(used, g_strconcat(work->scenes[s].pace_key, PACE_ENDING, NULL));
    double bytes = store_sweep(work->kept, used, removes);
    g_autofree char *size = g_format_size((guint64)bytes);
    if (bytes > 0 && !removes)
        console_say(
            out,
            "%s also holds %s of cells that this experiment does not use; --force removes them.",
            work->kept->path, size);
}
