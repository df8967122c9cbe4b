/* What is known of a method, its reference or the stopping rule goes with each of its estimates. */
#ifndef LTL_ANALYSIS_INTERVALS_H
#define LTL_ANALYSIS_INTERVALS_H

#include "analysis/scene_analysis.h"

/* Adds cautions, and widens intervals where runs were added in stages. */
void qualify_intervals(const scene_analysis *scene, int method);

#endif
