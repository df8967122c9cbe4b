#include "cli/commands.h"

#include <stdio.h>
#include <string.h>

#include "core/file.h"
#include "results/manifest.h"

/* The build makes this from the files in experiments/templates/. */
extern const ltl_resource module_templates[];

static bool run(const invocation *call, GError **error)
{
    const char *name = call->words[1];
    const char *kinds[LTL_FAMILY_COUNT + 2] = {[LTL_FAMILY_COUNT] = "reuse"}; /* an integrator */
    memcpy(kinds, ltl_family_names, LTL_FAMILY_COUNT * sizeof *kinds);
    int kind = ltl_find_name("family", call->words[0], kinds, error);
    ltl_family family = kind == LTL_FAMILY_COUNT ? LTL_INTEGRATOR : (ltl_family)kind;
    if (kind < 0 || !ltl_registry_check_new(call->registry, family, name, error))
        return false;
    g_autofree char *path = g_strconcat(name, ".c", NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !has_option(call, "force"))
        return ltl_fail(error, "%s exists; choose another name, or replace it with --force", path);
    g_autoptr(GString) text = g_string_new(ltl_resource_find(module_templates, kinds[kind]));
    g_string_replace(text, "NAME", name, 0);
    if (!ltl_file_write(path, text->str, text->len, error))
        return false;
    if (has_option(call, "json"))
        print_json(json_pack("{s:s}", "file", path));
    else if (!call->out->quiet)
        printf("Wrote %s. Edit it, then: ltlab check %s\n", path, path);
    return true;
}

const command command_new = {
    .name = "new",
    .arguments = "FAMILY NAME",
    .summary = "Write NAME.c, a working module to start from; the family reuse gives an integrator "
               "in stages",
    .example = "directions mine",
    .fewest_words = 2,
    .most_words = 2,
    .options = (const char *const[]){"force", NULL},
    .run = run,
};
