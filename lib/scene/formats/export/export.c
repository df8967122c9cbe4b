/* The camera and the lights, and the order of the file. */
#include "scene/formats/export/export.h"

#include "core/file.h"
#include "core/text.h"
#include "scene/formats/export/writer.h"

enum { PBRT_DEPTH_FOR_UNLIMITED = 1000, SAMPLES_ACROSS_A_TEXEL = 4 };

static void write_camera(GString *text, const ltl_camera *camera)
{
    ltl_basis axes = camera->axes;
    export_transform(
        text, ltl_inverse((ltl_transform){ltl_point_of(axes.x), ltl_point_of(axes.y),
                                          ltl_point_of(axes.z), ltl_point_of(camera->position)}));
    ltl_vec2 half = {camera->pixel_size.x * (float)camera->width / 2,
                     camera->pixel_size.y * (float)camera->height / 2},
             centre = camera->centre;
    bool is_plain =
        camera->perspective > 0 && centre.x == 0 && centre.y == 0 &&
        fabsf(camera->pixel_size.x - camera->pixel_size.y) < 1e-6f * camera->pixel_size.x;
    g_string_append_printf(text, "Camera \"%s\"",
                           camera->perspective > 0 ? "perspective" : "orthographic");
    if (camera->perspective > 0)
        export_float(text, "fov",
                     is_plain ? (float)(360 / G_PI * atan((double)fminf(half.x, half.y))) : 90);
    if (!is_plain)
        export_floats(
            text, " \"float screenwindow\" [",
            (float[]){centre.x - half.x, centre.x + half.x, centre.y - half.y, centre.y + half.y},
            4, "]");
    if (camera->lens_radius > 0) {
        export_float(text, "lensradius", camera->lens_radius);
        export_float(text, "focaldistance", camera->focal_distance);
    }
}

static void write_view(export_writer *writer)
{
    static const char *const filters[] = {"box", "triangle", "gaussian"};
    const ltl_scene *scene = writer->scene;
    const ltl_camera *camera = &scene->camera;
    GString *text = writer->text;
    if (scene->bounces == LTL_UNLIMITED)
        export_warn(writer, "pbrt has no unlimited bounces, so maxdepth is 1000");
    if (camera->near > 0 || camera->far > 0)
        export_warn(writer, "pbrt's camera has no clipping planes, so it sees at every depth");
    write_camera(text, camera);
    g_string_append_printf(text,
                           "\nFilm \"rgb\" \"integer xresolution\" [%d] \"integer yresolution\" "
                           "[%d] \"bool savefp16\" [false]",
                           camera->width, camera->height);
    ltl_region crop = ltl_scene_region(scene);
    if (crop.width)
        g_string_append_printf(text, " \"integer pixelbounds\" [%d %d %d %d]", crop.x,
                               crop.x + crop.width, crop.y, crop.y + crop.height);
    g_string_append_printf(text, "\nPixelFilter \"%s\"", filters[camera->filter.kind]);
    export_float(text, "xradius", camera->filter.radius.x);
    export_float(text, "yradius", camera->filter.radius.y);
    if (camera->filter.kind == LTL_GAUSSIAN_FILTER)
        export_float(text, "sigma", camera->filter.sigma);
    g_string_append_printf(
        text,
        "\nSampler \"independent\" \"integer pixelsamples\" [%d]\nIntegrator \"path\" \"integer "
        "maxdepth\" [%d]\n\nWorldBegin\n",
        scene->spp, scene->bounces == LTL_UNLIMITED ? PBRT_DEPTH_FOR_UNLIMITED : scene->bounces);
}

/* Texels are about half as wide as those of the map at its equator. */
static ltl_image *equal_area_copy(const ltl_environment *map, GError **error)
{
    const int n = SAMPLES_ACROSS_A_TEXEL, side = CLAMP(map->image->width, 64, 8192);
    ltl_image *image = ltl_image_new(side, side, error);
    for (int pixel = 0; image && pixel < side * side; pixel++) {
        int x = pixel % side, y = pixel / side;
        ltl_rgb sum = ltl_splat(0);
        for (int row = n * y; row < n * (y + 1); row++)
            for (int column = n * x; column < n * (x + 1); column++) {
                ltl_vec2 point = {((float)column + 0.5f) / (float)(n * side),
                                  ((float)row + 0.5f) / (float)(n * side)};
                sum =
                    ltl_add(sum, ltl_environment_towards(
                                     map, ltl_to_world(map->axes, ltl_equal_area_direction(point)))
                                     .radiance);
            }
        ltl_image_set(image, x, y, ltl_scale(sum, 1 / (float)(n * n)));
    }
    return image;
}

static void write_environment(export_writer *writer, const ltl_environment *map)
{
    bool is_equal_area = map->layout == LTL_EQUAL_AREA;
    if (!is_equal_area)
        export_warn(writer,
                    "pbrt-v4 has no latitude-longitude maps, so the environment is resampled");
    GString *text = g_string_append(writer->text, "AttributeBegin\n");
    export_transform(text, (ltl_transform){ltl_point_of(map->axes.x),
                                           ltl_point_of(map->axes.y),
                                           ltl_point_of(map->axes.z),
                                           {0, 0, 0}});
    g_string_append(text, "LightSource \"infinite\"");
    export_image(writer, text,
                 is_equal_area ? ltl_image_copy(map->image, export_problem(writer))
                               : equal_area_copy(map, export_problem(writer)),
                 "sky");
    g_string_append(text, "\nAttributeEnd\n");
}

static void write_lamp(export_writer *writer, const ltl_light *light)
{
    static const char *const names[] = {"point", "spot", "distant", "infinite"};
    const ltl_shape *shape = &light->shape;
    GString *text = g_string_append(writer->text, "AttributeBegin\n");
    if (shape->kind == LTL_SPOT && shape->c.z > 0 && shape->c.x < shape->c.y)
        export_warn(writer, "pbrt-v4's spot lights fade more slowly than pbrt-v3's");
    if (shape->kind < LTL_DISTANT)
        export_vector(text, "Translate ", shape->a, "\n");
    g_string_append_printf(text, "LightSource \"%s\"", names[shape->kind - LTL_POINT]);
    export_rgb(text, shape->kind < LTL_DISTANT ? "I" : "L", light->emission);
    if (shape->kind == LTL_SPOT || shape->kind == LTL_DISTANT)
        export_vector(text, " \"point3 to\" [",
                      shape->kind == LTL_SPOT ? shape->b : ltl_negate(shape->b), "]");
    if (shape->kind == LTL_SPOT) {
        float outer = acosf(shape->c.x) * 180 / LTL_PI;
        export_float(text, "coneangle", ltl_clamp(outer, 0.1f, 180));
        export_float(text, "conedeltaangle", outer - acosf(shape->c.y) * 180 / LTL_PI);
    }
    g_string_append(text, "\nAttributeEnd\n");
}

bool ltl_scene_export(const ltl_scene *scene, const char *path, GPtrArray *warnings, GError **error)
{
    g_autoptr(GString) text = g_string_new("# Written by ltlab, for pbrt-v4.\n");
    g_autoptr(GPtrArray) look_names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) textures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    export_writer writer = {scene, path, text, warnings, NULL, look_names, textures};
    if (ltl_point_length(scene->origin) > 0)
        g_string_append_printf(
            text, "# The origin was at %s %s %s.\n", ltl_number(scene->origin.x, 17).text,
            ltl_number(scene->origin.y, 17).text, ltl_number(scene->origin.z, 17).text);
    write_view(&writer);
    for (int i = 0; i < ltl_scene_light_count(scene); i++)
        if (i == scene->sky && scene->environment)
            write_environment(&writer, scene->environment);
        else if (ltl_scene_light(scene, i)->shape.kind >= LTL_POINT)
            write_lamp(&writer, ltl_scene_light(scene, i));
    export_looks(&writer);
    export_shapes(&writer);
    if (writer.problem)
        g_propagate_error(error, writer.problem);
    return !writer.problem && ltl_file_write(path, text->str, text->len, error);
}
