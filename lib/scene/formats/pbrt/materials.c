/* The material directives. A material module's parameters have the names that scenes use. */
#include "scene/formats/pbrt/reader.h"

#include <string.h>

#include "core/text.h"

/* pbrt clamps a reflectance above 1. */
void pbrt_bind(pbrt_parameters *list, ltl_look *look, const char *parameter, pbrt_value value)
{
    if (!look->instance.module)
        return;
    const ltl_parameter *own = ltl_module_parameter(look->instance.module, parameter);
    bool is_high = ltl_largest(value.constant) > (float)own->high;
    if (own->type == LTL_FLOAT && (is_high || value.constant.x < (float)own->low))
        ltl_set_error(pbrt_problem(list), "%s: %s is outside the range %s to %s", parameter,
                      ltl_exact_float(value.constant.x).text, ltl_number(own->low, 10).text,
                      ltl_number(own->high, 10).text);
    else if (is_high)
        ltl_scene_notice(list->draft->scene, "line %d: %s is clamped to %s", list->place.line,
                         parameter, ltl_number(own->high, 10).text);
    if (value.texture >= 0)
        ltl_look_bind(look, list->draft->scene, parameter, value.texture, pbrt_problem(list));
    else
        ltl_look_set(look, parameter, value.constant);
}

static const char *joined(pbrt_reader *reader, const char *prefix, const char *name)
{
    g_autofree char *whole = g_strconcat(prefix, name, NULL);
    return g_string_chunk_insert_const(reader->draft->names, whole);
}

/* Materials are isotropic: pbrt's two roughnesses are accepted where they are equal. */
pbrt_value pbrt_roughness(pbrt_reader *reader, pbrt_parameters *list, const char *prefix,
                          float initial)
{
    const char *names[] = {joined(reader, prefix, "uroughness"),
                           joined(reader, prefix, "vroughness")};
    pbrt_value both =
        pbrt_varying(reader, list, joined(reader, prefix, "roughness"), false, initial);
    pbrt_value u =
        pbrt_find(list, names[0]) ? pbrt_varying(reader, list, names[0], false, 0) : both;
    pbrt_value v =
        pbrt_find(list, names[1]) ? pbrt_varying(reader, list, names[1], false, 0) : both;
    if (u.texture != v.texture || u.constant.x != v.constant.x) {
        pbrt_lacks(list, names[pbrt_find(list, names[1]) != NULL],
                   "unequal roughness along u and v", "their mean is used");
        u.constant = ltl_scale(ltl_add(u.constant, v.constant), 0.5f);
    }
    return u;
}

static void read_parameter(pbrt_reader *reader, pbrt_parameters *list, ltl_look *look,
                           const ltl_parameter *parameter)
{
    const char *name = parameter->name;
    int *whole = ltl_instance_field(&look->instance, parameter);
    bool is_number = parameter->type == LTL_FLOAT;
    if (parameter->type == LTL_SWITCH) {
        *whole = pbrt_bool(list, name, *whole);
    } else if (parameter->type == LTL_INT) {
        *whole = pbrt_int(list, name, *whole, (int)parameter->low, (int)parameter->high);
    } else if (is_number &&
               (strcmp(name, "roughness") == 0 || g_str_has_suffix(name, ".roughness"))) {
        g_autofree char *prefix = g_strndup(name, strlen(name) - strlen("roughness"));
        pbrt_bind(list, look, name,
                  pbrt_roughness(reader, list, prefix, ltl_look_get(look, name).x));
    } else if ((is_number || parameter->type == LTL_RGB) && pbrt_find(list, name)) {
        pbrt_bind(list, look, name, pbrt_varying(reader, list, name, !is_number, 0));
    }
}

static void read_module(pbrt_reader *reader, const char *type, pbrt_parameters *list,
                        ltl_look *look)
{
    const ltl_module *module =
        ltl_registry_find(reader->draft->registry, LTL_MATERIAL, type, pbrt_problem(list));
    if (!module ||
        !ltl_instance_init(&look->instance, module, reader->draft->registry, pbrt_problem(list)))
        return;
    for (const ltl_parameter *p = module->parameters; p && p->name; p++)
        read_parameter(reader, list, look, p);
    if (g_str_has_prefix(type, "coated")) {
        if (ltl_largest(pbrt_varying(reader, list, "albedo", true, 0).constant) > 0)
            pbrt_lacks(list, "albedo", "a coat that scatters light", "it is clear");
        pbrt_ignore(list, "g", "nsamples", "maxdepth", NULL);
    }
}

static int mixed_material(pbrt_reader *reader, pbrt_parameters *list, const char *name)
{
    const int *found =
        name ? pbrt_look_up(reader->materials, "named material", name, pbrt_problem(list)) : NULL;
    if (!found || *found < 0)
        ltl_set_error(pbrt_problem(list),
                      "a mix needs \"string materials\" with the names of two visible materials");
    return found ? MAX(*found, -1) : -1;
}

/* pbrt-v3's amount is a colour, and is the share of its first material. */
static int make_mix(pbrt_reader *reader, const char *name, pbrt_parameters *list, GError **error)
{
    const pbrt_parameter *both = pbrt_find(list, "materials");
    int first =
        mixed_material(reader, list, both ? both->text : pbrt_string(list, "namedmaterial2", NULL));
    int second = mixed_material(
        reader, list, both ? both->second_text : pbrt_string(list, "namedmaterial1", NULL));
    pbrt_value amount = pbrt_varying(reader, list, "amount", !both, 0.5f);
    if (amount.constant.x != amount.constant.y || amount.constant.x != amount.constant.z)
        pbrt_lacks(list, "amount", "a mix in coloured amounts", "the red amount is used");
    int texture = pbrt_as_texture(list, amount);
    return pbrt_finish(list, error)
               ? ltl_look_add_mix(reader->scene, first, second, texture, name, error)
               : -1;
}

/* Returns the new material's index, PBRT_INVISIBLE, or -1. */
static int make_material(pbrt_reader *reader, const char *name, const char *type,
                         pbrt_parameters *list, GError **error)
{
    static const char *const invisible[] = {"interface", "none", "", NULL};
    static const char *const others[] = {"hair",    "subsurface", "measured",    "kdsubsurface",
                                         "fourier", "disney",     "translucent", NULL};
    if (g_strv_contains(invisible, type))
        return pbrt_lacks_kind(list, "material", type, "its shapes are left out", error)
                   ? PBRT_INVISIBLE
                   : -1;
    pbrt_lacks(list, "displacement", "displacement", "the surface stays smooth");
    pbrt_lacks(list, "bumpmap", "displacement", "the surface stays smooth");
    pbrt_lacks(list, "normalmap", "a normal map", "the surface stays smooth");
    if (strcmp(type, "mix") == 0)
        return make_mix(reader, name, list, error);

    g_auto(ltl_look) look = {0};
    if (g_strv_contains(others, type) &&
        !ltl_registry_find(reader->draft->registry, LTL_MATERIAL, type, NULL)) {
        if (!pbrt_lacks_kind(list, "material", type, "it is diffuse grey", error) ||
            !ltl_look_init(&look, reader->draft->registry, "diffuse", error))
            return -1;
    } else if (!pbrt_v3_material(reader, type, list, &look)) {
        read_module(reader, type, list, &look);
    }
    return pbrt_finish(list, error) ? ltl_look_add(reader->scene, &look, name, error) : -1;
}

bool pbrt_material(pbrt_reader *reader, const char *name, pbrt_parameters *list, GError **error)
{
    reader->state.placement.material = make_material(reader, NULL, name, list, error);
    return reader->state.placement.material != -1;
}

bool pbrt_make_named_material(pbrt_reader *reader, const char *name, pbrt_parameters *list,
                              GError **error)
{
    const char *type = pbrt_string(list, "type", NULL);
    if (!type)
        return ltl_fail(error, "it needs \"string type\"");
    if (!reader->is_v3 && g_hash_table_contains(reader->materials, name))
        return ltl_fail(error, "\"%s\" is defined twice", name);
    int index = make_material(reader, name, type, list, error);
    pbrt_define(reader->materials, name, &index, sizeof index);
    return index != -1;
}

bool pbrt_named_material(pbrt_reader *reader, const char *name, pbrt_parameters *list,
                         GError **error)
{
    const int *found = pbrt_look_up(reader->materials, "named material", name, error);
    if (found)
        reader->state.placement.material = *found;
    return found && pbrt_finish(list, error);
}
