/* The camera in each frame of a sequence. */
#ifndef LTL_SCENE_ANIMATION_CAMERA_PATH_H
#define LTL_SCENE_ANIMATION_CAMERA_PATH_H

#include "scene/scene.h"

typedef enum { LTL_STILL, LTL_ORBIT, LTL_WALK, LTL_KEYFRAMES } ltl_camera_path_kind;

/* Of the first three; ends with NULL. */
extern const char *const ltl_camera_path_names[];

typedef struct {
    ltl_camera_path_kind kind;
    const GArray *keys; /* for a walk these are the scene's, and may be none */
    ltl_camera rest;
    ltl_vec3 focus; /* the point that the camera looks at, at rest */
} ltl_camera_path;

/* An orbit turns a degree a frame round the focus. A walk without keys covers a hundredth of the
 * way there in each, and stops short of it. */
bool ltl_camera_path_at(const ltl_camera_path *camera_path, const ltl_scene *scene, int frame,
                        ltl_camera *camera, GError **error);

/* Makes it a centred perspective camera, with this angle across the shorter axis. */
void ltl_camera_set_angle(ltl_camera *camera, double degrees);

#endif
