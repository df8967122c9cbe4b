/* What a reader of a scene's results must be told. Each adds to the scene's warnings. */
#ifndef RUNNER_WARNINGS_H
#define RUNNER_WARNINGS_H

#include "runner/plan.h"
#include "runner/results.h"

void warn_of_scene(scene_result *scene, const venue *place);
void warn_of_method(scene_result *scene, const venue *place, const entry *method,
                    ltl_faults faults);

/* `gauge` is for the experiment's metric. */
void warn_of_reference(scene_result *scene, const plan *work, const ltl_gauge *gauge, int part_spp);

#endif
