/* The references in the cache: what they are of, and when they were last used. */
#ifndef LTL_STORE_CACHE_H
#define LTL_STORE_CACHE_H

#include <glib.h>
#include <stdbool.h>

#include "support/cache_path.h"
#include "support/json.h"

/* The folder of references. All files of one begin with its key and a dot. */
char *cache_references(void);

/* Records what a reference is of, for people and in detail, and that it was used now. */
void cache_note_use(const char *key, const char *description, json_t *details);

/* Those details, or NULL for an entry that has none. `stem` is its folder and key. */
json_t *cache_details(const char *stem);

typedef struct {
    char *key, *description;
    GPtrArray *paths;
    int parts;
    double bytes;
    gint64 used; /* seconds since 1970 */
} cache_entry;

/* Of cache_entry, the most recently used first. */
GPtrArray *cache_entries(void);

bool cache_remove(const cache_entry *item, GError **error);

#endif
