#include "scene/build/view.h"

#include <string.h>

#include "scene/build/placement.h"

static ltl_point nearest_axis(ltl_point a)
{
    if (fabs(a.y) >= fmax(fabs(a.x), fabs(a.z)))
        return (ltl_point){0, copysign(1, a.y), 0};
    return fabs(a.z) >= fabs(a.x) ? (ltl_point){0, 0, copysign(1, a.z)}
                                  : (ltl_point){copysign(1, a.x), 0, 0};
}

static ltl_point up_of(const ltl_view *view)
{
    return ltl_point_length(view->up) > 0 ? view->up : nearest_axis(view->to_world.y);
}

static double handedness(const ltl_view *view)
{
    return copysign(1, ltl_determinant(view->to_world));
}

ltl_basis ltl_view_sky_axes(const ltl_view *view)
{
    ltl_point up = up_of(view), right = view->to_world.x;
    right = nearest_axis(ltl_point_along(right, up, -ltl_point_dot(right, up)));
    if (ltl_point_dot(right, up) != 0) /* the camera lies on its side */
        right = (ltl_point){up.y, up.z, up.x};
    ltl_point back = ltl_point_scale(ltl_point_cross(up, right), handedness(view));
    return (ltl_basis){ltl_point_rounded(back), ltl_negate(ltl_point_rounded(right)),
                       ltl_point_rounded(up)};
}

bool ltl_view_aim(ltl_view *view, ltl_point eye, ltl_point target, double degrees, GError **error)
{
    ltl_transform to_world = ltl_look_at(eye, target, up_of(view));
    if (!ltl_is_invertible(to_world)) /* straight up or down */
        to_world = ltl_look_at(eye, target, ltl_point_of(ltl_negate(ltl_view_sky_axes(view).x)));
    if (!ltl_is_invertible(to_world))
        return ltl_fail(error, "the camera's eye is at its target");
    to_world.x = ltl_point_scale(to_world.x, handedness(view));
    bool keeps_window = degrees == 0 && !view->orthographic;
    view->to_world = to_world;
    view->fov = degrees > 0 ? degrees : view->orthographic ? 40 : view->fov;
    view->has_window = view->has_window && keeps_window;
    view->orthographic = false;
    view->near = view->far = 0;
    return true;
}

static bool set_window(const ltl_view *view, ltl_camera *camera, GError **error)
{
    double aspect = view->aspect > 0 ? view->aspect : (double)camera->width / camera->height;
    double wide = fmax(aspect, 1), high = fmax(1 / aspect, 1),
           window[] = {-wide, wide, -high, high};
    if (view->has_window)
        memcpy(window, view->window, sizeof window);
    for (int i = 0; i < 4; i++)
        if (fabs(window[i]) > LTL_LARGEST_COORDINATE || window[i] == window[i ^ 1])
            return ltl_fail(error, "the camera's screenwindow is empty or too large");
    double scale = view->orthographic ? 1 : tan(view->fov * G_PI / 360);
    camera->perspective = view->orthographic ? 0 : 1;
    camera->centre = (ltl_vec2){(float)(scale * (window[0] + window[1]) / 2),
                                (float)(scale * (window[2] + window[3]) / 2)};
    camera->pixel_size = (ltl_vec2){(float)(scale * (window[1] - window[0]) / camera->width),
                                    (float)(scale * (window[3] - window[2]) / camera->height)};
    return true;
}

bool ltl_view_apply(const ltl_view *view, ltl_scene *scene, GError **error)
{
    ltl_transform to_world = view->to_world;
    ltl_basis axes = {ltl_point_rounded(to_world.x), ltl_point_rounded(to_world.y),
                      ltl_point_rounded(to_world.z)};
    if (!isnormal(ltl_dot(axes.x, ltl_cross(axes.y, axes.z))) ||
        !isfinite(ltl_point_length(to_world.origin)))
        return ltl_fail(error, "the camera's transform is too large, too small or flat");
    scene->origin = to_world.origin;
    scene->up = up_of(view);
    scene->camera.position = ltl_splat(0);
    scene->camera.axes = axes;
    scene->camera.near = (float)view->near;
    scene->camera.far = (float)view->far;
    scene->camera.keeps_height = view->keeps_height && view->has_window;
    ltl_camera_set_filter(&scene->camera, view->filter);
    return set_window(view, &scene->camera, error);
}
