#include "cli/common/catalogue.h"

#include "core/value.h"
#include "spec/experiment_file.h"

static json_t *describe_parameter(const ltl_parameter *p)
{
    g_autofree char *range = ltl_value_range(p);
    return json_pack("{s:s, s:s?, s:s, s:s?}", "name", p->name, "default", p->initial, "range",
                     range, "meaning", p->meaning);
}

static json_t *describe_module(const ltl_module *module, const char *group)
{
    json_t *parameters = json_array();
    for (const ltl_parameter *p = module->parameters; p && p->name; p++)
        json_array_append_new(parameters, describe_parameter(p));
    for (const ltl_parameter *p = ltl_common_parameters;
         module->family == LTL_INTEGRATOR && p->name; p++)
        if (!ltl_module_parameter(module, p->name))
            json_array_append_new(parameters, describe_parameter(p));
    return json_pack("{s:s, s:s, s:s, s:s, s:s?, s:s?, s:o}", "group", group, "name", module->name,
                     "summary", module->summary, "bias", ltl_bias_names[module->bias], "formula",
                     module->formula, "citation", module->citation, "parameters", parameters);
}

static void add_family(json_t *items, const ltl_registry *registry, ltl_family family,
                       const char *group)
{
    for (const ltl_module *const *module = registry->modules; *module; module++)
        if ((*module)->family == family)
            json_array_append_new(items, describe_module(*module, group));
}

static void add_resources(json_t *items, const ltl_resource *resources, const char *group)
{
    for (; resources->name; resources++) {
        g_autofree char *summary = ltl_resource_summary(resources);
        json_array_append_new(items, json_pack("{s:s, s:s, s:s, s:s}", "group", group, "name",
                                               resources->name, "summary", summary, "text",
                                               resources->text));
    }
}

json_t *catalogue_new(const ltl_registry *registry)
{
    json_t *items = json_array();
    for (int family = 0; family < LTL_FAMILY_COUNT; family++)
        add_family(items, registry, (ltl_family)family, ltl_family_names[family]);
    add_resources(items, registry->scenes, "scenes");
    add_family(items, registry, LTL_GENERATOR, "scenes");
    add_resources(items, bundled_experiments, "experiments");
    return items;
}

bool catalogue_check_group(const char *group, GError **error)
{
    const char *groups[LTL_FAMILY_COUNT + 3] = {[LTL_FAMILY_COUNT] = "scenes", "experiments"};
    for (int family = 0; family < LTL_FAMILY_COUNT; family++)
        groups[family] = ltl_family_names[family];
    return ltl_find_name("family", group, groups, error) >= 0;
}
