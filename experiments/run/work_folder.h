/* Whose folder it is. cells/work.json names the experiment that last worked there. */
#ifndef RUN_WORK_FOLDER_H
#define RUN_WORK_FOLDER_H

#include <jansson.h>

#include "run/plan.h"

#define CLAIM_EXPERIMENT STORE_NAME "/experiment.yaml"

/* A folder may be used if it is missing or empty, or holds this experiment, an earlier form of it,
 * or some of its cells. `force` allows any but one of a newer format. */
bool claim_check(const plan *work, const char *folder, bool force, GError **error);

/* Locks the store and writes the claim. */
bool claim_folder(const plan *work, const char *folder, bool force, console *out, GError **error);

/* NULL if there is none, or its format is too new. */
json_t *claim_read(const char *folder, GError **error);

/* After the results are written: tells of cells that the experiment does not use, or removes them.
 */
void claim_tidy(const plan *work, bool removes, console *out);

#endif
