/* cells/ in a result folder: all finished work, in files named by a digest of what decides them.
 * Nothing there is ever changed in place, so a process may be killed at any moment. */
#ifndef LTL_STORE_STORE_H
#define LTL_STORE_STORE_H

#include "support/console.h"

#define STORE_NAME "cells"
#define WORK_NAME "work.json" /* see run/work_folder.h */
#define FITTED_ENDING ".pace"
#define DIAGNOSIS_ENDING ".diagnosis"

enum { KEY_LENGTH = 24 };

/* That many hexadecimal digits of the text's SHA-256. */
char *key_of(const char *format, ...) G_GNUC_PRINTF(1, 2);

typedef struct {
    char *path;
    GHashTable *files;     /* name -> the store that had it when this one last looked */
    bool is_fresh;         /* it is about to be emptied, and acts as if it were */
    bool is_shard;         /* other shards may write here too, and they agree on fitted samples */
    bool keeps_references; /* as well as the cache, for a process that has another */
    int lock;
} cell_store;

/* Only looks. The folder need not exist. */
cell_store *store_new(const char *folder);
void store_free(cell_store *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(cell_store, store_free)

/* Counts another result folder's files as its own; store_adopt makes them so. Returns how many of
 * that folder's cells an earlier offer had too. */
int store_offer(cell_store *self, const char *folder, GHashTable *offered);
bool store_adopt(cell_store *self, GError **error);

/* Takes note of the files that have been made since it last looked. */
void store_look_again(cell_store *self);

bool store_has(const cell_store *self, const char *name);

/* So that it is rendered again. */
void store_remove(cell_store *self, const char *name);

/* These two see only what is in its own folder, even if it is fresh. */
bool store_holds(const cell_store *self, const char *name);
bool store_has_cells(const cell_store *self);

char *store_path(const cell_store *self, const char *name);

/* Creates it, waits until no other process has it, and looks again. The lock lasts until it is
 * freed. */
bool store_lock(cell_store *self, console *out, GError **error);

/* The bytes of its files that are not among these names. It may remove those too. */
double store_unused(const cell_store *self, GHashTable *used, bool removes);

void store_empty(cell_store *self);

/* How many samples fit in a budget of time or rays. All runs must take the same number, so the
 * first that is proposed holds. The first function gives 0 if there is none yet. */
int store_fitted_spp(const cell_store *self, const char *key);
bool store_agree_on_spp(const cell_store *self, const char *key, int *spp, GError **error);

#endif
