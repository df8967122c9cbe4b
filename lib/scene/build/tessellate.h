/* A scene of triangles alone, for a rasteriser. */
#ifndef LTL_SCENE_BUILD_TESSELLATE_H
#define LTL_SCENE_BUILD_TESSELLATE_H

#include "scene/scene.h"

/* How many triangles ltl_tessellate would give. */
double ltl_tessellated_count(const ltl_scene *scene, int segments);

/* The scene with each sphere and disk cut into `segments` round its axis. Corners lie on the true
 * surface and keep its normals, and each triangle of an emitter is a light. The result borrows its
 * materials, textures and sky from `scene`. */
ltl_scene *ltl_tessellate(const ltl_scene *scene, int segments, GError **error);
void ltl_tessellated_free(ltl_scene *tessellated);

#endif
