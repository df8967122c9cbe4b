#include "scene/mesh.h"

#include <math.h>

ltl_mesh *ltl_mesh_new(void)
{
    ltl_mesh *mesh = g_new(ltl_mesh, 1);
    *mesh = (ltl_mesh){g_array_new(FALSE, FALSE, sizeof(ltl_point)),
                       g_array_new(FALSE, FALSE, sizeof(ltl_point)),
                       g_array_new(FALSE, FALSE, sizeof(int))};
    return mesh;
}

void ltl_mesh_free(ltl_mesh *mesh)
{
    if (!mesh)
        return;
    g_array_unref(mesh->positions);
    g_array_unref(mesh->normals);
    g_array_unref(mesh->indices);
    g_free(mesh);
}

void ltl_mesh_add_triangle(ltl_mesh *mesh, int a, int b, int c)
{
    int corners[] = {a, b, c};
    g_array_append_vals(mesh->indices, corners, 3);
}

enum { STEPS_ROUND = 256, STEPS_ON_ARC = 128 };

static void add_ring(ltl_mesh *mesh, ltl_revolution surface, double share)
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
        ltl_point position = {radius * cos(phi), radius * sin(phi), z};
        ltl_point normal = {outwards * cos(phi), outwards * sin(phi), upwards};
        g_array_append_val(mesh->positions, position);
        g_array_append_val(mesh->normals, normal);
    }
}

ltl_mesh *ltl_mesh_revolve(ltl_revolution surface)
{
    ltl_mesh *mesh = ltl_mesh_new();
    int bands = surface.arc ? STEPS_ON_ARC : 1;
    for (int ring = 0; ring <= bands; ring++)
        add_ring(mesh, surface, (double)ring / bands);
    for (int band = 0; band < bands; band++)
        for (int step = 0; step < STEPS_ROUND; step++) {
            int below = band * (STEPS_ROUND + 1) + step, above = below + STEPS_ROUND + 1;
            ltl_mesh_add_triangle(mesh, below, below + 1, above + 1);
            ltl_mesh_add_triangle(mesh, below, above + 1, above);
        }
    return mesh;
}
