/* The camera as files describe it. */
#ifndef LTL_SCENE_BUILD_VIEW_H
#define LTL_SCENE_BUILD_VIEW_H

#include "scene/scene.h"

typedef struct {
    ltl_transform to_world; /* its axes point right, up and forwards */
    ltl_point up;           /* the world's; if zero, the axis nearest to the camera's */
    bool orthographic, has_window;
    double fov;               /* degrees, across the window's -1 to 1 */
    double aspect, window[4]; /* an aspect of 0 is the film's; left, right, bottom, top */
    ltl_filter filter;
    double near, far; /* as in ltl_camera */
    bool keeps_height;
} ltl_view;

/* Where an environment map goes: upright, with its middle ahead, along the world's nearest axes. */
ltl_basis ltl_view_sky_axes(const ltl_view *view);

/* Makes it an upright perspective view of the same handedness, without clipping planes.
 * 0 degrees keeps the angle. */
bool ltl_view_aim(ltl_view *view, ltl_point eye, ltl_point target, double degrees, GError **error);

/* Completes the scene's camera, whose size and lens are set, and puts the origin there. */
bool ltl_view_apply(const ltl_view *view, ltl_scene *scene, GError **error);

#endif
