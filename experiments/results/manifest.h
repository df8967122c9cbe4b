/* manifest.json: everything that decided the results, and the index of the folder. */
#ifndef RESULTS_MANIFEST_H
#define RESULTS_MANIFEST_H

#include "results/results.h"
#include "support/json.h"

/* Without its scenes. `digest` tells this experiment from any other. */
json_t *manifest_new(const experiment *source, const char *digest);

/* Every parameter of a method, by its dotted key. */
json_t *manifest_parameters(const ltl_instance *method, const ltl_scene *scene);

/* Takes `reference`, which describes it. Returns the scene's object. */
json_t *manifest_add_scene(json_t *manifest, const experiment *source, const entry *name,
                           const ltl_job *job, const char *digest, json_t *reference,
                           const scene_result *measured);

bool manifest_write(json_t *manifest, const char *folder, GError **error);

/* Refuses a `format` that is newer than this release's. */
bool manifest_check_format(const json_t *object, GError **error);

/* Results with the folder's scenes, methods and budgets, but no numbers yet. */
results *manifest_read(const char *folder, GError **error);

#endif
