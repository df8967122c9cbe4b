#include "scene/scene.h"

#include <string.h>

static void clear_material(void *element)
{
    ltl_scene_material *material = element;
    g_free(material->name);
    ltl_instance_clear(&material->instance);
}

ltl_scene *ltl_scene_new(void)
{
    ltl_scene *scene = g_new0(ltl_scene, 1);
    scene->primitives = g_array_new(FALSE, FALSE, sizeof(ltl_primitive));
    scene->normals = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(ltl_vec3)), 1);
    scene->lights = g_array_new(FALSE, FALSE, sizeof(ltl_light));
    scene->materials = g_array_new(FALSE, FALSE, sizeof(ltl_scene_material));
    g_array_set_clear_func(scene->materials, clear_material);
    scene->notices = g_ptr_array_new_with_free_func(g_free);
    scene->sky = -1;
    scene->bounds = ltl_box_empty();
    return scene;
}

void ltl_scene_free(ltl_scene *scene)
{
    if (!scene)
        return;
    g_array_unref(scene->primitives);
    g_array_unref(scene->normals);
    g_array_unref(scene->lights);
    g_array_unref(scene->materials);
    g_ptr_array_unref(scene->notices);
    g_free(scene);
}

double ltl_scene_light_power(const ltl_scene *scene, int index)
{
    const ltl_light *light = ltl_scene_light(scene, index);
    double strength = ltl_mean(light->emission);
    if (light->shape.kind == LTL_POINT)
        return 4 * G_PI * strength;
    if (light->shape.kind != LTL_SKY)
        return (light->two_sided ? 2 : 1) * G_PI * (double)ltl_shape_area(&light->shape) * strength;
    /* The sky counts as a sphere round the scene. */
    double diameter =
        scene->primitives->len ? ltl_length(ltl_sub(scene->bounds.high, scene->bounds.low)) : 1;
    return G_PI * (G_PI * diameter * diameter) * strength;
}

static void digest_array(GChecksum *digest, GArray *array)
{
    g_checksum_update(digest, (const guchar *)&array->len, sizeof array->len);
    g_checksum_update(digest, (const guchar *)array->data,
                      (gssize)array->len * g_array_get_element_size(array));
}

/* The structures hold only 32-bit fields, so they have no padding. */
char *ltl_scene_digest(const ltl_scene *scene)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    digest_array(digest, scene->primitives);
    digest_array(digest, scene->normals);
    digest_array(digest, scene->lights);
    g_checksum_update(digest, (const guchar *)&scene->camera, sizeof scene->camera);
    g_checksum_update(digest, (const guchar *)&scene->bounces, sizeof scene->bounces);
    for (int i = 0; i < (int)scene->materials->len; i++) {
        g_autofree char *text = ltl_instance_text(&ltl_scene_material_at(scene, i)->instance);
        g_checksum_update(digest, (const guchar *)text, (gssize)strlen(text) + 1);
    }
    return g_strdup(g_checksum_get_string(digest));
}
