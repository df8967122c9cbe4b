/* What a reader of a scene's results must be told. Each adds to the scene's warnings. */
#ifndef ANALYSIS_WARNINGS_H
#define ANALYSIS_WARNINGS_H

#include "results/results.h"
#include "run/plan.h"

void warn_of_scene(scene_result *scene, const loaded_scene *place);
void warn_of_method(scene_result *scene, const loaded_scene *place, const entry *method,
                    ltl_faults faults);

/* `weight_noise` is that of the gauge for the experiment's metric. */
void warn_of_reference(scene_result *scene, const experiment *source, const scene_plan *planned,
                       double weight_noise);

#endif
