/* The folders that `merge` joins. */
#ifndef LTL_RUN_SHARDS_H
#define LTL_RUN_SHARDS_H

#include "run/plan.h"

typedef struct {
    char *const *folders; /* ends with NULL */
    json_t *first;        /* the work.json of the first; all agree on its code and digest */
    build_identity build;
    int count; /* the N of --shard I/N, or 0 */
} shards;

/* Refuses a folder that is not of the first one's experiment. The caller clears it in any case. */
bool shards_open(shards *self, char *const *folders, GError **error);
void shards_clear(shards *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(shards, shards_clear)

/* Lets the store see their cells. One that comes twice counts once. */
void shards_offer(const shards *self, cell_store *store, console *out);

/* Fails, and names the shards at fault, unless the store now sees every cell of the plan. */
bool shards_check(const shards *self, const experiment_plan *plan, GError **error);

#endif
