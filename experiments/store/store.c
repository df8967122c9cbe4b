#include "store/store.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "core/file.h"
#include "core/text.h"
#include "store/cache.h"
#include "store/cell_file.h"
#include "support/files.h"

char *key_of(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    digest[KEY_LENGTH] = '\0';
    return digest;
}

static bool is_work(const char *name)
{
    return strspn(name, "0123456789abcdef") == KEY_LENGTH &&
           (g_str_has_suffix(name, CELL_ENDING) || g_str_has_suffix(name, FITTED_ENDING) ||
            g_str_has_suffix(name, DIAGNOSIS_ENDING));
}

static void look_in(cell_store *self, const char *path)
{
    g_autoptr(GPtrArray) names = folder_names(path);
    for (guint i = 0; i < names->len; i++)
        if (is_work(names->pdata[i]) && !g_hash_table_contains(self->files, names->pdata[i]))
            g_hash_table_insert(self->files, g_strdup(names->pdata[i]),
                                (char *)g_intern_string(path));
}

void store_look_again(cell_store *self)
{
    look_in(self, self->path);
}

cell_store *store_new(const char *folder)
{
    cell_store *self = g_new(cell_store, 1);
    *self = (cell_store){g_build_filename(folder, STORE_NAME, NULL),
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), .lock = -1};
    look_in(self, self->path);
    return self;
}

void store_free(cell_store *self)
{
    if (self->lock >= 0)
        close(self->lock);
    g_hash_table_unref(self->files);
    g_free(self->path);
    g_free(self);
}

int store_offer(cell_store *self, const char *folder, GHashTable *offered)
{
    g_autofree char *path = g_build_filename(folder, STORE_NAME, NULL);
    g_autoptr(GPtrArray) names = folder_names(path);
    int repeats = 0;
    for (guint i = 0; i < names->len; i++)
        if (g_str_has_suffix(names->pdata[i], CELL_ENDING))
            repeats += !g_hash_table_add(offered, g_strdup(names->pdata[i]));
    look_in(self, path);
    return repeats;
}

bool store_adopt(cell_store *self, GError **error)
{
    GHashTableIter files;
    g_hash_table_iter_init(&files, self->files);
    for (void *name, *folder_of_file; g_hash_table_iter_next(&files, &name, &folder_of_file);) {
        g_autofree char *from = g_build_filename(folder_of_file, name, NULL),
                        *to = store_path(self, name);
        if (!file_link(from, to, error))
            return false;
    }
    return true;
}

bool store_has(const cell_store *self, const char *name)
{
    return !self->is_fresh && g_hash_table_contains(self->files, name);
}

void store_remove(cell_store *self, const char *name)
{
    g_autofree char *path = store_path(self, name);
    g_remove(path);
    g_hash_table_remove(self->files, name);
}

bool store_holds(const cell_store *self, const char *name)
{
    return g_strcmp0(g_hash_table_lookup(self->files, name), self->path) == 0;
}

static gboolean is_cell(void *name, void *folder_of_file, void *path)
{
    return g_str_has_suffix(name, CELL_ENDING) && strcmp(folder_of_file, path) == 0;
}

bool store_has_cells(const cell_store *self)
{
    return g_hash_table_find(self->files, is_cell, self->path) != NULL;
}

char *store_path(const cell_store *self, const char *name)
{
    return g_build_filename(self->path, name, NULL);
}

/* Some cluster file systems have no locks. Cells are safe without one. */
bool store_lock(cell_store *self, console *out, GError **error)
{
    g_autofree char *path = store_path(self, "lock");
    if (!ltl_folder_create(self->path, error))
        return false;
    self->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    if (self->lock < 0)
        return ltl_fail(error, "cannot write into %s: %s", self->path, g_strerror(errno));
    int kind = self->is_shard ? LOCK_SH : LOCK_EX;
    bool is_locked = flock(self->lock, kind | LOCK_NB) == 0;
    if (!is_locked && errno == EWOULDBLOCK) {
        console_warn(out, "another ltlab is at work in %s; waiting for it", self->path);
        is_locked = flock(self->lock, kind) == 0;
    }
    g_autoptr(GPtrArray) names = folder_names(self->path);
    for (guint i = 0; is_locked && !self->is_shard && i < names->len; i++) {
        g_autofree char *left_over = store_path(self, names->pdata[i]);
        if (g_str_has_suffix(left_over, UNFINISHED_ENDING))
            g_remove(left_over);
    }
    look_in(self, self->path);
    return true;
}

double store_unused(const cell_store *self, GHashTable *used, bool removes)
{
    g_autoptr(GPtrArray) names = folder_names(self->path);
    double bytes = 0;
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = store_path(self, names->pdata[i]);
        GStatBuf facts;
        if (!is_work(names->pdata[i]) || (used && g_hash_table_contains(used, names->pdata[i])) ||
            g_stat(path, &facts))
            continue;
        bytes += (double)facts.st_size;
        if (removes)
            g_remove(path);
    }
    return bytes;
}

void store_empty(cell_store *self)
{
    store_unused(self, NULL, true);
    g_hash_table_remove_all(self->files);
    self->is_fresh = false;
}

static int read_spp(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL), *text = NULL;
    int spp = 0;
    bool is_sound = g_file_get_contents(path, &text, NULL, NULL) && g_str_has_suffix(text, "\n") &&
                    ltl_parse_int(g_strchomp(text), 1, LTL_MOST_SPP, &spp, NULL);
    return is_sound ? spp : 0;
}

int store_fitted_spp(const cell_store *self, const char *key)
{
    g_autofree char *name = g_strconcat(key, FITTED_ENDING, NULL), *cache = cache_references();
    const char *folder_of_file = g_hash_table_lookup(self->files, name);
    int spp = self->is_fresh ? 0 : read_spp(folder_of_file ? folder_of_file : self->path, name);
    return spp || !self->is_shard ? spp : read_spp(cache, name);
}

/* Of several processes that link to one name, only one succeeds. */
static bool propose(const char *folder, const char *name, int *spp, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL),
                    *text = g_strdup_printf("%d\n", *spp),
                    *own = g_strdup_printf("%s.%08x" UNFINISHED_ENDING, path, g_random_int());
    if (!ltl_folder_create(folder, error) || !ltl_file_write(own, text, strlen(text), error))
        return false;
    int earlier = link(own, path) == 0 ? *spp : read_spp(folder, name);
    g_remove(own);
    *spp = earlier ? earlier : *spp;
    return earlier || ltl_file_write(path, text, strlen(text), error);
}

bool store_agree_on_spp(const cell_store *self, const char *key, int *spp, GError **error)
{
    g_autofree char *name = g_strconcat(key, FITTED_ENDING, NULL), *cache = cache_references();
    if (self->is_shard)
        propose(cache, name, spp, NULL); /* without a cache, `merge` makes do */
    return propose(self->path, name, spp, error);
}
