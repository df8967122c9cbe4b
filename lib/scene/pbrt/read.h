/* Reads the scene language of pbrt-v4, in RGB. */
#ifndef LTL_SCENE_PBRT_READ_H
#define LTL_SCENE_PBRT_READ_H

#include "scene/scene.h"

/* `path` names the text in errors, and other files are looked for beside it. */
ltl_scene *ltl_pbrt_read(const char *text, size_t length, const char *path,
                         const ltl_registry *registry, GError **error);

#endif
