#include "cli/commands.h"

#include <stdio.h>
#include <string.h>

#include "cli/common/catalogue.h"
#include "support/json.h"

static void print_item(const json_t *item)
{
    const char *group = text_in(item, "group"), *name = text_in(item, "name");
    if (json_object_get(item, "text")) { /* a bundled file, printed so that it can be saved */
        printf("# %s/%s\n%s", group, name, text_in(item, "text"));
        return;
    }
    printf("%s/%s (%s)\n  %s.\n", group, name, text_in(item, "bias"), text_in(item, "summary"));
    if (text_in(item, "formula")[0])
        printf("  Formula: %s\n", text_in(item, "formula"));
    if (text_in(item, "citation")[0])
        printf("  Source: %s\n", text_in(item, "citation"));
    const json_t *parameters = json_object_get(item, "parameters");
    for (size_t i = 0; i < json_array_size(parameters); i++) {
        const json_t *p = json_array_get(parameters, i);
        const char *initial = text_in(p, "default");
        printf("%s  %s%s%s  (%s)\n      %s\n", i ? "" : "\n", text_in(p, "name"),
               initial[0] ? "=" : "", initial, text_in(p, "range"), text_in(p, "meaning"));
    }
}

static bool run(const invocation *call, GError **error)
{
    g_auto(GStrv) parts = g_strsplit(call->words[0], "/", 2);
    const char *group = parts[0] && parts[1] ? parts[0] : NULL,
               *name = group ? parts[1] : call->words[0];
    if (group && !catalogue_check_group(group, error))
        return false;
    json_auto_t *all = catalogue_new(call->registry), *matches = json_array();
    g_autofree const char **names = g_new0(const char *, json_array_size(all) + 1);
    for (size_t i = 0, count = 0; i < json_array_size(all); i++) {
        json_t *item = json_array_get(all, i);
        const char *own_group = text_in(item, "group");
        bool is_second_listing = strcmp(own_group, "scenes") == 0 && json_object_get(item, "bias");
        if (group ? strcmp(group, own_group) != 0 : is_second_listing)
            continue;
        names[count++] = text_in(item, "name");
        if (strcmp(name, text_in(item, "name")) == 0)
            json_array_append(matches, item);
    }
    if (json_array_size(matches) == 0)
        return ltl_fail_unknown(error, "name", name, names);
    g_autofree char *json =
        has_option(call, "json") ? json_take_as_text(json_incref(matches)) : NULL;
    fputs(json ? json : "", stdout);
    for (size_t i = 0; !json && i < json_array_size(matches); i++) {
        fputs(i ? "\n" : "", stdout);
        print_item(json_array_get(matches, i));
    }
    return true;
}

const command command_describe = {
    .name = "describe",
    .arguments = "[FAMILY/]NAME",
    .summary = "Show a module's parameters, formula and source, or a bundled file",
    .example = "directions/phong",
    .fewest_words = 1,
    .most_words = 1,
    .options = (const char *const[]){PLUGIN_OPTIONS, NULL},
    .run = run,
};
