/* What the window shows, for --json. */
#ifndef VIEWER_STATUS_H
#define VIEWER_STATUS_H

#include "support/json.h"
#include "viewer/viewer.h"

/* There must be a bulletin. */
json_t *viewer_status(const viewer *self);

/* On one line, at once. Releases the value. */
void print_json_line(json_t *value);

#endif
