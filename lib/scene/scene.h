/* A scene, ready to render: flat lists of primitives, lights and materials, and a camera. */
#ifndef LTL_SCENE_SCENE_H
#define LTL_SCENE_SCENE_H

#include "core/instance.h"
#include "scene/camera.h"
#include "scene/light.h"
#include "scene/transform.h"

enum { LTL_MOST_PRIMITIVES = 100000000, LTL_MOST_BOUNCES = 1000000, LTL_MOST_SPP = 1 << 30 };

typedef struct {
    ltl_shape shape;
    int material;
    int light;     /* or -1 */
    int vertex[3]; /* a triangle's corners in `normals`; all 0 where it is shaded flat */
} ltl_primitive;

typedef struct {
    char *name; /* or NULL */
    ltl_instance instance;
} ltl_scene_material;

typedef struct {
    GArray *primitives;                /* of ltl_primitive */
    GArray *normals;                   /* of ltl_vec3; the first is zero */
    GArray *lights;                    /* of ltl_light */
    GArray *materials;                 /* of ltl_scene_material */
    int sky;                           /* which light that is, or -1 */
    unsigned shape_kinds, light_kinds; /* bit k is set if ltl_shape_kind k occurs */
    ltl_box bounds;                    /* of the primitives */
    ltl_camera camera;
    int bounces; /* the most scattering events on a path, or LTL_UNLIMITED */
    int spp;     /* what the file asks for */

    /* The file's coordinates of our origin. A scene that lies far from its own origin is moved
     * next to it before being rounded to floats. */
    ltl_point origin;

    GPtrArray *notices; /* strings: what the user should know about how it was read */
} ltl_scene;

ltl_scene *ltl_scene_new(void);
void ltl_scene_free(ltl_scene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ltl_scene, ltl_scene_free)

static inline const ltl_primitive *ltl_scene_primitive(const ltl_scene *scene, int index)
{
    return &g_array_index(scene->primitives, ltl_primitive, index);
}

static inline const ltl_light *ltl_scene_light(const ltl_scene *scene, int index)
{
    return &g_array_index(scene->lights, ltl_light, index);
}

static inline ltl_scene_material *ltl_scene_material_at(const ltl_scene *scene, int index)
{
    return &g_array_index(scene->materials, ltl_scene_material, index);
}

static inline int ltl_scene_primitive_count(const ltl_scene *scene)
{
    return (int)scene->primitives->len;
}

static inline int ltl_scene_light_count(const ltl_scene *scene)
{
    return (int)scene->lights->len;
}

/* The flux that a light sends into the scene, averaged over the channels. */
double ltl_scene_light_power(const ltl_scene *scene, int index);

/* SHA-256, in hexadecimal, of all that decides the picture; how the file was laid out does not. */
char *ltl_scene_digest(const ltl_scene *scene);

#endif
