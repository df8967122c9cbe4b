/* Which references a scene needs, and how long each is. */
#ifndef LTL_RUN_REFERENCE_PLAN_H
#define LTL_RUN_REFERENCE_PLAN_H

#include "run/plan.h"

/* The scene's poses and methods are planned already. */
bool plan_references(experiment_plan *plan, int scene, loaded_scene *loaded, GError **error);

#endif
