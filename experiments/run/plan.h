/* An experiment, checked and costed. Whatever would stop it later is found here, before any long
 * work: each scene is loaded, and each method that has work left is tried on it briefly. */
#ifndef RUN_PLAN_H
#define RUN_PLAN_H

#include "run/loaded_scene.h"
#include "store/store.h"

/* Changes with any line of the renderer, so that no cell outlives the code that made it. */
extern const char renderer_source_digest[];

enum { MOST_SHARDS = 100000 };

/* Which part of the work falls to this command. */
typedef struct {
    int shard, shards; /* from 0; and 0 if it is not shared out */
    bool skips_references, skips_runs;
} portion;

typedef struct {
    const entry *method;
    int frame;      /* the first that needs it */
    char *identity; /* see references.h */
    double part_seconds;
} planned_reference;

typedef struct {
    char *digest; /* of the scene at rest */
    ltl_region region;
    char **poses; /* the digest of each frame; a still scene has one */
    char **pasts; /* in a sequence, a digest of all poses up to each frame */
    char **keys;  /* by method */
    double *pass_seconds, *prepare_seconds; /* likewise; 0 for one that was not tried */

    entry reference; /* it has no module if it is a given image, and owns only its instance */

    /* These are zero or empty if the reference is a given image. */
    int part_spp;
    double part_seconds;
    char *pace_key;     /* of part_spp, if a time budget decides that */
    GArray *references; /* of planned_reference: each pose's, and those of commands */
} scene_plan;

typedef struct {
    const experiment *source;
    store *kept;
    portion share;
    const char *code; /* the renderer_source_digest of its cells */
    bool skips_trials;

    scene_plan *scenes;
    char *digest;  /* of all that decides the results, wherever its files are */
    char *kinship; /* the same but for runs, parameters, and the content of scenes and code */
    int threads;
    loaded_scene *loaded;
} plan;

/* `blank` has the first five fields. */
plan *plan_new(plan blank, console *out, GError **error);
void plan_free(plan *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(plan, plan_free)

/* Once the store is locked: takes the references' lengths from it, where an earlier run or another
 * shard has chosen them. */
bool plan_settle(plan *self, GError **error);

/* It lasts until another scene is asked for. */
loaded_scene *plan_load_scene(plan *self, int scene, GError **error);

/* Names a method's cells of one frame. */
char *plan_key(const plan *self, int scene, int method, int frame);

/* The shard that renders all methods of that run. */
int plan_shard_of(const plan *self, int scene, int run, int shards);

bool plan_is_of_this_build(const plan *self);

/* A command renders its own reference, unless it says otherwise or an image is given. */
bool plan_has_own_reference(const plan *self, int method);

/* The estimated time of one run of a method, for one frame. */
double plan_run_seconds(const plan *self, int scene, int method);

#endif
