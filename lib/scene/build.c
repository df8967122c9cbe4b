#include "scene/build.h"

enum { MOST_NOTICES = 20 };

static bool to_scene(const ltl_scene *scene, ltl_point world, ltl_vec3 *position, GError **error)
{
    ltl_point moved = ltl_point_sub(world, scene->origin);
    if (!(ltl_point_length(moved) <= LTL_LARGEST_COORDINATE))
        return ltl_fail(error, "a point is not finite, or is over 1e9 units away");
    *position = ltl_point_rounded(moved);
    return true;
}

/* The origin starts at the camera. It stays there if the first thing in the scene is much nearer
 * to the camera than to the file's origin; otherwise the file's coordinates are kept. */
static bool settle_origin(ltl_scene *scene, ltl_point first, GError **error)
{
    bool is_first = scene->shape_kinds == 0 && (scene->light_kinds & 1u << LTL_POINT) == 0;
    ltl_point camera = scene->origin;
    if (!is_first || ltl_point_length(camera) == 0 ||
        16 * ltl_point_length(ltl_point_sub(first, camera)) < ltl_point_length(first))
        return true;
    scene->origin = (ltl_point){0, 0, 0};
    return to_scene(scene, camera, &scene->camera.position, error);
}

bool ltl_scene_place_camera(ltl_scene *scene, ltl_transform to_world, GError **error)
{
    ltl_basis axes = {ltl_point_rounded(to_world.x), ltl_point_rounded(to_world.y),
                      ltl_point_rounded(to_world.z)};
    if (!isnormal(ltl_dot(axes.x, ltl_cross(axes.y, axes.z))) ||
        !isfinite(ltl_point_length(to_world.origin)))
        return ltl_fail(error, "the camera's transform is too large, too small or flat");
    scene->origin = to_world.origin;
    scene->camera.position = ltl_splat(0);
    scene->camera.axes = axes;
    return true;
}

int ltl_scene_add_material(ltl_scene *scene, const char *name, ltl_instance *instance)
{
    ltl_scene_material material = {g_strdup(name), *instance};
    *instance = (ltl_instance){0};
    g_array_append_val(scene->materials, material);
    return (int)scene->materials->len - 1;
}

static int add_light(ltl_scene *scene, ltl_light light)
{
    if (ltl_largest(light.emission) <= 0)
        return -1;
    g_array_append_val(scene->lights, light);
    scene->light_kinds |= 1u << light.shape.kind;
    return ltl_scene_light_count(scene) - 1;
}

static bool add_primitive(ltl_scene *scene, ltl_primitive primitive, const ltl_placement *placement,
                          GError **error)
{
    float area = ltl_shape_area(&primitive.shape);
    if (area < 1e-18f)
        return true;
    if (scene->primitives->len == LTL_MOST_PRIMITIVES)
        return ltl_fail(error, "a scene may have at most %d primitives", LTL_MOST_PRIMITIVES);
    ltl_light light = {primitive.shape, placement->emission, placement->two_sided};
    if (placement->power > 0)
        light.emission = ltl_scale(
            light.emission, placement->power / (LTL_PI * area * (light.two_sided ? 2.f : 1)));
    primitive.light = add_light(scene, light);
    primitive.material = placement->material;
    g_array_append_val(scene->primitives, primitive);
    scene->shape_kinds |= 1u << primitive.shape.kind;
    scene->bounds = ltl_box_union(scene->bounds, ltl_shape_bounds(&primitive.shape));
    return true;
}

static void add_normals(ltl_scene *scene, const ltl_mesh *mesh, const ltl_placement *placement)
{
    ltl_transform transform = ltl_for_normals(placement->transform);
    for (guint i = 0; i < mesh->normals->len; i++) {
        ltl_point world =
            ltl_transform_vector(&transform, g_array_index(mesh->normals, ltl_point, i));
        double length = ltl_point_length(world) * (placement->reversed ? -1 : 1);
        ltl_vec3 normal =
            isnormal(length) ? ltl_point_rounded(ltl_point_scale(world, 1 / length)) : ltl_splat(0);
        g_array_append_val(scene->normals, normal);
    }
}

/* `normals` is where the mesh's normals begin in the scene's, or 0 if it has none. */
static ltl_primitive make_triangle(const ltl_scene *scene, const ltl_vec3 corners[3],
                                   const int index[3], int normals, bool flipped)
{
    ltl_vec3 face =
        ltl_normalise(ltl_cross(ltl_sub(corners[1], corners[0]), ltl_sub(corners[2], corners[0])));
    float agreement = 0, bend = 0;
    for (int i = 0; normals && i < 3; i++) {
        ltl_vec3 normal = g_array_index(scene->normals, ltl_vec3, normals + index[i]);
        agreement += ltl_dot(normal, face);
        bend += ltl_length(ltl_cross(normal, face));
    }
    int second = (agreement != 0 ? agreement < 0 : flipped) ? 2 : 1, third = 3 - second;
    ltl_primitive triangle = {.shape = ltl_triangle(corners[0], corners[second], corners[third])};
    if (bend > 1e-4f) { /* less is only the rounding of a flat face's normals */
        triangle.vertex[0] = normals + index[0];
        triangle.vertex[1] = normals + index[second];
        triangle.vertex[2] = normals + index[third];
    }
    return triangle;
}

static bool place_corners(ltl_scene *scene, const ltl_mesh *mesh, const int index[3],
                          const ltl_transform *transform, ltl_vec3 corners[3], GError **error)
{
    for (int i = 0; i < 3; i++) {
        if ((guint)index[i] >= mesh->positions->len)
            return ltl_fail(error, "a triangle uses vertex %d, but there are %u, counted from 0",
                            index[i], mesh->positions->len);
        ltl_point world =
            ltl_transform_point(transform, g_array_index(mesh->positions, ltl_point, index[i]));
        if ((i == 0 && !settle_origin(scene, world, error)) ||
            !to_scene(scene, world, &corners[i], error))
            return false;
    }
    return true;
}

bool ltl_scene_add_mesh(ltl_scene *scene, const ltl_mesh *mesh, const ltl_placement *placement,
                        GError **error)
{
    if (mesh->normals->len && mesh->normals->len != mesh->positions->len)
        return ltl_fail(error, "there are %u normals for %u vertices", mesh->normals->len,
                        mesh->positions->len);
    guint normals_before = scene->normals->len;
    add_normals(scene, mesh, placement);
    bool flipped = placement->reversed != (ltl_determinant(placement->transform) < 0);
    bool smooth = false;
    for (guint first = 0; first < mesh->indices->len; first += 3) {
        const int *index = &g_array_index(mesh->indices, int, first);
        ltl_vec3 corners[3];
        if (!place_corners(scene, mesh, index, &placement->transform, corners, error))
            return false;
        ltl_primitive triangle = make_triangle(
            scene, corners, index, mesh->normals->len ? (int)normals_before : 0, flipped);
        smooth |= triangle.vertex[0] != 0;
        if (!add_primitive(scene, triangle, placement, error))
            return false;
    }
    if (!smooth)
        g_array_set_size(scene->normals, normals_before);
    return true;
}

/* Places a centre, and checks that all within `size` of it is in range. */
static bool place_centre(ltl_scene *scene, ltl_point world, double size, ltl_vec3 *centre,
                         GError **error)
{
    if (!(size <= LTL_LARGEST_COORDINATE))
        return ltl_fail(error, "the radius is over 1e9 units");
    return settle_origin(scene, world, error) && to_scene(scene, world, centre, error);
}

bool ltl_scene_add_sphere(ltl_scene *scene, double radius, const ltl_placement *placement,
                          GError **error)
{
    ltl_vec3 centre;
    radius *= ltl_point_length(placement->transform.x);
    if (!place_centre(scene, placement->transform.origin, radius, &centre, error))
        return false;
    ltl_primitive sphere = {.shape = ltl_sphere(centre, (float)radius, placement->reversed)};
    return add_primitive(scene, sphere, placement, error);
}

bool ltl_scene_add_disk(ltl_scene *scene, double radius, double height,
                        const ltl_placement *placement, GError **error)
{
    const ltl_transform *transform = &placement->transform;
    bool flipped = placement->reversed != (ltl_determinant(*transform) < 0);
    ltl_point x = ltl_point_scale(transform->x, radius);
    ltl_point y = ltl_point_scale(transform->y, flipped ? -radius : radius);
    ltl_vec3 centre;
    if (!place_centre(scene, ltl_transform_point(transform, (ltl_point){0, 0, height}),
                      ltl_point_length(x) + ltl_point_length(y), &centre, error))
        return false;
    ltl_primitive disk = {.shape = ltl_disk(centre, ltl_point_rounded(x), ltl_point_rounded(y))};
    return add_primitive(scene, disk, placement, error);
}

bool ltl_scene_add_point_light(ltl_scene *scene, ltl_point position, ltl_rgb intensity,
                               GError **error)
{
    ltl_light light = {{.kind = LTL_POINT}, intensity, .two_sided = true};
    if (!place_centre(scene, position, 0, &light.shape.a, error))
        return false;
    add_light(scene, light);
    return true;
}

void ltl_scene_add_sky(ltl_scene *scene, ltl_rgb radiance)
{
    if (scene->sky < 0) {
        scene->sky = add_light(scene, (ltl_light){{.kind = LTL_SKY}, radiance, .two_sided = true});
    } else {
        ltl_light *sky = &g_array_index(scene->lights, ltl_light, scene->sky);
        sky->emission = ltl_add(sky->emission, radiance);
    }
}

void ltl_scene_notice(ltl_scene *scene, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (scene->notices->len < MOST_NOTICES &&
        !g_ptr_array_find_with_equal_func(scene->notices, text, g_str_equal, NULL))
        g_ptr_array_add(scene->notices, g_steal_pointer(&text));
}
