/* What comes before WorldBegin: camera, film, pixel filter, sampler and integrator. */
#include "image/image.h"
#include "scene/formats/pbrt/reader.h"

#include <string.h>

bool pbrt_camera(pbrt_reader *reader, const char *name, pbrt_parameters *list, GError **error)
{
    static const char *const kinds[] = {"perspective", "orthographic", "spherical",
                                        "realistic",   "environment",  NULL};
    int kind = ltl_find_name("camera", name, kinds, error);
    if (kind < 0 ||
        (kind > 1 && !pbrt_lacks_kind(list, "camera", name, "it is a perspective one", error)))
        return false;
    if (!ltl_is_invertible(reader->state.placement.transform))
        return ltl_fail(error, "its transform has no inverse");

    ltl_view *view = &reader->draft->view;
    view->to_world = ltl_inverse(reader->state.placement.transform);
    view->orthographic = kind == 1;
    if (!view->orthographic)
        view->fov = pbrt_float(list, "fov", 90, 1e-6, 179.9);
    view->aspect = pbrt_float(list, "frameaspectratio", 0, 1e-6, 1e6);
    view->has_window = pbrt_numbers(list, "float", "screenwindow", 4, view->window);
    reader->shutter = fabs(pbrt_float(list, "shutterclose", 1, -1e6, 1e6) -
                           pbrt_float(list, "shutteropen", 0, -1e6, 1e6));
    ltl_camera *camera = &reader->scene->camera;
    camera->lens_radius = (float)pbrt_float(list, "lensradius", 0, 0, 1e6);
    camera->focal_distance = (float)pbrt_float(list, "focaldistance", 1e6, 1e-6, 1e38);
    return pbrt_finish(list, error);
}

bool pbrt_film(pbrt_reader *reader, const char *name, pbrt_parameters *list, GError **error)
{
    static const char *const kinds[] = {"rgb", "gbuffer", "spectral", "image", NULL};
    if (ltl_find_name("film", name, kinds, error) < 0)
        return false;
    ltl_camera *camera = &reader->scene->camera;
    camera->width = pbrt_int(list, "xresolution", 1280, 1, LTL_LONGEST_SIDE);
    camera->height = pbrt_int(list, "yresolution", 720, 1, LTL_LONGEST_SIDE);
    reader->is_v3 = strcmp(name, "image") == 0;
    reader->iso = reader->is_v3 ? 100 * pbrt_float(list, "scale", 1, 0, 1e9)
                                : pbrt_float(list, "iso", 100, 1e-6, 1e9);
    pbrt_ignore(list, "filename", "savefp16", "diagonal", "coordinatesystem", "nbuckets", NULL);
    if (pbrt_find(list, reader->is_v3 ? "maxsampleluminance" : "maxcomponentvalue"))
        ltl_scene_notice(reader->scene,
                         "the film's limit on bright samples is ignored, since clamping is a bias");
    if (strcmp(pbrt_string(list, "sensor", "cie1931"), "cie1931") != 0)
        pbrt_lacks(list, "sensor", "a camera's sensor", "the picture is in sRGB");
    if (pbrt_float(list, "whitebalance", 0, 0, 1e6) != 0)
        pbrt_lacks(list, "whitebalance", "white balance", "it is left out");
    static const char *const crops[] = {"cropwindow", "pixelbounds"};
    for (int i = 0; i < 2; i++)
        if (pbrt_find(list, crops[i]))
            ltl_scene_notice(reader->scene, "%s is ignored; --region crops", crops[i]);
    return pbrt_finish(list, error);
}

/* Sizes that are not given are 0 until the version is known. pbrt-v3's widths are radii too. */
bool pbrt_filter(pbrt_reader *reader, const char *name, pbrt_parameters *list, GError **error)
{
    static const char *const kinds[] = {"box", "triangle", "gaussian", "mitchell", "sinc", NULL};
    int kind = ltl_find_name("filter", name, kinds, error);
    if (kind < 0 || (kind > LTL_GAUSSIAN_FILTER &&
                     !pbrt_lacks_kind(list, "filter", name, "it is a Gaussian", error)))
        return false;
    ltl_filter *filter = &reader->draft->view.filter;
    *filter = (ltl_filter){.kind = (ltl_filter_kind)MIN(kind, LTL_GAUSSIAN_FILTER)};
    filter->radius.x =
        (float)pbrt_float(list, "xradius", pbrt_float(list, "xwidth", 0, 1e-3, 1e3), 1e-3, 1e3);
    filter->radius.y =
        (float)pbrt_float(list, "yradius", pbrt_float(list, "ywidth", 0, 1e-3, 1e3), 1e-3, 1e3);
    if (filter->kind == LTL_GAUSSIAN_FILTER)
        filter->sigma = (float)pbrt_float(
            list, "sigma", sqrt(0.5 / pbrt_float(list, "alpha", 2, 1e-4, 1e5)), 1e-3, 100);
    reader->has_filter = true;
    return pbrt_finish(list, error);
}

void pbrt_settle_view(pbrt_reader *reader)
{
    ltl_filter *filter = &reader->draft->view.filter;
    if (reader->is_v3 && !reader->has_filter)
        *filter = (ltl_filter){.kind = LTL_BOX_FILTER};
    const float usual[] = {0.5f, 2, reader->is_v3 ? 2 : 1.5f};
    if (filter->radius.x == 0)
        filter->radius.x = usual[filter->kind];
    if (filter->radius.y == 0)
        filter->radius.y = usual[filter->kind];
    if (reader->is_v3) /* it does not brighten the picture there */
        reader->shutter = 1;
}

/* Only the number of samples counts: the method chooses the sampler. */
bool pbrt_sampler(pbrt_reader *reader, const char *name, pbrt_parameters *list, GError **error)
{
    int spp = strcmp(name, "independent") == 0 ? 4 : 16;
    if (strcmp(name, "stratified") == 0)
        spp = pbrt_int(list, "xsamples", 4, 1, 1 << 15) * pbrt_int(list, "ysamples", 4, 1, 1 << 15);
    reader->scene->spp = pbrt_int(list, "pixelsamples", spp, 1, LTL_MOST_SPP);
    pbrt_ignore(list, "seed", "jitter", "randomization", "dimensions", "samplepixelcenter", NULL);
    return pbrt_finish(list, error);
}

/* Only the depth counts: the method chooses the integrator. */
bool pbrt_integrator(pbrt_reader *reader, const char *name, pbrt_parameters *list, GError **error)
{
    reader->scene->bounces = pbrt_int(list, "maxdepth", 5, 0, LTL_MOST_BOUNCES);
    pbrt_ignore(list, "lightsampler", "regularize", "samplebsdf", "samplelights", "cossample",
                "maxdistance", "visualizestrategies", "visualizeweights", "bootstrapsamples",
                "chains", "mutationsperpixel", "largestepprobability", "sigma",
                "photonsperiteration", "radius", "seed", "rrthreshold", "lightsamplestrategy",
                "strategy", "pixelbounds", "iterations", "numiterations", "imagewritefrequency",
                "nsamples", NULL);
    return pbrt_finish(list, error);
}

bool pbrt_color_space(pbrt_reader *reader, const char *name, pbrt_parameters *list, GError **error)
{
    static const char *const kinds[] = {"srgb", "aces2065-1", "rec2020", "dci-p3", NULL};
    int kind = ltl_find_name("colour space", name, kinds, error);
    return kind >= 0 &&
           (kind == 0 ||
            pbrt_lacks_kind(list, "colour space", name, "colours are taken as sRGB", error)) &&
           pbrt_finish(list, error);
}
