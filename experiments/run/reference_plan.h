/* Which references a scene needs, and how long each is. */
#ifndef LTL_RUN_REFERENCE_PLAN_H
#define LTL_RUN_REFERENCE_PLAN_H

#include "run/plan.h"

/* The scene's poses and methods are planned already. */
bool plan_references(experiment_plan *plan, int scene, loaded_scene *loaded, GError **error);

enum { REFERENCE_GROWTH = 4 };

/* Whether the scene's reference is ltlab's to choose, and still below its limit. */
bool reference_can_grow(const experiment_plan *plan, int scene);

/* Multiplies its samples by REFERENCE_GROWTH. */
void reference_grow(scene_plan *scene);

#endif
