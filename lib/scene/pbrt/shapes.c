/* The Shape directive. */
#include "core/file.h"
#include "scene/pbrt/reader.h"

static bool add_triangle_mesh(pbrt_reader *reader, pbrt_parameters *list, GError **error)
{
    const GArray *positions = pbrt_array(list, "point3", "P", 3);
    const GArray *normals = pbrt_array(list, "normal", "N", 3);
    const GArray *indices = pbrt_array(list, "integer", "indices", 3);
    pbrt_ignore(list, "uv", "S", "faceIndices", NULL);
    if (!pbrt_finish(list, error))
        return false;
    if (!positions || (!indices && positions->len != 9))
        return ltl_fail(error, "a trianglemesh needs \"point3 P\" and \"integer indices\"");

    g_autoptr(ltl_mesh) mesh = ltl_mesh_new();
    g_array_append_vals(mesh->positions, positions->data, positions->len / 3);
    if (normals)
        g_array_append_vals(mesh->normals, normals->data, normals->len / 3);
    if (!indices)
        ltl_mesh_add_triangle(mesh, 0, 1, 2);
    for (guint i = 0; indices && i < indices->len; i += 3) {
        const double *corner = &g_array_index(indices, double, i);
        ltl_mesh_add_triangle(mesh, (int)corner[0], (int)corner[1], (int)corner[2]);
    }
    return ltl_scene_add_mesh(reader->scene, mesh, &reader->state, error);
}

static bool add_ply_mesh(pbrt_reader *reader, pbrt_parameters *list, GError **error)
{
    const char *name = pbrt_string(list, "filename", NULL);
    pbrt_refuse(list, "displacement", NULL);
    pbrt_ignore(list, "edgelength", NULL);
    if (!pbrt_finish(list, error))
        return false;
    if (!name)
        return ltl_fail(error, "a plymesh needs \"string filename\"");
    g_autofree char *path = ltl_path_beside(reader->path, name);
    GBytes *file = ltl_file_read(path, error);
    if (!file)
        return false;
    g_autoptr(ltl_mesh) mesh = ltl_ply_decode(file, error);
    g_bytes_unref(file);
    return (mesh && ltl_scene_add_mesh(reader->scene, mesh, &reader->state, error)) ||
           ltl_fail_at(error, "%s: ", path);
}

static bool add_revolution(pbrt_reader *reader, ltl_revolution surface, const char *what,
                           GError **error)
{
    ltl_scene_notice(reader->scene, "%s is drawn with fine triangles", what);
    g_autoptr(ltl_mesh) mesh = ltl_mesh_revolve(surface);
    if (reader->state.power > 0)
        return ltl_fail(error, "\"float power\" is not supported on %s", what);
    return ltl_scene_add_mesh(reader->scene, mesh, &reader->state, error);
}

static double positive_length(pbrt_parameters *list, const char *name)
{
    return pbrt_float(list, name, 1, 1e-9, LTL_LARGEST_COORDINATE);
}

static double coordinate(pbrt_parameters *list, const char *name, double initial)
{
    return pbrt_float(list, name, initial, -LTL_LARGEST_COORDINATE, LTL_LARGEST_COORDINATE);
}

static bool add_sphere(pbrt_reader *reader, pbrt_parameters *list, GError **error)
{
    double radius = positive_length(list, "radius");
    double z[] = {coordinate(list, "zmin", -radius), coordinate(list, "zmax", radius)};
    double low = CLAMP(fmin(z[0], z[1]), -radius, radius);
    double high = CLAMP(fmax(z[0], z[1]), -radius, radius);
    double degrees = pbrt_float(list, "phimax", 360, 0, 360);
    if (!pbrt_finish(list, error))
        return false;
    if (low == -radius && high == radius && degrees == 360 &&
        ltl_is_similarity(reader->state.transform))
        return ltl_scene_add_sphere(reader->scene, radius, &reader->state, error);
    ltl_revolution surface = {
        {sqrt((radius - low) * (radius + low)), sqrt((radius - high) * (radius + high))},
        {low, high},
        .arc = true,
        .degrees = degrees};
    return add_revolution(reader, surface, "a cut or stretched sphere", error);
}

static bool add_disk(pbrt_reader *reader, pbrt_parameters *list, GError **error)
{
    double radius = positive_length(list, "radius"), height = coordinate(list, "height", 0);
    double inner = pbrt_float(list, "innerradius", 0, 0, radius);
    double degrees = pbrt_float(list, "phimax", 360, 0, 360);
    if (!pbrt_finish(list, error))
        return false;
    if (inner == 0 && degrees == 360)
        return ltl_scene_add_disk(reader->scene, radius, height, &reader->state, error);
    ltl_revolution surface = {{radius, inner}, {height, height}, .degrees = degrees};
    return add_revolution(reader, surface, "a cut disk", error);
}

bool pbrt_shape(pbrt_reader *reader, const char *name, pbrt_parameters *list, GError **error)
{
    static const char *const kinds[] = {"trianglemesh", "plymesh", "sphere", "disk", NULL};
    static const char *const others[] = {"bilinearmesh", "cylinder", "loopsubdiv", "curve", NULL};
    static bool (*const add[])(pbrt_reader *, pbrt_parameters *,
                               GError **) = {add_triangle_mesh, add_ply_mesh, add_sphere, add_disk};
    int kind = pbrt_choose("shape", name, kinds, others, error);
    if (pbrt_float(list, "alpha", 1, 0, 1) != 1)
        pbrt_refuse(list, "alpha", NULL);
    return kind >= 0 && pbrt_default_material(reader, error) && add[kind](reader, list, error);
}
