/* One scene of an experiment: its reference, every cell, and their statistics. */
#ifndef RUNNER_TRIAL_H
#define RUNNER_TRIAL_H

#include "results/results.h"
#include "run/plan.h"

/* Adds the scene to the results and their manifest, and writes its images into `folder`. */
bool trial_run(const plan *work, int scene, loaded_scene *place, const char *folder,
               results *measured, console *out, GError **error);

#endif
