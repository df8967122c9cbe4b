#include "scene/open.h"

#include <string.h>

#include "core/file.h"
#include "core/value.h"
#include "scene/generator.h"
#include "scene/pbrt/read.h"

static bool is_generator(const char *name, const ltl_registry *registry)
{
    g_autofree char *first_word = g_strndup(name, strcspn(name, ":"));
    return ltl_registry_find(registry, LTL_GENERATOR, first_word, NULL) != NULL;
}

bool ltl_scene_is_file(const char *name, const ltl_registry *registry)
{
    return !ltl_resource_find(registry->scenes, name) && !is_generator(name, registry);
}

static ltl_scene *generate(const char *name, const ltl_registry *registry, GError **error)
{
    g_auto(ltl_instance) generator = {0};
    g_autoptr(GString) text = g_string_new(NULL);
    if (!ltl_instance_parse(&generator, registry, LTL_GENERATOR, name, error) ||
        !((const ltl_generator *)generator.module)->write(generator.self, text, error)) {
        g_prefix_error(error, "scene '%s': ", name);
        return NULL;
    }
    return ltl_pbrt_read(text->str, text->len, name, registry, error);
}

static void suggest_a_scene(const char *name, const ltl_registry *registry, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (const ltl_resource *scene = registry->scenes; scene->name; scene++)
        g_ptr_array_add(names, (char *)scene->name);
    for (const ltl_module *const *module = registry->modules; *module; module++)
        if ((*module)->family == LTL_GENERATOR)
            g_ptr_array_add(names, (char *)(*module)->name);
    g_ptr_array_add(names, NULL);
    g_autofree char *first_word = g_strndup(name, strcspn(name, ":"));
    if (ltl_resource_find(registry->scenes, first_word))
        ltl_set_error(error, "the scene %s takes no parameters", first_word);
    else
        ltl_set_unknown(error, "scene", first_word, (const char *const *)names->pdata);
}

ltl_scene *ltl_scene_open(const char *name, const ltl_registry *registry, GError **error)
{
    const char *bundled = ltl_resource_find(registry->scenes, name);
    if (bundled)
        return ltl_pbrt_read(bundled, strlen(bundled), name, registry, error);
    if (is_generator(name, registry))
        return generate(name, registry, error);
    if (strcspn(name, "./") >= strcspn(name, ":") && !g_file_test(name, G_FILE_TEST_EXISTS)) {
        suggest_a_scene(name, registry, error);
        return NULL;
    }
    g_autoptr(GBytes) file = ltl_file_read(name, error);
    return file ? ltl_pbrt_read(g_bytes_get_data(file, NULL), g_bytes_get_size(file), name,
                                registry, error)
                : NULL;
}

static bool replace(ltl_instance *material, const char *with, const ltl_registry *registry,
                    GError **error)
{
    size_t length = strcspn(with, ":");
    g_autofree char *name = g_strndup(with, length);
    g_auto(ltl_instance) old = *material;
    if (!ltl_instance_parse(material, registry, LTL_MATERIAL, name, error))
        return false;
    for (const ltl_parameter *p = old.module->parameters; p && p->name; p++) {
        const ltl_parameter *same = ltl_module_parameter(material->module, p->name);
        g_autofree char *value = ltl_value_text(p, ltl_instance_field(&old, p));
        if (value && same && same->type == p->type &&
            !ltl_instance_set(material, registry, p->name, value, error))
            return false;
    }
    return (!with[length] ||
            ltl_instance_set_pairs(material, registry, with + length + 1, error)) &&
           ltl_instance_validate(material, error);
}

bool ltl_scene_replace_material(ltl_scene *scene, const char *rule, const ltl_registry *registry,
                                GError **error)
{
    g_auto(GStrv) sides = g_strsplit(rule, "=", 2);
    if (g_strv_length(sides) != 2)
        return ltl_fail(error, "'%s' does not have the form OLD=NEW", rule);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (int i = 0; i < (int)scene->materials->len; i++) {
        ltl_scene_material *material = ltl_scene_material_at(scene, i);
        const char *type = material->instance.module->name;
        g_hash_table_add(seen, (char *)type);
        if (material->name)
            g_hash_table_add(seen, material->name);
        if ((strcmp(type, sides[0]) == 0 || g_strcmp0(material->name, sides[0]) == 0) &&
            !replace(&material->instance, sides[1], registry, error))
            return false;
    }
    if (g_hash_table_contains(seen, sides[0]))
        return true;
    g_autofree void **names = g_hash_table_get_keys_as_array(seen, NULL);
    return ltl_fail_unknown(error, "material of this scene", sides[0], (const char *const *)names);
}
