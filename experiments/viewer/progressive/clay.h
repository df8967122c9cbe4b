/* A clay render: the scene's shapes in plain shading, without lights or noise, for navigation. */
#ifndef LTL_VIEWER_PROGRESSIVE_CLAY_H
#define LTL_VIEWER_PROGRESSIVE_CLAY_H

#include "run/loaded_scene.h"

/* Through the scene's camera. A surface at `depth` is half as bright as one at the eye. */
ltl_image *clay_render(loaded_scene *loaded, double depth, GError **error);

#endif
