/* Writes a scene as pbrt-v4 text. */
#ifndef LTL_SCENE_FORMATS_EXPORT_EXPORT_H
#define LTL_SCENE_FORMATS_EXPORT_EXPORT_H

#include "scene/scene.h"

/* Textures and the environment map go beside it, as EXR files that are named after it. Whatever
 * pbrt cannot express is said in the file, and in strings that are added to `warnings`. */
bool ltl_scene_export(const ltl_scene *scene, const char *path, GPtrArray *warnings,
                      GError **error);

#endif
