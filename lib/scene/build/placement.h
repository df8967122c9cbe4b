/* Placing things in a scene. Its camera comes first, since that helps to choose the origin. */
#ifndef LTL_SCENE_BUILD_PLACEMENT_H
#define LTL_SCENE_BUILD_PLACEMENT_H

#include "scene/build/mesh.h"
#include "scene/scene.h"

/* Beyond this, squared areas overflow a float. */
#define LTL_LARGEST_COORDINATE 1e9

/* Where a shape goes and how it looks. */
typedef struct {
    ltl_transform transform; /* to the file's world coordinates */
    bool reversed;           /* swaps front and back */
    bool two_sided;
    int material;
    int opacity;      /* a texture, or LTL_NO_TEXTURE */
    ltl_rgb emission; /* radiance from the front; black if it is not a light */
    float power;      /* if positive, each face's emission is scaled by power / (pi area) */
} ltl_placement;

/* Makes room for that many primitives, with their marks if those are needed. Call it first. */
bool ltl_scene_reserve(ltl_scene *scene, size_t primitives, bool with_marks, GError **error);

/* Triangles without area are left out. Normals, where given, decide which side is the front. */
bool ltl_scene_add_mesh(ltl_scene *scene, const ltl_mesh *mesh, const ltl_placement *placement,
                        GError **error);

/* Round the origin. The transform must be a similarity. */
bool ltl_scene_add_sphere(ltl_scene *scene, double radius, const ltl_placement *placement,
                          GError **error);

/* Round the z axis, facing up it. */
bool ltl_scene_add_disk(ltl_scene *scene, double radius, double height,
                        const ltl_placement *placement, GError **error);

/* A light without a surface. A point or spot light is put at `position`. */
bool ltl_scene_add_lamp(ltl_scene *scene, ltl_light light, ltl_point position, GError **error);

#endif
