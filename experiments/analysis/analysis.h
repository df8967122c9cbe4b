/* From the stored cells of a plan to its results. Nothing is rendered here. */
#ifndef LTL_ANALYSIS_ANALYSIS_H
#define LTL_ANALYSIS_ANALYSIS_H

#include "results/results.h"
#include "run/plan.h"

/* Refuses, before any long work, a metric that cannot measure images of a scene's size, or whose
 * name a column has already. */
bool analysis_check(const experiment_plan *plan, GError **error);

/* Images and their like are written into `folder` on the way. */
results *analyse(experiment_plan *plan, const char *folder, GError **error);

#endif
