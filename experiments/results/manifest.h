/* manifest.json: everything that decided the results, and the index of the folder. */
#ifndef LTL_RESULTS_MANIFEST_H
#define LTL_RESULTS_MANIFEST_H

#include "results/results.h"
#include "support/json.h"

/* Without its scenes. `digest` tells this experiment from any other. */
json_t *manifest_new(const experiment *spec, const char *digest, const char *compatibility_key);

/* Every parameter of a method, by its dotted key. */
json_t *manifest_parameters(const ltl_instance *method, const ltl_scene *scene);

/* Adds the experiment's next scene with its methods, to the results and to their manifest. */
scene_result *manifest_add_scene(results *self, const experiment *spec, const ltl_job *job,
                                 const char *digest);

/* Refuses a `format` that is newer than this release's. */
bool manifest_check_format(const json_t *object, GError **error);

/* The manifest, and all that it is the index of but the images. */
bool results_write(const results *self, const char *folder, GError **error);
results *results_read(const char *folder, GError **error);

#endif
