#include "viewer/state/method_cycle.h"

#include <string.h>

#include "core/value.h"

/* Adds "key=value" for each parameter that is not at its default. */
static void list_settings(const ltl_instance *instance, const ltl_registry *registry,
                          const char *prefix, GPtrArray *settings)
{
    g_auto(ltl_instance) usual = {0};
    ltl_instance_init(&usual, instance->module, registry, NULL);
    for (const ltl_parameter *p = instance->module->parameters; p && p->name; p++) {
        g_autofree char *value = ltl_value_text(p, ltl_instance_field(instance, p)),
                        *initial = ltl_value_text(p, ltl_instance_field(&usual, p)),
                        *dotted = g_strconcat(prefix, p->name, ".", NULL);
        if (value && g_strcmp0(value, initial) != 0)
            g_ptr_array_add(settings, g_strconcat(prefix, p->name, "=", value, NULL));
        if (p->type == LTL_SUBMODULE)
            list_settings(ltl_instance_field(instance, p), registry, dotted, settings);
    }
    if (instance->common)
        list_settings(instance->common, registry, prefix, settings);
}

static GStrv settings_of(const ltl_instance *instance, const ltl_registry *registry)
{
    GPtrArray *settings = g_ptr_array_new();
    list_settings(instance, registry, "", settings);
    g_ptr_array_add(settings, NULL);
    return (GStrv)g_ptr_array_free(settings, FALSE);
}

static const char *short_text(const ltl_instance *instance, const ltl_registry *registry)
{
    g_auto(GStrv) settings = settings_of(instance, registry);
    g_autofree char *pairs = g_strjoinv(",", settings),
                    *text = g_strconcat(instance->module->name, pairs[0] ? ":" : "", pairs, NULL);
    return g_intern_string(text);
}

/* Leaves the instance as it was if the setting does not suit it. */
static bool try_setting(ltl_instance *instance, const ltl_registry *registry, const char *setting)
{
    g_auto(ltl_instance) changed = ltl_instance_copy(instance);
    if (!ltl_instance_set_pairs(&changed, registry, setting, NULL) ||
        !ltl_instance_validate(&changed, NULL))
        return false;
    ltl_instance old = *instance;
    *instance = changed;
    changed = old;
    return true;
}

static const char *with_integrator(const ltl_instance *old, const ltl_registry *registry,
                                   const char *name)
{
    g_auto(ltl_instance) fresh = {0};
    if (!ltl_instance_parse(&fresh, registry, LTL_INTEGRATOR, name, NULL))
        return NULL;
    g_auto(GStrv) settings = settings_of(old, registry);
    for (char **setting = settings; *setting; setting++)
        try_setting(&fresh, registry, *setting);
    return short_text(&fresh, registry);
}

static const char *with_value(const ltl_instance *old, const ltl_registry *registry,
                              const char *key, const char *value)
{
    g_auto(ltl_instance) changed = ltl_instance_copy(old);
    g_autofree char *setting = g_strconcat(key, "=", value, NULL);
    return try_setting(&changed, registry, setting) ? short_text(&changed, registry) : NULL;
}

/* Of the integrator, if `parameter` is NULL. A pitfall is listed only if it is in use. */
static GStrv values_of(const ltl_parameter *parameter, const ltl_registry *registry,
                       const char *current)
{
    if (parameter && parameter->type != LTL_SUBMODULE) {
        g_autofree char *range = ltl_value_range(parameter);
        bool is_list = parameter->type == LTL_SWITCH || parameter->type == LTL_CHOICE;
        return g_strsplit(is_list ? range : "", "|", -1);
    }
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (const ltl_module *const *module = registry->modules; *module; module++)
        if ((*module)->family == (parameter ? parameter->family : LTL_INTEGRATOR) &&
            ((*module)->bias != LTL_PITFALL || strcmp((*module)->name, current) == 0))
            g_strv_builder_add(names, (*module)->name);
    return g_strv_builder_end(names);
}

const char *cycle_method(const ltl_registry *registry, const char *method, const char *key,
                         int step, GError **error)
{
    g_auto(ltl_instance) old = {0};
    if (!ltl_instance_parse(&old, registry, LTL_INTEGRATOR, method, error))
        return NULL;
    for (const ltl_parameter *p = ltl_common_parameters; !old.common && p->name; p++)
        if (!ltl_module_parameter(old.module, p->name)) /* which makes `common` */
            ltl_instance_set(&old, registry, p->name, p->initial, NULL);
    const ltl_instance *owner =
        old.common && !ltl_module_parameter(old.module, key) ? old.common : &old;
    const ltl_parameter *parameter = ltl_module_parameter(owner->module, key);
    if (!parameter && strcmp(key, ltl_family_names[LTL_INTEGRATOR]) != 0) {
        ltl_set_error(error, "%s takes no %s", old.module->name, key);
        return NULL;
    }
    g_autofree char *current = parameter
                                   ? ltl_value_text(parameter, ltl_instance_field(owner, parameter))
                                   : g_strdup(old.module->name);
    g_auto(GStrv) values = values_of(parameter, registry, current);
    int count = (int)g_strv_length(values);
    int at = current ? ltl_find_name(key, current, (const char *const *)values, NULL) : -1;
    for (int tried = 1; at >= 0 && tried < count; tried++) {
        const char *value = values[(at + count + step * tried) % count];
        const char *found = parameter ? with_value(&old, registry, key, value)
                                      : with_integrator(&old, registry, value);
        if (found)
            return found;
    }
    ltl_set_error(error, "no other %s suits %s", key, method);
    return NULL;
}
