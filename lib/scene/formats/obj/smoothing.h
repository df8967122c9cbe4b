/* Normals for faces that have none, but are in a smoothing group. */
#ifndef LTL_SCENE_FORMATS_OBJ_SMOOTHING_H
#define LTL_SCENE_FORMATS_OBJ_SMOOTHING_H

#include "scene/build/mesh.h"

typedef struct obj_smoothing obj_smoothing;

obj_smoothing *obj_smoothing_new(void);
void obj_smoothing_free(obj_smoothing *smoothing);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(obj_smoothing, obj_smoothing_free)

/* Vertices with the same position, by its number in the file, and the same group will share a
 * normal, whichever meshes they are in. */
bool obj_smoothing_add(obj_smoothing *smoothing, ltl_mesh *mesh, int vertex, int position,
                       int group, GError **error);

/* Sets those normals, once the meshes have all their triangles. */
bool obj_smoothing_finish(obj_smoothing *smoothing, GError **error);

#endif
