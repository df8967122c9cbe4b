/* The scene's shapes in plain shading, with no lights and so no noise, to steer by. */
#ifndef VIEWER_SKETCH_H
#define VIEWER_SKETCH_H

#include "run/loaded_scene.h"

/* Through the scene's camera. A surface at `depth` is half as bright as one at the eye. */
ltl_image *sketch_of(loaded_scene *place, double depth, GError **error);

#endif
