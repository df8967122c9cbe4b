/* Triangle meshes as files give them, before they are placed in a scene. */
#ifndef LTL_SCENE_MESH_H
#define LTL_SCENE_MESH_H

#include "core/error.h"
#include "scene/transform.h"

typedef struct {
    GArray *positions; /* of ltl_point */
    GArray *normals;   /* of ltl_point: one for each position, or none */
    GArray *indices;   /* of int: three for each triangle */
} ltl_mesh;

ltl_mesh *ltl_mesh_new(void);
void ltl_mesh_free(ltl_mesh *mesh);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ltl_mesh, ltl_mesh_free)

void ltl_mesh_add_triangle(ltl_mesh *mesh, int a, int b, int c);

/* Part of a surface of revolution round the z axis. Its outline in the (radius, z) plane is an arc
 * of a circle round the origin, or a straight line; the front is on the right of that outline. */
typedef struct {
    double radius[2], z[2]; /* the outline's ends */
    bool arc;
    double degrees; /* how far round it goes */
} ltl_revolution;

/* Fine enough for the area to be right within 0.02%. */
ltl_mesh *ltl_mesh_revolve(ltl_revolution surface);

/* Stanford PLY: text or binary, with triangles or quadrilaterals. */
ltl_mesh *ltl_ply_decode(GBytes *file, GError **error);

#endif
