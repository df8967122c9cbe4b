/* Records the camera's walk as a file of keyframes. Each frame is written as it is recorded, so the
 * walk outlasts a crash or a lost display. */
#ifndef LTL_VIEWER_STATE_RECORDING_H
#define LTL_VIEWER_STATE_RECORDING_H

#include <stdio.h>

#include "scene/open.h"

struct viewer;

typedef struct {
    GArray *frames; /* of ltl_aim */
    FILE *file;     /* NULL before the second frame, and after a failure to write */
    char *path;     /* of that file */
    guint written;  /* frames */
} walk_recording;

void recording_free(walk_recording *self);

void start_recording(struct viewer *state);

/* Adds the camera to the walk, unless it is where it was. */
void record_frame(struct viewer *state);

/* Completes the file, and prints its command. If that fails, the recording goes on. */
bool finish_recording(struct viewer *state);

#endif
