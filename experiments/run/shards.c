#include "run/shards.h"

#include <string.h>

#include "run/tasks.h"
#include "run/work_folder.h"
#include "support/json.h"

bool shards_open(shards *self, char *const *folders, GError **error)
{
    *self = (shards){.folders = folders};
    for (char *const *folder = folders; *folder; folder++) {
        json_auto_t *work = work_folder_read(*folder, error);
        if (!work)
            return false;
        if (folder == folders) {
            /* The first release named its references by a 1, whatever its code. */
            const char *of_references = json_string_value(json_object_get(work, "reference_code"));
            self->first = json_incref(work);
            self->build =
                (build_identity){text_in(work, "code"), of_references ? of_references : "1",
                                 json_object_get(work, "references")};
        }
        if (strcmp(text_in(work, "code"), self->build.cells) != 0)
            return ltl_fail(error, "%s was made by another build of ltlab than %s", *folder,
                            folders[0]);
        if (strcmp(text_in(work, "digest"), text_in(self->first, "digest")) != 0)
            return ltl_fail(
                error,
                "%s is of another experiment than %s: a scene, plug-in, method or option "
                "differs; compare their " WORK_EXPERIMENT,
                *folder, folders[0]);
        if (!self->count)
            self->count =
                (int)CLAMP(json_integer_value(json_object_get(work, "shards")), 0, MOST_SHARDS);
    }
    return true;
}

void shards_clear(shards *self)
{
    json_decref(self->first);
}

void shards_offer(const shards *self, cell_store *store, console *out)
{
    g_autoptr(GHashTable) offered = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (char *const *folder = self->folders; *folder; folder++) {
        int repeats = store_offer(store, *folder, offered);
        if (repeats)
            console_warn(
                out, "%s: %d of its files are duplicates of an earlier folder's, and count once",
                *folder, repeats);
    }
}

typedef struct {
    int64_t all, missing;
} cell_count;

typedef struct {
    int shards;
    cell_count *by_shard;
} cell_counts;

static bool count_cell(const experiment_plan *plan, task item, void *data, GError **error)
{
    const cell_counts *self = data;
    cell_count *shard = &self->by_shard[plan_shard_of(plan, item.scene, item.run, self->shards)];
    shard->all++;
    shard->missing += !task_is_done(plan, item);
    return true;
}

bool shards_check(const shards *self, const experiment_plan *plan, GError **error)
{
    if (strcmp(plan->digest, text_in(self->first, "digest")) != 0)
        return ltl_fail(error,
                        "a scene, plug-in or image that %s/" WORK_EXPERIMENT " names has "
                        "changed since the shards were rendered",
                        self->folders[0]);
    int count = MAX(self->count, 1);
    g_autofree cell_count *by_shard = g_new0(cell_count, (gsize)count);
    tasks_visit(plan, (task_filter){CELL_TASK, -1, 0}, count_cell, &(cell_counts){count, by_shard},
                NULL);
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
