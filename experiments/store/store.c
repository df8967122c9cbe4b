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
    return g_str_has_suffix(name, CELL_ENDING) || g_str_has_suffix(name, PACE_ENDING);
}

static void look_in(store *self, const char *path)
{
    g_autoptr(GPtrArray) names = folder_names(path);
    for (guint i = 0; i < names->len; i++)
        if (is_work(names->pdata[i]) && !g_hash_table_contains(self->files, names->pdata[i]))
            g_hash_table_insert(self->files, g_strdup(names->pdata[i]),
                                (char *)g_intern_string(path));
}

store *store_new(const char *folder)
{
    store *self = g_new(store, 1);
    *self = (store){g_build_filename(folder, STORE_NAME, NULL),
                    g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), .lock = -1};
    look_in(self, self->path);
    return self;
}

void store_free(store *self)
{
    if (self->lock >= 0)
        close(self->lock);
    g_hash_table_unref(self->files);
    g_free(self->path);
    g_free(self);
}

int store_offer(store *self, const char *folder, GHashTable *offered)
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

/* A second name for the same file costs no space, where the file system allows it. */
bool store_adopt(store *self, GError **error)
{
    GHashTableIter files;
    g_hash_table_iter_init(&files, self->files);
    for (void *name, *holder; g_hash_table_iter_next(&files, &name, &holder);) {
        g_autofree char *from = g_build_filename(holder, name, NULL), *to = store_path(self, name);
        if (strcmp(from, to) == 0 || link(from, to) == 0 || errno == EEXIST)
            continue;
        g_autoptr(GBytes) file = ltl_file_read(from, error);
        if (!file ||
            !ltl_file_write(to, g_bytes_get_data(file, NULL), g_bytes_get_size(file), error))
            return false;
    }
    return true;
}

bool store_has(const store *self, const char *name)
{
    return !self->is_fresh && g_hash_table_contains(self->files, name);
}

bool store_holds(const store *self, const char *name)
{
    return g_strcmp0(g_hash_table_lookup(self->files, name), self->path) == 0;
}

static gboolean is_cell(void *name, void *holder, void *path)
{
    return g_str_has_suffix(name, CELL_ENDING) && strcmp(holder, path) == 0;
}

bool store_has_cells(const store *self)
{
    return g_hash_table_find(self->files, is_cell, self->path) != NULL;
}

char *store_path(const store *self, const char *name)
{
    return g_build_filename(self->path, name, NULL);
}

/* Some cluster file systems have no locks. Cells are safe without one. */
bool store_lock(store *self, console *out, GError **error)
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

double store_sweep(const store *self, GHashTable *used, bool removes)
{
    g_autoptr(GPtrArray) names = folder_names(self->path);
    double bytes = 0;
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = store_path(self, names->pdata[i]);
        GStatBuf facts;
        if (!is_work(path) || (used && g_hash_table_contains(used, names->pdata[i])) ||
            g_stat(path, &facts))
            continue;
        bytes += (double)facts.st_size;
        if (removes)
            g_remove(path);
    }
    return bytes;
}

void store_empty(store *self)
{
    store_sweep(self, NULL, true);
    g_hash_table_remove_all(self->files);
    self->is_fresh = false;
}

static int read_pace(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL), *text = NULL;
    int passes = 0;
    bool is_sound = g_file_get_contents(path, &text, NULL, NULL) && g_str_has_suffix(text, "\n") &&
                    ltl_parse_int(g_strchomp(text), 1, LTL_MOST_SPP, &passes, NULL);
    return is_sound ? passes : 0;
}

int store_pace(const store *self, const char *key)
{
    g_autofree char *name = g_strconcat(key, PACE_ENDING, NULL), *cache = cache_references();
    const char *holder = g_hash_table_lookup(self->files, name);
    int passes = self->is_fresh ? 0 : read_pace(holder ? holder : self->path, name);
    return passes || !self->is_shard ? passes : read_pace(cache, name);
}

/* Of several processes that link to one name, only one succeeds. */
static bool propose(const char *folder, const char *name, int *passes, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL),
                    *text = g_strdup_printf("%d\n", *passes),
                    *own = g_strdup_printf("%s.%08x" UNFINISHED_ENDING, path, g_random_int());
    if (!ltl_folder_create(folder, error) || !ltl_file_write(own, text, strlen(text), error))
        return false;
    int earlier = link(own, path) == 0 ? *passes : read_pace(folder, name);
    g_remove(own);
    *passes = earlier ? earlier : *passes;
    return earlier || ltl_file_write(path, text, strlen(text), error);
}

bool store_settle_pace(const store *self, const char *key, int *passes, GError **error)
{
    g_autofree char *name = g_strconcat(key, PACE_ENDING, NULL), *cache = cache_references();
    if (self->is_shard)
        propose(cache, name, passes, NULL); /* without a cache, `merge` makes do */
    return propose(self->path, name, passes, error);
}
