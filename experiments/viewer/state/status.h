/* What the window shows, for --json. */
#ifndef LTL_VIEWER_STATE_STATUS_H
#define LTL_VIEWER_STATE_STATUS_H

#include "support/json.h"
#include "viewer/state/viewer.h"

/* There must be a snapshot. */
json_t *viewer_status(const viewer *self);

/* On one line, at once. Releases the value. */
void print_json_line(json_t *value);

#endif
