#include "store/cache.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>
#include <utime.h>

#include "core/file.h"
#include "store/cell_file.h"
#include "store/store.h"
#include "support/files.h"

char *cache_references(void)
{
    return cache_path("references", NULL);
}

#define NOTE_ENDING ".txt"

#define DETAILS_ENDING ".json"

void cache_note_use(const char *key, const char *description, json_t *details)
{
    g_autofree char *folder = cache_references(), *note = g_strconcat(key, NOTE_ENDING, NULL),
                    *name = g_strconcat(key, DETAILS_ENDING, NULL),
                    *path = g_build_filename(folder, note, NULL);
    if (g_utime(path, NULL) != 0 && json_save(details, folder, name, NULL))
        file_save(folder, note, description, NULL);
}

json_t *cache_details(const char *stem)
{
    g_autofree char *path = g_strconcat(stem, DETAILS_ENDING, NULL);
    return json_load_file(path, 0, NULL);
}

static void entry_free(cache_entry *self)
{
    g_free(self->key);
    g_free(self->description);
    g_ptr_array_unref(self->paths);
    g_free(self);
}

static int by_last_use(const void *a, const void *b)
{
    const cache_entry *first = *(cache_entry *const *)a, *second = *(cache_entry *const *)b;
    if (first->used != second->used)
        return first->used > second->used ? -1 : 1;
    return strcmp(first->key, second->key);
}

static void add_file(cache_entry *item, const char *name)
{
    char *path = cache_path("references", name);
    GStatBuf facts = {0};
    g_stat(path, &facts);
    g_ptr_array_add(item->paths, path);
    item->bytes += (double)facts.st_size;
    item->used = MAX(item->used, (gint64)facts.st_mtime);
    item->parts += g_str_has_suffix(name, CELL_ENDING);
    g_autofree char *note = NULL;
    if (!item->description && g_str_has_suffix(name, NOTE_ENDING) &&
        g_file_get_contents(path, &note, NULL, NULL))
        item->description = g_utf8_make_valid(note, -1);
    if (!item->description && g_str_has_suffix(name, FITTED_ENDING))
        item->description = g_strdup("the samples that shards agreed on for a budget");
}

GPtrArray *cache_entries(void)
{
    g_autofree char *folder = cache_references();
    g_autoptr(GPtrArray) names = folder_names(folder);
    g_autoptr(GHashTable) by_key = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *entries = g_ptr_array_new_with_free_func((GDestroyNotify)entry_free);
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        size_t length = strspn(name, "0123456789abcdef-");
        if (length < KEY_LENGTH || name[length] != '.')
            continue;
        g_autofree char *key = g_strndup(name, length);
        cache_entry *item = g_hash_table_lookup(by_key, key);
        if (!item) {
            item = g_new(cache_entry, 1);
            *item = (cache_entry){g_steal_pointer(&key),
                                  .paths = g_ptr_array_new_with_free_func(g_free)};
            g_hash_table_insert(by_key, item->key, item);
            g_ptr_array_add(entries, item);
        }
        add_file(item, name);
    }
    g_ptr_array_sort(entries, by_last_use);
    return entries;
}

bool cache_remove(const cache_entry *item, GError **error)
{
    for (guint i = 0; i < item->paths->len; i++)
        if (g_remove(item->paths->pdata[i]) != 0 && errno != ENOENT)
            return ltl_fail(error, "cannot remove %s: %s", (char *)item->paths->pdata[i],
                            g_strerror(errno));
    return true;
}
