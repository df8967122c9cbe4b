/* What the cells' records say: each method's budgets, times and rays.
 *
 * Errors count from all cells, but times only from one processor. A processor with another OpenGL
 * device counts as another. */
#ifndef LTL_ANALYSIS_TIMINGS_H
#define LTL_ANALYSIS_TIMINGS_H

#include "analysis/scene_analysis.h"

/* Makes the rows of every method, so it comes first. Returns the number, from 1, of the processor
 * whose times count, or 0 on failure. */
int analyse_timings(const scene_analysis *self, GError **error);

#endif
