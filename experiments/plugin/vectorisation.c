/* Compilers report on loops in ways of their own, so the machine code is read instead. A vector
 * loop has scalar arithmetic and calls only in its set-up. */
#include "plugin/vectorisation.h"

#include <glib.h>

#include "core/lanes.h"

static int count_of(const char *pattern, const char *text)
{
    g_auto(GStrv) pieces = g_regex_split_simple(pattern, text, G_REGEX_RAW, 0);
    return (int)g_strv_length(pieces) - 1;
}

loop_count count_vector_loops(const char *library)
{
    const char *arguments[] = {"objdump", "-d", "--no-show-raw-insn", library, NULL};
    g_autofree char *listing = NULL;
    loop_count found = {0, 0};
    if (!g_spawn_sync(NULL, (char **)arguments, NULL,
                      G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &listing, NULL,
                      NULL, NULL) ||
        count_of("x86-64", listing) < 1)
        return found;
    g_autofree char *heading =
        g_strdup_printf("\\A\\w+ <ltl_\\w+_%s[.>]", ltl_vector_unit_names[ltl_vector_unit_best()]);
    g_auto(GStrv) functions = g_strsplit(listing, "\n\n", -1);
    for (char **code = functions; *code; code++) {
        if (count_of(heading, *code) < 1)
            continue;
        int packed = count_of("\t(?:\\w*p[sd]\\s|v?p(?:add|xor|mul|s[lr]l)|v?movdq)", *code);
        int scalar =
            count_of("\t(?:\\w*(?:add|sub|mul|div|comi|\\d)s[sd]\\s|ro[lr]|call(?!.*<mem))", *code);
        found.loops++;
        found.vectorised += 3 * scalar <= packed + 3;
    }
    return found;
}
