/* Whose folder it is. cells/work.json names the experiment that last worked there. */
#ifndef LTL_RUN_WORK_FOLDER_H
#define LTL_RUN_WORK_FOLDER_H

#include "run/plan.h"

#define WORK_EXPERIMENT STORE_NAME "/experiment.yaml"

/* The same for experiments that differ only in runs, parameters, and the content of scenes and
 * code.
 */
char *compatibility_key(const experiment *spec);

/* A folder may be used if it is missing or empty, or holds this experiment, an earlier form of it,
 * or some of its cells under any budget. `force` allows any but one of a newer format. */
bool work_folder_check(const experiment_plan *plan, const char *folder, bool force, GError **error);

/* Locks the store and writes work.json. */
bool work_folder_lock(const experiment_plan *plan, const char *folder, bool force, console *out,
                      GError **error);

/* That file. NULL if there is none, or its format is too new. */
json_t *work_folder_read(const char *folder, GError **error);

/* After the results are written: tells of cells that the experiment does not use, or removes them.
 */
void work_folder_tidy(const experiment_plan *plan, bool removes, console *out);

#endif
