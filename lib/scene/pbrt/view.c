/* What comes before WorldBegin: camera, film, pixel filter, sampler and integrator. */
#include "image/image.h"
#include "scene/pbrt/reader.h"

#include <string.h>

void pbrt_view_defaults(pbrt_reader *reader)
{
    reader->view = (pbrt_view){.to_world = ltl_identity(),
                               .fov = 90,
                               .shutter = 1,
                               .iso = 100,
                               .filter = LTL_GAUSSIAN_FILTER,
                               .filter_radius = {1.5f, 1.5f},
                               .filter_sigma = 0.5f};
    ltl_scene *scene = reader->scene;
    scene->camera = (ltl_camera){.width = 1280, .height = 720, .focal_distance = 1e6f};
    scene->bounces = 5;
    scene->spp = 16;
}

bool pbrt_camera(pbrt_reader *reader, const char *name, pbrt_parameters *list, GError **error)
{
    static const char *const kinds[] = {"perspective", "orthographic", NULL};
    static const char *const others[] = {"spherical", "realistic", NULL};
    int kind = pbrt_choose("camera", name, kinds, others, error);
    if (kind < 0)
        return false;
    if (!ltl_is_invertible(reader->state.transform))
        return ltl_fail(error, "its transform has no inverse");
    pbrt_view *view = &reader->view;
    view->to_world = ltl_inverse(reader->state.transform);
    view->orthographic = kind == 1;
    if (!view->orthographic)
        view->fov = pbrt_float(list, "fov", 90, 1e-6, 179.9);
    view->aspect = pbrt_float(list, "frameaspectratio", 0, 1e-6, 1e6);
    view->has_window = pbrt_numbers(list, "float", "screenwindow", 4, view->window);
    view->shutter = fabs(pbrt_float(list, "shutterclose", 1, -1e6, 1e6) -
                         pbrt_float(list, "shutteropen", 0, -1e6, 1e6));
    ltl_camera *camera = &reader->scene->camera;
    camera->lens_radius = (float)pbrt_float(list, "lensradius", 0, 0, 1e6);
    camera->focal_distance = (float)pbrt_float(list, "focaldistance", 1e6, 1e-6, 1e38);
    return pbrt_finish(list, error);
}

bool pbrt_film(pbrt_reader *reader, const char *name, pbrt_parameters *list, GError **error)
{
    static const char *const kinds[] = {"rgb", "gbuffer", "spectral", NULL};
    if (ltl_find_name("film", name, kinds, error) < 0)
        return false;
    ltl_camera *camera = &reader->scene->camera;
    camera->width = pbrt_int(list, "xresolution", 1280, 1, LTL_LONGEST_SIDE);
    camera->height = pbrt_int(list, "yresolution", 720, 1, LTL_LONGEST_SIDE);
    reader->view.iso = pbrt_float(list, "iso", 100, 1e-6, 1e9);
    pbrt_ignore(list, "filename", "savefp16", "diagonal", "coordinatesystem", "nbuckets", NULL);
    if (pbrt_find(list, "maxcomponentvalue"))
        ltl_scene_notice(reader->scene, "maxcomponentvalue is ignored, since clamping is a bias");
    if (strcmp(pbrt_string(list, "sensor", "cie1931"), "cie1931") != 0)
        pbrt_refuse(list, "sensor", NULL);
    if (pbrt_float(list, "whitebalance", 0, 0, 1e6) != 0)
        pbrt_refuse(list, "whitebalance", NULL);
    static const char *const crops[] = {"cropwindow", "pixelbounds"};
    for (int i = 0; i < 2; i++)
        if (pbrt_find(list, crops[i]))
            ltl_scene_notice(reader->scene, "%s is ignored; --region crops", crops[i]);
    return pbrt_finish(list, error);
}

bool pbrt_filter(pbrt_reader *reader, const char *name, pbrt_parameters *list, GError **error)
{
    static const char *const kinds[] = {"box", "triangle", "gaussian", NULL};
    static const char *const others[] = {"mitchell", "sinc", NULL};
    static const double radii[] = {0.5, 2, 1.5};
    int kind = pbrt_choose("filter", name, kinds, others, error);
    if (kind < 0)
        return false;
    pbrt_view *view = &reader->view;
    view->filter = (ltl_filter_kind)kind;
    view->filter_radius = (ltl_vec2){(float)pbrt_float(list, "xradius", radii[kind], 1e-3, 1e3),
                                     (float)pbrt_float(list, "yradius", radii[kind], 1e-3, 1e3)};
    if (view->filter == LTL_GAUSSIAN_FILTER)
        view->filter_sigma = (float)pbrt_float(list, "sigma", 0.5, 1e-3, 100);
    return pbrt_finish(list, error);
}

/* Only the number of samples counts: the method chooses the sampler. */
bool pbrt_sampler(pbrt_reader *reader, const char *name, pbrt_parameters *list, GError **error)
{
    int spp = strcmp(name, "independent") == 0 ? 4 : 16;
    if (strcmp(name, "stratified") == 0)
        spp = pbrt_int(list, "xsamples", 4, 1, 1 << 15) * pbrt_int(list, "ysamples", 4, 1, 1 << 15);
    reader->scene->spp = pbrt_int(list, "pixelsamples", spp, 1, LTL_MOST_SPP);
    pbrt_ignore(list, "seed", "jitter", "randomization", NULL);
    return pbrt_finish(list, error);
}

/* Only the depth counts: the method chooses the integrator. */
bool pbrt_integrator(pbrt_reader *reader, const char *name, pbrt_parameters *list, GError **error)
{
    reader->scene->bounces = pbrt_int(list, "maxdepth", 5, 0, LTL_MOST_BOUNCES);
    pbrt_ignore(list, "lightsampler", "regularize", "samplebsdf", "samplelights", "cossample",
                "maxdistance", "visualizestrategies", "visualizeweights", "bootstrapsamples",
                "chains", "mutationsperpixel", "largestepprobability", "sigma",
                "photonsperiteration", "radius", "seed", NULL);
    return pbrt_finish(list, error);
}

bool pbrt_view_finish(pbrt_reader *reader, GError **error)
{
    pbrt_view *view = &reader->view;
    ltl_camera *camera = &reader->scene->camera;
    double *window = view->window;
    if (!view->has_window) { /* from -1 to 1 on the shorter axis */
        double aspect = view->aspect > 0 ? view->aspect : (double)camera->width / camera->height;
        window[1] = fmax(aspect, 1);
        window[3] = fmax(1 / aspect, 1);
        window[0] = -window[1];
        window[2] = -window[3];
    }
    for (int i = 0; i < 4; i++)
        if (fabs(window[i]) > LTL_LARGEST_COORDINATE || window[i] == window[i ^ 1])
            return ltl_fail(error, "the camera's screenwindow is empty or too large");
    double scale = view->orthographic ? 1 : tan(view->fov * G_PI / 360);
    camera->perspective = view->orthographic ? 0 : 1;
    camera->centre = (ltl_vec2){(float)(scale * (window[0] + window[1]) / 2),
                                (float)(scale * (window[2] + window[3]) / 2)};
    camera->pixel_size = (ltl_vec2){(float)(scale * (window[1] - window[0]) / camera->width),
                                    (float)(scale * (window[3] - window[2]) / camera->height)};
    ltl_camera_set_filter(camera, view->filter, view->filter_radius, view->filter_sigma);
    reader->exposure = (float)(view->shutter * view->iso / 100);
    return ltl_scene_place_camera(reader->scene, view->to_world, error);
}
