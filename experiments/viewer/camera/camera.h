/* The camera that the user moves. It yaws about the world's up and pitches about its own right,
 * so it never rolls. Positions are in the loaded scene's coordinates, and angles in radians. */
#ifndef LTL_VIEWER_CAMERA_CAMERA_H
#define LTL_VIEWER_CAMERA_CAMERA_H

#include "scene/open.h"
#include "viewer/camera/quaternion.h"

/* Short of the poles, where an eye and a target would not say which way is up. */
#define STEEPEST_PITCH (89 * G_PI / 180)

typedef struct {
    ltl_point eye;
    quaternion rotation; /* takes z to the line of sight, and y to the picture's up */
    double distance;     /* along that line, to the point that an orbit goes round */
    ltl_point up;        /* the world's, of unit length */
    double handedness;   /* -1 if the scene mirrors its camera */
} viewer_camera;

/* Where the scene's camera is, looking the same way, but without any roll. */
viewer_camera camera_from_scene(const ltl_scene *scene, double distance);

/* Unit vectors: the line of sight, the picture's right and up, and the line of sight made level. */
ltl_point camera_forwards(const viewer_camera *self);
ltl_point camera_right(const viewer_camera *self);
ltl_point camera_upwards(const viewer_camera *self);
ltl_point camera_heading(const viewer_camera *self);

ltl_point camera_pivot(const viewer_camera *self);

/* Each turns the line of sight right and up. The first keeps the eye, the second the pivot. */
void camera_look(viewer_camera *self, double yaw, double pitch);
void camera_orbit(viewer_camera *self, double yaw, double pitch);

/* Multiplies the distance to the pivot. */
void camera_dolly(viewer_camera *self, double factor);

/* The camera as --camera takes it, rounded to short decimals. `degrees` is what that option had. */
ltl_aim camera_aim(const viewer_camera *self, const ltl_scene *scene, double degrees);

/* The camera that the scene would have had if it had been opened with that aim. Its own camera
 * must be as it was opened, with `degrees`. */
ltl_camera aimed_camera(const ltl_scene *scene, ltl_aim aim, double degrees);

#endif
