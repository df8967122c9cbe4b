#include "viewer/camera/camera.h"

#include "core/text.h"
#include "scene/animation/camera_path.h"
#include "scene/build/view.h"

static const ltl_point x_axis = {1, 0, 0}, y_axis = {0, 1, 0}, z_axis = {0, 0, 1};

static double handedness_of(ltl_basis axes)
{
    return copysign(1, (double)ltl_dot(axes.x, ltl_cross(axes.y, axes.z)));
}

static ltl_point level(ltl_point direction, ltl_point up)
{
    return ltl_point_along(direction, up, -ltl_point_dot(direction, up));
}

static double pitch_of(ltl_point forwards, ltl_point up)
{
    return atan2(ltl_point_dot(forwards, up), ltl_point_length(level(forwards, up)));
}

/* The shortest turn that takes the y axis to `up`. */
static quaternion stand_upright(ltl_point up)
{
    ltl_point axis = ltl_point_cross(y_axis, up);
    double sine = ltl_point_length(axis);
    return quaternion_about(sine > 0 ? ltl_point_unit(axis) : x_axis, atan2(sine, up.y));
}

viewer_camera camera_from_scene(const ltl_scene *scene, double distance)
{
    ltl_basis axes = scene->camera.axes;
    ltl_point up = ltl_point_unit(scene->up), forwards = ltl_point_unit(ltl_point_of(axes.z));
    viewer_camera self = {ltl_point_of(scene->camera.position), stand_upright(up), distance, up,
                          handedness_of(axes)};
    double pitch = pitch_of(forwards, up);
    ltl_point heading = forwards;
    if (fabs(pitch) > STEEPEST_PITCH) /* then the top of the picture says which way it faces */
        heading = ltl_point_scale(ltl_point_of(axes.y), -pitch);
    double yaw = atan2(ltl_point_dot(heading, camera_right(&self)),
                       ltl_point_dot(heading, camera_forwards(&self)));
    camera_look(&self, yaw, pitch);
    return self;
}

ltl_point camera_forwards(const viewer_camera *self)
{
    return quaternion_rotate(self->rotation, z_axis);
}

ltl_point camera_right(const viewer_camera *self)
{
    return ltl_point_scale(quaternion_rotate(self->rotation, x_axis), self->handedness);
}

ltl_point camera_upwards(const viewer_camera *self)
{
    return quaternion_rotate(self->rotation, y_axis);
}

ltl_point camera_heading(const viewer_camera *self)
{
    return ltl_point_unit(level(camera_forwards(self), self->up));
}

ltl_point camera_pivot(const viewer_camera *self)
{
    return ltl_point_along(self->eye, camera_forwards(self), self->distance);
}

/* A turn on the left of the product is about the world's axes, and on the right about its own. */
void camera_look(viewer_camera *self, double yaw, double pitch)
{
    double old = pitch_of(camera_forwards(self), self->up);
    pitch = CLAMP(old + pitch, -STEEPEST_PITCH, STEEPEST_PITCH) - old;
    self->rotation =
        quaternion_compose(quaternion_about(self->up, yaw * self->handedness), self->rotation);
    self->rotation = quaternion_compose(self->rotation, quaternion_about(x_axis, -pitch));
}

void camera_orbit(viewer_camera *self, double yaw, double pitch)
{
    ltl_point pivot = camera_pivot(self);
    camera_look(self, yaw, pitch);
    self->eye = ltl_point_along(pivot, camera_forwards(self), -self->distance);
}

void camera_dolly(viewer_camera *self, double factor)
{
    self->eye = ltl_point_along(self->eye, camera_forwards(self), self->distance * (1 - factor));
    self->distance *= factor;
}

/* The result is what its own 15 digits read back as. Adding zero clears the sign of a zero. */
static double rounded(double value, double step)
{
    return g_ascii_strtod(ltl_number(round(value / step) * step, 15).text, NULL) + 0.0;
}

static ltl_point in_file(ltl_point position, const ltl_scene *scene, double step)
{
    position = ltl_point_along(position, scene->origin, 1);
    return (ltl_point){rounded(position.x, step), rounded(position.y, step),
                       rounded(position.z, step)};
}

/* --camera and a file of keyframes treat an orthographic or a scaled camera differently, unless
 * they are given an angle. This is that angle, or 0 if none is needed. */
static double angle_to_state(const ltl_camera *camera)
{
    enum { DEGREES_FOR_ORTHOGRAPHIC = 40 };
    ltl_vec3 scale = {ltl_length(camera->axes.x), ltl_length(camera->axes.y),
                      ltl_length(camera->axes.z)};
    if (!camera->perspective)
        return DEGREES_FOR_ORTHOGRAPHIC;
    if (ltl_length(ltl_sub(scale, ltl_splat(1))) < 1e-5f)
        return 0;
    double pixel = fabsf(camera->pixel_size.y) * scale.y / scale.z;
    double degrees = 360 / G_PI * atan(pixel * MIN(camera->width, camera->height) / 2);
    return rounded(CLAMP(degrees, 1e-4, 179.9), 1e-4);
}

ltl_aim camera_aim(const viewer_camera *self, const ltl_scene *scene, double degrees)
{
    double step = pow(10, floor(log10(self->distance)) - 4);
    return (ltl_aim){true, in_file(self->eye, scene, step),
                     in_file(camera_pivot(self), scene, step),
                     degrees > 0 ? degrees : angle_to_state(&scene->camera)};
}

ltl_camera aimed_camera(const ltl_scene *scene, ltl_aim aim, double degrees)
{
    ltl_camera camera = scene->camera;
    ltl_view view = {ltl_scaling((ltl_point){handedness_of(camera.axes), 1, 1}), .up = scene->up};
    if (!ltl_view_aim(&view, aim.eye, aim.target, aim.degrees, NULL))
        return camera;
    camera.position = ltl_point_rounded(ltl_point_sub(aim.eye, scene->origin));
    camera.axes =
        (ltl_basis){ltl_point_rounded(view.to_world.x), ltl_point_rounded(view.to_world.y),
                    ltl_point_rounded(view.to_world.z)};
    if (aim.degrees != degrees)
        ltl_camera_set_angle(&camera, aim.degrees);
    return camera;
}
