/* The LightSource and AreaLightSource directives. */
#include "scene/pbrt/reader.h"

static ltl_rgb emission(const pbrt_reader *reader, pbrt_parameters *list, const char *name)
{
    float scale = (float)pbrt_float(list, "scale", 1, 0, 1e12);
    return ltl_scale(pbrt_rgb(list, name, ltl_splat(1)), scale * reader->exposure);
}

/* pbrt ignores a power or illuminance that is not positive. */
static float amount(pbrt_parameters *list, const char *name)
{
    return (float)pbrt_float(list, name, 0, -1e12, 1e12);
}

static bool add_point(pbrt_reader *reader, pbrt_parameters *list, GError **error)
{
    ltl_rgb intensity = emission(reader, list, "I");
    float power = amount(list, "power");
    double from[3] = {0};
    pbrt_numbers(list, "point3", "from", 3, from);
    ltl_point position =
        ltl_transform_point(&reader->state.transform, (ltl_point){from[0], from[1], from[2]});
    if (power > 0)
        intensity = ltl_scale(intensity, power / (4 * LTL_PI));
    return pbrt_finish(list, error) &&
           ltl_scene_add_point_light(reader->scene, position, intensity, error);
}

static bool add_sky(pbrt_reader *reader, pbrt_parameters *list, GError **error)
{
    ltl_rgb radiance = emission(reader, list, "L");
    float illuminance = amount(list, "illuminance");
    pbrt_refuse(list, "filename", "portal", NULL);
    if (illuminance > 0)
        radiance = ltl_scale(radiance, illuminance / LTL_PI);
    ltl_scene_add_sky(reader->scene, radiance);
    return pbrt_finish(list, error);
}

bool pbrt_light(pbrt_reader *reader, const char *name, pbrt_parameters *list, GError **error)
{
    static const char *const kinds[] = {"point", "infinite", NULL};
    static const char *const others[] = {"distant", "spot", "goniometric", "projection", NULL};
    int kind = pbrt_choose("light", name, kinds, others, error);
    return kind >= 0 && (kind == 0 ? add_point : add_sky)(reader, list, error);
}

bool pbrt_area_light(pbrt_reader *reader, const char *name, pbrt_parameters *list, GError **error)
{
    static const char *const kinds[] = {"diffuse", NULL};
    if (ltl_find_name("area light", name, kinds, error) < 0)
        return false;
    reader->state.emission = emission(reader, list, "L");
    reader->state.power = amount(list, "power");
    reader->state.two_sided = pbrt_bool(list, "twosided", false);
    pbrt_refuse(list, "filename", NULL);
    return pbrt_finish(list, error);
}
