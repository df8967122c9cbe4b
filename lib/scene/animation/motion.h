/* The lights and objects of a scene that move, as rigid bodies. */
#ifndef LTL_SCENE_ANIMATION_MOTION_H
#define LTL_SCENE_ANIMATION_MOTION_H

#include "scene/animation/script.h"
#include "scene/scene.h"

typedef struct ltl_motion ltl_motion;

/* `moves` are of ltl_move. The scene must be at rest, and outlive this. */
ltl_motion *ltl_motion_new(ltl_scene *scene, const GArray *moves, GError **error);
void ltl_motion_free(ltl_motion *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ltl_motion, ltl_motion_free)

/* Puts everything where it is in that frame. True if a primitive has moved, so that accelerators
 * must be built again. */
bool ltl_motion_pose(ltl_motion *self, int frame);

/* Appends what tells that frame's pose from any other; nothing, if all is at rest. */
void ltl_motion_describe(const ltl_motion *self, int frame, GString *text);

/* The body that a primitive belongs to, or -1. */
int ltl_motion_body(const ltl_motion *self, int primitive);

/* From the rest of the body with that index to where it is in that frame. */
ltl_transform ltl_motion_transform(const ltl_motion *self, int index, int frame);

#endif
