/* What the viewer writes: pictures and walks. Each gets a name that is free, and prints the command
 * that renders it. A failure is a warning, so that the window stays. */
#ifndef VIEWER_STATE_SAVING_H
#define VIEWER_STATE_SAVING_H

#include "viewer/state/viewer.h"

/* Whether each side that can have one has its full picture, for the newest request. */
bool can_save_pictures(const viewer *self);

/* Each side's picture as EXR, and the window, which comes as a PNG. */
void save_pictures(viewer *self, GBytes *window);

void start_recording(viewer *self);

/* Adds the camera to the walk, unless it is where it was. */
void record_frame(viewer *self);

/* Writes the walk as a file of keyframes. If that fails, the recording goes on. */
bool finish_recording(viewer *self);

#endif
