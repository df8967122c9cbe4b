/* What the diagnostics found, as estimates, texts and pictures of the results. */
#ifndef LTL_ANALYSIS_DIAGNOSTICS_H
#define LTL_ANALYSIS_DIAGNOSTICS_H

#include "analysis/scene_analysis.h"

/* Only the times of runs whose `processor` is `timed` count. */
bool analyse_diagnostics(const scene_analysis *self, int timed, GError **error);

#endif
