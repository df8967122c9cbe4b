/* From what a user calls a SCENE to a scene. */
#ifndef LTL_SCENE_OPEN_H
#define LTL_SCENE_OPEN_H

#include "scene/scene.h"

/* `name` is a bundled scene, a generator with its parameters, or else a file. */
ltl_scene *ltl_scene_open(const char *name, const ltl_registry *registry, GError **error);

bool ltl_scene_is_file(const char *name, const ltl_registry *registry);

/* `rule` is OLD=NEW. OLD is a material module or a named material. NEW is a module, optionally
 * with parameters; those that it does not give keep the old material's values where it has them. */
bool ltl_scene_replace_material(ltl_scene *scene, const char *rule, const ltl_registry *registry,
                                GError **error);

#endif
