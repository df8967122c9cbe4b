/* Each pixel's error, from a result folder's images. */
#ifndef LTL_REPORT_SELECT_MAPS_H
#define LTL_REPORT_SELECT_MAPS_H

#include "report/select/quantities.h"

/* Of the first run, by the view's metric; in a sequence, of its last frame. With `of_flicker`, the
 * sequence's flicker in its place. The caller frees them with free(). */
float *errors_at(const report_view *view, position at, bool of_flicker, GError **error);

#endif
