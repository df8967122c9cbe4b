#include "scene/build/curved.h"

enum { STEPS_ROUND = 256, STEPS_ON_ARC = 128, STEPS_ON_PATCH = 16 };

static bool add_ring(ltl_mesh *mesh, ltl_revolution surface, double share, GError **error)
{
    double radius = surface.radius[0] + share * (surface.radius[1] - surface.radius[0]);
    double z = surface.z[0] + share * (surface.z[1] - surface.z[0]);
    double outwards = surface.z[1] - surface.z[0], upwards = surface.radius[0] - surface.radius[1];
    if (surface.arc) {
        double angle = (1 - share) * atan2(surface.z[0], surface.radius[0]) +
                       share * atan2(surface.z[1], surface.radius[1]);
        outwards = cos(angle);
        upwards = sin(angle);
        if (share > 0 && share < 1) { /* the ends stay exact, so that poles close */
            radius = hypot(surface.radius[0], surface.z[0]) * outwards;
            z = hypot(surface.radius[0], surface.z[0]) * upwards;
        }
    }
    for (int step = 0; step <= STEPS_ROUND; step++) {
        double phi = fmod(surface.degrees * step / STEPS_ROUND, 360) * G_PI / 180;
        ltl_point normal = {outwards * cos(phi), outwards * sin(phi), upwards};
        ltl_vec2 uv = {(float)step / STEPS_ROUND, (float)share};
        if (!ltl_mesh_add_vertex(mesh, (ltl_point){radius * cos(phi), radius * sin(phi), z},
                                 &normal, &uv, NULL, error))
            return false;
    }
    return true;
}

double ltl_revolution_triangles(ltl_revolution surface)
{
    return 2 * STEPS_ROUND * (surface.arc ? STEPS_ON_ARC : 1);
}

ltl_mesh *ltl_revolution_mesh(ltl_revolution surface, GError **error)
{
    g_autoptr(ltl_mesh) mesh = ltl_mesh_new();
    int bands = surface.arc ? STEPS_ON_ARC : 1;
    for (int ring = 0; ring <= bands; ring++)
        if (!add_ring(mesh, surface, (double)ring / bands, error))
            return NULL;
    return ltl_mesh_add_grid(mesh, STEPS_ROUND, bands, error) ? g_steal_pointer(&mesh) : NULL;
}

struct patch {
    ltl_point positions[4], normals[4], uvs[4];
};

static struct patch patch_at(const ltl_mesh *patches, unsigned first)
{
    struct patch patch = {0};
    for (unsigned i = 0; i < 4; i++) {
        int vertex = ltl_array_at(patches->indices, int, first + i);
        ltl_vec2 uv = patches->uvs->len ? ltl_array_at(patches->uvs, ltl_vec2, vertex)
                                        : (ltl_vec2){(float)(i & 1), (float)(i >> 1)};
        patch.positions[i] = ltl_mesh_position(patches, vertex);
        patch.uvs[i] = (ltl_point){uv.x, uv.y, 0};
        if (patches->normals->len)
            patch.normals[i] = ltl_array_at(patches->normals, ltl_point, vertex);
    }
    return patch;
}

static bool is_parallelogram(const ltl_point corners[4])
{
    ltl_point side = ltl_point_sub(corners[1], corners[0]),
              opposite = ltl_point_sub(corners[3], corners[2]);
    return ltl_point_length(ltl_point_sub(side, opposite)) <= 1e-5 * ltl_point_length(side);
}

static int steps_of(const struct patch *patch)
{
    bool is_linear = is_parallelogram(patch->positions) && is_parallelogram(patch->normals) &&
                     is_parallelogram(patch->uvs);
    return is_linear ? 1 : STEPS_ON_PATCH;
}

/* The corners come out exactly, so that neighbours meet there. */
static ltl_point bilinear(const ltl_point corners[4], double u, double v)
{
    ltl_point sum = {0, 0, 0};
    for (int i = 0; i < 4; i++)
        sum = ltl_point_along(sum, corners[i], (i & 1 ? u : 1 - u) * (i & 2 ? v : 1 - v));
    return sum;
}

static bool add_patch_vertex(ltl_mesh *mesh, const struct patch *patch, double u, double v,
                             GError **error)
{
    const ltl_point *p = patch->positions;
    ltl_point normal = bilinear(patch->normals, u, v), uv = bilinear(patch->uvs, u, v);
    if (ltl_point_length(normal) == 0)
        normal = ltl_point_cross(ltl_point_sub(bilinear(p, 1, v), bilinear(p, 0, v)),
                                 ltl_point_sub(bilinear(p, u, 1), bilinear(p, u, 0)));
    return ltl_mesh_add_vertex(mesh, bilinear(p, u, v), &normal,
                               &(ltl_vec2){(float)uv.x, (float)uv.y}, NULL, error);
}

double ltl_patches_triangles(const ltl_mesh *patches)
{
    double count = 0;
    for (unsigned first = 0; first < patches->indices->len; first += 4) {
        struct patch patch = patch_at(patches, first);
        count += 2 * pow(steps_of(&patch), 2);
    }
    return count;
}

ltl_mesh *ltl_patches_mesh(const ltl_mesh *patches, GError **error)
{
    g_autoptr(ltl_mesh) mesh = ltl_mesh_new();
    for (unsigned first = 0; first < patches->indices->len; first += 4) {
        struct patch patch = patch_at(patches, first);
        int steps = steps_of(&patch);
        for (int row = 0; row <= steps; row++)
            for (int column = 0; column <= steps; column++)
                if (!add_patch_vertex(mesh, &patch, (double)column / steps, (double)row / steps,
                                      error))
                    return NULL;
        if (!ltl_mesh_add_grid(mesh, steps, steps, error))
            return NULL;
    }
    return g_steal_pointer(&mesh);
}
