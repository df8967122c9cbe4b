/* What a sequence has beyond its frames' errors: how those change, and the means over all frames.
 */
#ifndef LTL_ANALYSIS_FLICKER_H
#define LTL_ANALYSIS_FLICKER_H

#include "analysis/reference.h"
#include "measure/flicker.h"

typedef struct flicker_analysis flicker_analysis;

flicker_analysis *flicker_new(const scene_analysis *scene, GError **error);
void flicker_free(flicker_analysis *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(flicker_analysis, flicker_free)

/* For each frame in turn: first this, with no reference `before` in the first frame, and then the
 * next for each method, with the frame's split for each metric. */
bool flicker_begin_frame(flicker_analysis *self, int frame, const loaded_reference *before,
                         const loaded_reference *now, GError **error);
bool flicker_add(flicker_analysis *self, int method, const ltl_split *errors, GError **error);

/* Sets each method's means, and saves its map. */
bool flicker_finish(flicker_analysis *self, GError **error);

#endif
