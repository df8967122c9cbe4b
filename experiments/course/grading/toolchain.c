#include "course/grading/toolchain.h"

#include <glob.h>
#include <stdlib.h>

#include "config.h"

const char *const toolchain_variables[] = {"CPATH", "C_INCLUDE_PATH", "LIBRARY_PATH",
                                           "LD_LIBRARY_PATH", NULL};

/* *-linux-* holds a compiler's own sysroot, and glvnd names the drivers of OpenGL. */
static void add_prefix(GStrvBuilder *paths, const char *prefix)
{
    static const char *const patterns[] = {"bin",     "include",   "lib",        "lib64",
                                           "libexec", "*-linux-*", "share/glvnd"};
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++) {
        g_autofree char *pattern = g_build_filename(prefix, patterns[i], NULL);
        glob_t found = {0};
        glob(pattern, GLOB_NOCHECK, NULL, &found);
        for (size_t k = 0; k < found.gl_pathc; k++)
            g_strv_builder_add(paths, found.gl_pathv[k]);
        globfree(&found);
    }
}

static void add_prefix_of_program(GStrvBuilder *paths, const char *name)
{
    g_autofree char *found = g_find_program_in_path(name);
    char *real = found ? realpath(found, NULL) : NULL;
    if (!real)
        return;
    g_autofree char *folder = g_path_get_dirname(real), *prefix = g_path_get_dirname(folder);
    free(real);
    add_prefix(paths, prefix);
}

GStrv toolchain_paths(void)
{
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    g_strv_builder_add_many(paths, "/etc/ld.so.cache", "/dev/urandom", NULL);
    add_prefix(paths, "/");
    add_prefix(paths, "/usr");
    add_prefix(paths, "/usr/local");
    g_auto(GStrv) words = g_strsplit("as ld " LTL_PLUGIN_CC " " LTL_PLUGIN_CFLAGS, " ", -1);
    for (char **word = words; *word; word++)
        if (g_str_has_prefix(*word, "-I/"))
            g_strv_builder_add(paths, *word + 2);
        else if (**word && **word != '-')
            add_prefix_of_program(paths, *word);
    for (const char *const *name = toolchain_variables; *name; name++) {
        g_auto(GStrv) folders = g_strsplit(g_getenv(*name) ? g_getenv(*name) : "", ":", -1);
        for (char **folder = folders; *folder; folder++)
            if (g_path_is_absolute(*folder))
                g_strv_builder_add(paths, *folder);
    }
    return g_strv_builder_end(paths);
}
