/* --reference DIR: the reference of an earlier result folder or of an entry of the cache, with its
 * parts, whichever build made it. */
#ifndef LTL_RUN_STORED_REFERENCE_H
#define LTL_RUN_STORED_REFERENCE_H

#include "run/plan.h"

/* Returns its object for the manifest, with two more keys: `stems`, the path before .PART.cell for
 * each frame, and `doubt`, a sentence, if it may be of another picture. */
json_t *stored_reference_find(const char *path, const scene_plan *scene, const loaded_scene *loaded,
                              GError **error);

#endif
