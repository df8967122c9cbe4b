/* Saves the pictures that the window shows. */
#ifndef LTL_VIEWER_STATE_SAVING_H
#define LTL_VIEWER_STATE_SAVING_H

#include "viewer/state/viewer.h"

/* Whether each side that can have one has its full picture, for the newest request. */
bool can_save_pictures(const viewer *self);

/* Each side's picture as EXR, and the window, which comes as a PNG. */
void save_pictures(viewer *self, GBytes *window);

#endif
