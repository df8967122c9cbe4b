/* Adding to a scene: what every reader and generator ends in. */
#ifndef LTL_SCENE_BUILD_H
#define LTL_SCENE_BUILD_H

#include "scene/mesh.h"
#include "scene/scene.h"

/* Beyond this, squared areas overflow a float. */
#define LTL_LARGEST_COORDINATE 1e9

/* Where a shape goes and how it looks. */
typedef struct {
    ltl_transform transform; /* to the file's world coordinates */
    bool reversed;           /* swaps front and back */
    int material;
    ltl_rgb emission; /* radiance from the front; black if it is not a light */
    float power;      /* if positive, each primitive's emission is scaled by power / (pi area) */
    bool two_sided;
} ltl_placement;

/* Takes the instance. Returns the material's index. */
int ltl_scene_add_material(ltl_scene *scene, const char *name, ltl_instance *instance);

/* Triangles without area are left out. Normals, where given, decide which side is the front. */
bool ltl_scene_add_mesh(ltl_scene *scene, const ltl_mesh *mesh, const ltl_placement *placement,
                        GError **error);

/* Round the origin. The transform must be a similarity. */
bool ltl_scene_add_sphere(ltl_scene *scene, double radius, const ltl_placement *placement,
                          GError **error);

/* Round the z axis, facing up it. */
bool ltl_scene_add_disk(ltl_scene *scene, double radius, double height,
                        const ltl_placement *placement, GError **error);

bool ltl_scene_add_point_light(ltl_scene *scene, ltl_point position, ltl_rgb intensity,
                               GError **error);

/* Radiance from every direction. Several skies add up. */
void ltl_scene_add_sky(ltl_scene *scene, ltl_rgb radiance);

/* Places the camera. Call it before adding anything, since it helps to choose the origin. */
bool ltl_scene_place_camera(ltl_scene *scene, ltl_transform to_world, GError **error);

/* Adds a notice, unless the scene has the same one. */
void ltl_scene_notice(ltl_scene *scene, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif
