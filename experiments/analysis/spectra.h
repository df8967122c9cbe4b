/* The power spectrum of a method's error, averaged over its runs. */
#ifndef LTL_ANALYSIS_SPECTRA_H
#define LTL_ANALYSIS_SPECTRA_H

#include "analysis/reference.h"

/* At the last budget of that frame. The method's `spectra` gets, under the name of each metric that
 * splits, a list of [frequency, power]. */
bool analyse_spectra(const scene_analysis *scene, int method, int frame,
                     const loaded_reference *against, GError **error);

#endif
