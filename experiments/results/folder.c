#include "results/folder.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include <glib/gstdio.h>
#include <zlib.h>

#include "core/file.h"
#include "support/files.h"
#include "support/json.h"

#define RECORD "files.json"
#define MANIFEST "manifest.json"

static const char *const group_names[] = {"results", "report"};

bool draft_open(draft *self, const char *folder, file_group group, GError **error)
{
    const char *name = group == RESULT_FILES ? DRAFT_PREFIX : DRAFT_PREFIX "-report";
    *self = (draft){folder, group, .path = g_build_filename(folder, name, NULL)};
    g_autofree char *images = g_build_filename(self->path, "images", NULL);
    folder_remove(self->path); /* that of a run that was killed */
    return ltl_folder_create(images, error);
}

void draft_clear(draft *self)
{
    if (self->path)
        folder_remove(self->path);
    g_clear_pointer(&self->path, g_free);
}

/* Its length and CRC-32. NULL unless it is a plain file. */
static char *checksum_of(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    GStatBuf facts;
    g_autoptr(GBytes) file =
        g_lstat(path, &facts) == 0 && S_ISREG(facts.st_mode) ? ltl_file_read(path, NULL) : NULL;
    size_t size = file ? g_bytes_get_size(file) : 0;
    return file ? g_strdup_printf("%zu %08lx", size, crc32_z(0, g_bytes_get_data(file, NULL), size))
                : NULL;
}

static bool has_checksum(const char *folder, const char *name, const json_t *expected)
{
    g_autofree char *found = json_is_string(expected) ? checksum_of(folder, name) : NULL;
    return found && strcmp(found, json_string_value(expected)) == 0;
}

bool folder_has_unchanged(const char *folder, const char *name)
{
    json_auto_t *record = json_load_from(folder, RECORD);
    return has_checksum(folder, name,
                        json_object_get(json_object_get(record, group_names[RESULT_FILES]), name));
}

/* Sets the checksum of each file under `inner`, by its name from `top`. */
static void list_files(const char *top, const char *inner, json_t *files)
{
    g_autofree char *folder = g_build_filename(top, inner, NULL);
    g_autoptr(GPtrArray) names = folder_names(folder);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *name = g_build_filename(inner, names->pdata[i], NULL),
                        *checksum = checksum_of(top, name);
        if (checksum)
            json_object_set_new(files, name, json_string(checksum));
        else
            list_files(top, name, files);
    }
}

typedef struct {
    const draft *draft;
    json_t *made;            /* checksums, by name */
    GHashTable *input_files; /* of "DEVICE INODE" */
    char *aside;             /* replaced-N, once it is needed */
    GString *set_aside;      /* the first few names */
    int count;
} commit;

static char *file_identity(const char *path)
{
    GStatBuf facts;
    return g_stat(path, &facts)
               ? g_strdup("")
               : g_strdup_printf("%ju %ju", (uintmax_t)facts.st_dev, (uintmax_t)facts.st_ino);
}

static bool is_input(const commit *self, const char *name)
{
    g_autofree char *path = g_build_filename(self->draft->folder, name, NULL),
                    *identity = file_identity(path);
    return identity[0] && g_hash_table_contains(self->input_files, identity);
}

/* A folder inside may be a link to another file system. */
static bool move(const char *from_folder, const char *to_folder, const char *name, GError **error)
{
    g_autofree char *from = g_build_filename(from_folder, name, NULL),
                    *to = g_build_filename(to_folder, name, NULL), *parent = g_path_get_dirname(to);
    if (!ltl_folder_create(parent, error))
        return false;
    if (g_rename(from, to) == 0)
        return true;
    if (errno != EXDEV)
        return ltl_fail(error, "cannot write %s: %s", to, g_strerror(errno));
    return file_link(from, to, error) &&
           (g_remove(from) == 0 ||
            ltl_fail(error, "cannot remove %s: %s", from, g_strerror(errno)));
}

static bool set_aside(commit *self, const char *name, GError **error)
{
    enum { NAMED = 3 };
    g_autofree char *path = g_build_filename(self->draft->folder, name, NULL);
    GStatBuf facts;
    if (g_lstat(path, &facts) != 0)
        return true;
    for (int n = 1; self->count == 0 && (n == 1 || g_lstat(self->aside, &facts) == 0); n++) {
        g_free(self->aside);
        self->aside = g_strdup_printf("%s/replaced-%d", self->draft->folder, n);
    }
    if (self->count++ < NAMED)
        g_string_append_printf(self->set_aside, "%s%s", self->count > 1 ? ", " : "", name);
    else if (self->count == NAMED + 1)
        g_string_append(self->set_aside, " and more");
    return move(self->draft->folder, self->aside, name, error);
}

/* A record must not be able to lead out of its folder. */
static bool remove_recorded(commit *self, const char *name, const json_t *checksum, GError **error)
{
    const draft *new = self->draft;
    if (g_str_has_prefix(name, "..") || strstr(name, "/..") || is_input(self, name) ||
        (new->is_partial && !json_object_get(self->made, name)))
        return true;
    if (new->keeps_earlier)
        return set_aside(self, name, error);
    g_autofree char *path = g_build_filename(new->folder, name, NULL);
    if (g_strcmp0(name, new->users_file) != 0 && has_checksum(new->folder, name, checksum))
        g_remove(path);
    return true;
}

static bool move_in(commit *self, const char *name, GError **error)
{
    const draft *new = self->draft;
    if (has_checksum(new->folder, name, json_object_get(self->made, name))) {
        if (is_input(self, name))
            json_object_set_new(self->made, name, json_null()); /* it is the user's from now on */
        return true;
    }
    return set_aside(self, name, error) && move(new->path, new->folder, name, error);
}

/* A folder has results only while it has a manifest, so that goes first and comes last. */
static bool replace_files(commit *self, json_t *record, GError **error)
{
    const draft *new = self->draft;
    const char *name = NULL;
    json_t *checksum = NULL;
    json_object_foreach (self->made, name, checksum)
        if (is_input(self, name) && !has_checksum(new->folder, name, checksum))
            return ltl_fail(error,
                            "%s/%s is an input, and the results would replace it; copy it "
                            "elsewhere, or choose another folder with -o",
                            new->folder, name);
    for (int group = (int)new->group; group <= REPORT_FILES; group++) {
        json_t *earlier = json_object_get(record, group_names[group]);
        if (json_object_get(earlier, MANIFEST) &&
            !remove_recorded(self, MANIFEST, json_object_get(earlier, MANIFEST), error))
            return false;
        json_object_foreach (earlier, name, checksum)
            if (!remove_recorded(self, name, checksum, error))
                return false;
        if (!new->is_partial || !json_is_object(earlier))
            json_object_set_new(record, group_names[group], json_object());
    }
    json_object_foreach (self->made, name, checksum)
        if (strcmp(name, MANIFEST) != 0 && !move_in(self, name, error))
            return false;
    json_object_update(json_object_get(record, group_names[new->group]), self->made);
    return json_save(record, new->folder, RECORD, error) &&
           (!json_object_get(self->made, MANIFEST) || move_in(self, MANIFEST, error));
}

bool draft_commit(draft *self, console *out, GError **error)
{
    json_auto_t *made = json_object(), *record = json_load_from(self->folder, RECORD);
    g_autoptr(GHashTable) inputs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; self->inputs && i < self->inputs->len; i++)
        g_hash_table_add(inputs, file_identity(self->inputs->pdata[i]));
    list_files(self->path, "", made);

    commit state = {self, made, inputs, .set_aside = names};
    bool done = json_object_get(record, "ltlab") || set_aside(&state, RECORD, error);
    if (!json_object_get(record, "ltlab")) {
        json_decref(record);
        record =
            json_pack("{s:s}", "ltlab",
                      "the files that it wrote here, and may replace while they are unchanged");
    }
    done = done && replace_files(&state, record, error);
    if (state.count && self->keeps_earlier)
        console_warn(out,
                     "the earlier results in %s were of other methods or scenes, and are now in %s",
                     self->folder, state.aside);
    else if (state.count)
        console_warn(out,
                     "%s had been changed, or ltlab has no record of writing there: moved to %s",
                     names->str, state.aside);
    g_free(state.aside);
    return done;
}
