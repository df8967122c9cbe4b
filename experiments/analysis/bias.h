/* Tests of whether two sets of runs converge to the same image, tile by tile. */
#ifndef LTL_ANALYSIS_BIAS_H
#define LTL_ANALYSIS_BIAS_H

#include "analysis/reference.h"

/* Holds a method's last budget against the reference's parts. Its `tiles` become a list of
 * [is_whole, difference, standard error, degrees of freedom, the reference's share of the
 * variance], relative to the reference, for each channel. Light that the method should not have
 * found is blamed on the reference. */
bool analyse_bias(const scene_analysis *self, int method, const loaded_reference *against,
                  GError **error);

/* The experiment of `ltlab bias`. It writes tiles.csv, and the manifest gets those rows as `tiles`,
 * and a `verdict` whose own `verdict` is "differ", "agree", or "undecided" while a difference is
 * suspected but not confirmed. Differences are fractions. */
bool analyse_test_of_bias(const scene_analysis *self, GError **error);

#endif
