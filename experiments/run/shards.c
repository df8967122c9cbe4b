#include "run/shards.h"

#include <string.h>

#include "results/manifest.h"
#include "run/tasks.h"
#include "run/work_folder.h"

bool shards_open(shards *self, char *const *folders, GError **error)
{
    *self = (shards){.folders = folders};
    for (char *const *folder = folders; *folder; folder++) {
        json_auto_t *claim = claim_read(*folder, error);
        if (!claim)
            return false;
        if (folder == folders) {
            self->code = g_strdup(text_in(claim, "code"));
            self->digest = g_strdup(text_in(claim, "digest"));
        }
        if (strcmp(text_in(claim, "code"), self->code) != 0)
            return ltl_fail(error, "%s was made by another build of ltlab than %s", *folder,
                            folders[0]);
        if (strcmp(text_in(claim, "digest"), self->digest) != 0)
            return ltl_fail(
                error,
                "%s is of another experiment than %s: a scene, plug-in, method or option "
                "differs; compare their " CLAIM_EXPERIMENT,
                *folder, folders[0]);
        if (!self->count)
            self->count =
                (int)CLAMP(json_integer_value(json_object_get(claim, "shards")), 0, MOST_SHARDS);
    }
    return true;
}

void shards_clear(shards *self)
{
    g_free(self->code);
    g_free(self->digest);
}

void shards_offer(const shards *self, store *kept, console *out)
{
    g_autoptr(GHashTable) offered = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (char *const *folder = self->folders; *folder; folder++) {
        int repeats = store_offer(kept, *folder, offered);
        if (repeats)
            console_warn(
                out, "%s: %d of its files are duplicates of an earlier folder's, and count once",
                *folder, repeats);
    }
}

typedef struct {
    int64_t all, missing;
} attendance;

typedef struct {
    int shards;
    attendance *by_shard;
} roll;

static bool call_roll(const plan *work, task item, void *data, GError **error)
{
    const roll *self = data;
    attendance *shard = &self->by_shard[plan_shard_of(work, item.scene, item.run, self->shards)];
    shard->all++;
    shard->missing += !task_is_done(work, item);
    return true;
}

bool shards_check(const shards *self, const plan *work, GError **error)
{
    if (strcmp(work->digest, self->digest) != 0)
        return ltl_fail(error,
                        "a scene, plug-in or image that %s/" CLAIM_EXPERIMENT " names has "
                        "changed since the shards were rendered",
                        self->folders[0]);
    int count = MAX(self->count, 1);
    g_autofree attendance *by_shard = g_new0(attendance, (gsize)count);
    tasks_visit(work, CELL_TASKS, call_roll, &(roll){count, by_shard}, NULL);
    g_autoptr(GString) absent = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        if (!by_shard[i].missing)
            continue;
        g_string_append_printf(absent, "%sshard %d/%d", absent->len ? "; " : "", i + 1, count);
        if (by_shard[i].missing == by_shard[i].all)
            g_string_append(absent, " is missing");
        else
            g_string_append_printf(absent, " lacks %lld of its %lld cells",
                                   (long long)by_shard[i].missing, (long long)by_shard[i].all);
    }
    return absent->len == 0 ||
           ltl_fail(error,
                    "%s. Give every shard's folder, and run those that are not finished again",
                    absent->str);
}
