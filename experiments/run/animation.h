/* A loaded_scene's scene in each frame of a sequence. */
#ifndef LTL_RUN_ANIMATION_H
#define LTL_RUN_ANIMATION_H

#include "run/loaded_scene.h"

/* Sets up the experiment's camera path and moves, or else the scene's own, and checks them up to
 * that many frames. The scene is still at rest; its digest must be taken before this. */
bool animation_start(loaded_scene *loaded, int frames, GError **error);

bool animation_go_to(loaded_scene *loaded, int frame, GError **error);

/* Names the picture of that frame, as the scene's digest names the one at rest. */
char *animation_digest(const loaded_scene *loaded, const char *at_rest, int frame);

/* The name of the camera's path, or of its file. */
const char *animation_path_name(const loaded_scene *loaded);

#endif
