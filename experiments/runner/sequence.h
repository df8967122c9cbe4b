/* One scene of an experiment with frames: a reference for each, every cell, and their flicker. */
#ifndef RUNNER_SEQUENCE_H
#define RUNNER_SEQUENCE_H

#include "results/results.h"
#include "run/plan.h"

/* Refuses what a sequence cannot measure. */
bool sequence_check(const experiment *source, GError **error);

/* Adds the scene to the results and their manifest, and writes its images into `folder`. */
bool sequence_run(const plan *work, int scene, loaded_scene *place, const char *folder,
                  results *measured, console *out, GError **error);

#endif
