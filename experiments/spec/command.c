#include "spec/command.h"

#include <string.h>

#include <glib/gstdio.h>

#include "render/integrator.h"

const char *const command_placeholders[] = {"{samples}", "{seed}",    "{output}",
                                            "{scene}",   "{source}",  "{width}",
                                            "{height}",  "{threads}", NULL};

static bool check_places(char **arguments, GError **error)
{
    g_autofree char *all = g_strjoinv(" ", arguments);
    g_auto(GStrv) pieces = g_regex_split_simple(PLACE_PATTERN, all, G_REGEX_RAW, 0);
    for (guint i = 1; i < g_strv_length(pieces); i += 2)
        if (ltl_find_name("placeholder", pieces[i], command_placeholders, error) < 0)
            return false;
    for (int i = SAMPLES_PLACEHOLDER; i <= OUTPUT_PLACEHOLDER; i++)
        if (!strstr(all, command_placeholders[i]))
            return ltl_fail(error, "the command has no place for %s", command_placeholders[i]);
    return true;
}

external_command *external_command_new(char **arguments, const char *folder, GError **error)
{
    if (!check_places(arguments, error)) {
        g_strfreev(arguments);
        return NULL;
    }
    external_command command = {arguments, g_canonicalize_filename(folder, NULL), true, NULL};
    return g_memdup2(&command, sizeof command);
}

void external_command_free(external_command *self)
{
    if (!self)
        return;
    g_strfreev(self->arguments);
    g_free(self->folder);
    g_free(self->denoiser);
    g_free(self);
}

char *external_identity(const external_command *command)
{
    GString *text = g_string_new(command->folder);
    for (char **word = command->arguments; *word; word++) {
        bool is_on_path = word == command->arguments && !strchr(*word, '/');
        g_autofree char *path = is_on_path ? g_find_program_in_path(*word)
                                           : g_canonicalize_filename(*word, command->folder);
        GStatBuf facts = {0};
        if (path && g_file_test(path, G_FILE_TEST_IS_REGULAR))
            g_stat(path, &facts);
        g_string_append_printf(text, "\n%s %lld %lld", *word, (long long)facts.st_size,
                               (long long)facts.st_mtime);
    }
    if (command->denoiser)
        g_string_append_printf(text, "\ndenoise %s", command->denoiser);
    return g_string_free(text, FALSE);
}

static const ltl_integrator integrator = {
    .module = {.family = LTL_INTEGRATOR,
               .name = "command",
               .summary = "Another renderer",
               .size = sizeof(void *)},
    .is_one_piece = true,
};

ltl_instance external_method(const external_command *command)
{
    return (ltl_instance){&integrator.module, g_memdup2(&command, sizeof(void *)), NULL};
}

const external_command *external_command_of(const ltl_instance *method)
{
    return method->module == &integrator.module ? *(const external_command **)method->self : NULL;
}
