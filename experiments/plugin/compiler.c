#include "plugin/compiler.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "config.h"
#include "core/file.h"
#include "core/module.h"
#include "support/cache_path.h"

/* The build makes this. Headers that travel inside the program cannot be another release's. */
extern const ltl_resource public_headers[];

uint64_t compiler_release(void)
{
    g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(digest, (const guchar *)PACKAGE_VERSION, -1);
    for (const ltl_resource *header = public_headers; header->name; header++)
        g_checksum_update(digest, (const guchar *)header->text, -1);
    g_autofree char *start = g_strndup(g_checksum_get_string(digest), 15);
    return g_ascii_strtoull(start, NULL, 16);
}

static bool unpack_headers(const char *folder, GError **error)
{
    for (const ltl_resource *header = public_headers; header->name; header++) {
        g_autofree char *path = g_build_filename(folder, header->name, NULL),
                        *parent = g_path_get_dirname(path);
        if (!g_file_test(path, G_FILE_TEST_EXISTS) &&
            !(ltl_folder_create(parent, error) &&
              ltl_file_write(path, header->text, strlen(header->text), error)))
            return ltl_fail_at(error,
                               "plug-ins need a cache (set LTLAB_CACHE to another folder): ");
    }
    return true;
}

/* Splits as a shell would, and expands nothing. */
static bool add_words(GPtrArray *words, const char *text, GError **error)
{
    g_auto(GStrv) pieces = NULL;
    if (text && !g_shell_parse_argv(text, NULL, &pieces, error))
        return false;
    for (int i = 0; pieces && pieces[i]; i++)
        g_ptr_array_add(words, g_strdup(pieces[i]));
    return true;
}

GPtrArray *compiler_flags(GError **error)
{
    g_autofree char *release = g_strdup_printf("%" PRIx64, compiler_release());
    g_autofree char *folder = cache_path("headers", release);
    g_autoptr(GPtrArray) flags = g_ptr_array_new_with_free_func(g_free);
    if (!unpack_headers(folder, error) || !add_words(flags, LTL_PLUGIN_CFLAGS, error))
        return NULL;
    g_ptr_array_add(flags, g_strconcat("-I", folder, NULL));
    g_ptr_array_add(flags, g_strconcat("-DLTL_RELEASE=0x", release, NULL));
    return g_steal_pointer(&flags);
}

/* The user's flags come after the source, where a library must. */
static GPtrArray *command_for(const char *source, const char *flags, GError **error)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    GPtrArray *usual = add_words(words, LTL_PLUGIN_CC, error) ? compiler_flags(error) : NULL;
    if (!usual)
        return NULL;
    g_ptr_array_extend_and_steal(words, usual);
    g_ptr_array_add(words,
                    g_strconcat(source[0] == '-' || source[0] == '@' ? "./" : "", source, NULL));
    return add_words(words, flags, error) || ltl_fail_at(error, "its flags: ")
               ? g_steal_pointer(&words)
               : NULL;
}

static bool run(const GPtrArray *command, const char *const *more, char **output, GError **error)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    g_ptr_array_extend(words, (GPtrArray *)command, NULL, NULL);
    do
        g_ptr_array_add(words, (char *)*more);
    while (*more++);
    int status = 0;
    if (!g_spawn_sync(NULL, (char **)words->pdata, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, output,
                      NULL, &status, error))
        return ltl_fail_at(error, "it needs the compiler %s: ", LTL_PLUGIN_CC);
    return g_spawn_check_wait_status(status, NULL) || ltl_fail(error, "it does not compile");
}

/* The library takes its name only when it is whole, since others may share the cache. */
static bool link_library(const GPtrArray *command, const char *library, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(library), *tag = g_uuid_string_random();
    g_autofree char *temporary = g_strconcat(library, ".", tag, NULL);
    return ltl_folder_create(folder, error) &&
           run(command, (const char *const[]){"-shared", "-lm", "-o", temporary, NULL}, NULL,
               error) &&
           (g_rename(temporary, library) == 0 ||
            ltl_fail(error, "cannot write %s: %s", library, g_strerror(errno)));
}

/* The preprocessed text names the library, so a change in any file that it includes is noticed. */
char *compiler_build(const char *source, const char *flags, GError **error)
{
    g_autoptr(GPtrArray) command = command_for(source, flags, error);
    g_autofree char *text = NULL;
    if (!command || !run(command, (const char *const[]){"-E", "-P", "-w", NULL}, &text, error))
        return NULL;
    g_autofree char *all =
        g_strjoin("\n", LTL_PLUGIN_CC, LTL_PLUGIN_CFLAGS, flags ? flags : "", text, NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
    g_autofree char *name = g_strconcat(digest, ".so", NULL),
                    *library = cache_path("plugins", name);
    return g_file_test(library, G_FILE_TEST_EXISTS) || link_library(command, library, error)
               ? g_steal_pointer(&library)
               : NULL;
}
