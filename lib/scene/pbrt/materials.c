/* The material directives. A material module's parameters have the names that scenes use, so
 * this file knows no material in particular. */
#include "scene/pbrt/reader.h"

#include <string.h>

#include "core/text.h"

/* Materials are isotropic: pbrt's two roughnesses are accepted where they are equal. */
static double read_roughness(pbrt_parameters *list, const ltl_parameter *parameter, double both)
{
    double u = pbrt_float(list, "uroughness", both, parameter->low, parameter->high);
    double v = pbrt_float(list, "vroughness", both, parameter->low, parameter->high);
    const pbrt_parameter *given = pbrt_find(list, u != both ? "uroughness" : "vroughness");
    if (u != v)
        pbrt_complain(list, given, "unequal uroughness and vroughness are not supported");
    return u;
}

/* pbrt clamps a reflectance above 1. */
static ltl_rgb read_colour(ltl_scene *scene, pbrt_parameters *list, const ltl_parameter *parameter,
                           ltl_rgb initial)
{
    ltl_rgb colour = pbrt_rgb(list, parameter->name, initial);
    if ((double)ltl_largest(colour) > parameter->high)
        ltl_scene_notice(scene, "line %d: %s is clamped to %s", list->line, parameter->name,
                         ltl_number(parameter->high, 10).text);
    return ltl_min3(colour, ltl_splat((float)parameter->high));
}

static void read_parameter(ltl_scene *scene, pbrt_parameters *list, const ltl_parameter *parameter,
                           void *field)
{
    if (parameter->type == LTL_RGB) {
        *(ltl_rgb *)field = read_colour(scene, list, parameter, *(ltl_rgb *)field);
    } else if (parameter->type == LTL_SWITCH) {
        *(int *)field = pbrt_bool(list, parameter->name, *(int *)field);
    } else if (parameter->type == LTL_FLOAT) {
        double value =
            pbrt_float(list, parameter->name, *(float *)field, parameter->low, parameter->high);
        if (strcmp(parameter->name, "roughness") == 0)
            value = read_roughness(list, parameter, value);
        *(float *)field = (float)value;
    }
}

static const ltl_module *find_module(const pbrt_reader *reader, const char *type, GError **error)
{
    static const char *const others[] = {"coateddiffuse",
                                         "coatedconductor",
                                         "diffusetransmission",
                                         "thindielectric",
                                         "mix",
                                         "hair",
                                         "subsurface",
                                         "measured",
                                         "interface",
                                         NULL};
    const ltl_module *module = ltl_registry_find(reader->registry, LTL_MATERIAL, type, error);
    if (!module && g_strv_contains(others, type)) {
        g_clear_error(error);
        ltl_set_error(error, "the material \"%s\" is not supported", type);
    }
    return module;
}

/* Returns the new material's index, or -1. Without a list, it has the module's defaults. */
static int make_material(pbrt_reader *reader, const char *name, const char *type,
                         pbrt_parameters *list, GError **error)
{
    g_auto(ltl_instance) instance = {0};
    const ltl_module *module = find_module(reader, type, error);
    if (!module || !ltl_instance_init(&instance, module, reader->registry, error))
        return -1;
    if (list) {
        for (const ltl_parameter *p = module->parameters; p && p->name; p++)
            read_parameter(reader->scene, list, p, ltl_instance_field(&instance, p));
        pbrt_refuse(list, "displacement", "normalmap", NULL);
        if (!pbrt_finish(list, error) || !ltl_instance_validate(&instance, error))
            return -1;
    }
    return ltl_scene_add_material(reader->scene, name, &instance);
}

bool pbrt_material(pbrt_reader *reader, const char *name, pbrt_parameters *list, GError **error)
{
    reader->state.material = make_material(reader, NULL, name, list, error);
    return reader->state.material >= 0;
}

bool pbrt_default_material(pbrt_reader *reader, GError **error)
{
    return reader->state.material >= 0 || pbrt_material(reader, "diffuse", NULL, error);
}

bool pbrt_make_named_material(pbrt_reader *reader, const char *name, pbrt_parameters *list,
                              GError **error)
{
    const char *type = pbrt_string(list, "type", NULL);
    if (!type)
        return ltl_fail(error, "it needs \"string type\"");
    if (g_hash_table_contains(reader->materials, name))
        return ltl_fail(error, "\"%s\" is defined twice", name);
    int index = make_material(reader, name, type, list, error);
    if (index >= 0)
        g_hash_table_insert(reader->materials, g_strdup(name), GINT_TO_POINTER(index + 1));
    return index >= 0;
}

bool pbrt_named_material(pbrt_reader *reader, const char *name, pbrt_parameters *list,
                         GError **error)
{
    void *found = pbrt_look_up(reader->materials, "named material", name, error);
    reader->state.material = GPOINTER_TO_INT(found) - 1;
    return found && pbrt_finish(list, error);
}
