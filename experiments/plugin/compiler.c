#include "plugin/compiler.h"

#include <glib/gstdio.h>
#include <inttypes.h>
#include <string.h>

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

/* A header that has been cut short is written again, so none needs to be flushed to the disk. */
static bool unpack_header(const char *path, const char *text, GError **error)
{
    g_autofree char *found = NULL, *parent = g_path_get_dirname(path);
    return (g_file_get_contents(path, &found, NULL, NULL) && strcmp(found, text) == 0) ||
           (ltl_folder_create(parent, error) && g_file_set_contents(path, text, -1, error));
}

static bool unpack_headers(const char *folder, GError **error)
{
    for (const ltl_resource *header = public_headers; header->name; header++) {
        g_autofree char *path = g_build_filename(folder, header->name, NULL);
        if (!unpack_header(path, header->text, error))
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

/* `words` with more after them, and then NULL. It borrows all. */
static GPtrArray *extended(const GPtrArray *words, const char *const *more)
{
    GPtrArray *all = g_ptr_array_new();
    g_ptr_array_extend(all, (GPtrArray *)words, NULL, NULL);
    do
        g_ptr_array_add(all, (char *)*more);
    while (*more++);
    return all;
}

static bool run(const GPtrArray *command, const char *const *more, char **output, GError **error)
{
    g_autoptr(GPtrArray) words = extended(command, more);
    int status = 0;
    if (!g_spawn_sync(NULL, (char **)words->pdata, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, output,
                      NULL, &status, error))
        return ltl_fail_at(error, "it needs the compiler %s: ", LTL_PLUGIN_CC);
    return g_spawn_check_wait_status(status, NULL) || ltl_fail(error, "it does not compile");
}

bool compiler_compile(const char *source, const char *flags, const char *library, GError **error)
{
    g_autoptr(GPtrArray) command = command_for(source, flags, error);
    return command &&
           run(command, (const char *const[]){"-shared", "-lm", "-o", library, NULL}, NULL, error);
}

/* With its terminating zero, so that texts cannot run together. */
static void add_text(GChecksum *key, const char *text)
{
    g_checksum_update(key, (const guchar *)text, (gssize)strlen(text) + 1);
}

/* The linker lists the files that the flags lead it to, with the members of thin archives. That
 * list is all that is wanted of this link, so it may fail. Lines that name no file are members of
 * plain archives, or the compiler's temporary files. */
static void add_linked_files(GChecksum *key, const char *flags)
{
    g_autoptr(GPtrArray) command = g_ptr_array_new_with_free_func(g_free);
    add_words(command,
              LTL_PLUGIN_CC " " LTL_PLUGIN_CFLAGS " -shared -nostdlib -Wl,-t,-t,--whole-archive",
              NULL);

    add_words(command, flags, NULL);
    g_autoptr(GPtrArray) words = extended(command, (const char *const[]){"-o", "/dev/null", NULL});
    g_autofree char *listing = NULL;
    g_spawn_sync(NULL, (char **)words->pdata, NULL,
                 G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &listing, NULL, NULL,
                 NULL);
    g_auto(GStrv) lines = g_strsplit(listing ? listing : "", "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autoptr(GBytes) file = ltl_file_read(*line, NULL);
        g_autofree char *digest =
            file ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, file) : NULL;
        if (digest)
            add_text(key, digest);
    }
}

enum { CHECKSUM_LENGTH = 64 };

/* A cached library ends with the checksum of all before it, which a loader does not read. */
static bool is_intact(const char *library)
{
    g_autofree char *code = NULL;
    gsize size = 0;
    if (!g_file_get_contents(library, &code, &size, NULL) || size < CHECKSUM_LENGTH)
        return false;
    size -= CHECKSUM_LENGTH;
    g_autofree char *sum = g_compute_checksum_for_data(G_CHECKSUM_SHA256, (guchar *)code, size);
    return strcmp(sum, code + size) == 0;
}

/* The library takes its name only when it is whole, since others may share the cache. */
static bool compile_into_cache(const char *source, const char *flags, const char *library,
                               GError **error)
{
    g_autofree char *folder = g_path_get_dirname(library), *tag = g_uuid_string_random();
    g_autofree char *temporary = g_strconcat(library, ".", tag, NULL);
    g_autoptr(GBytes) code =
        ltl_folder_create(folder, error) && compiler_compile(source, flags, temporary, error)
            ? ltl_file_read(temporary, error)
            : NULL;
    g_remove(temporary);
    if (!code)
        return false;
    g_autofree char *sum = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, code);
    g_autoptr(GString) all =
        g_string_new_len(g_bytes_get_data(code, NULL), (gssize)g_bytes_get_size(code));
    g_string_append(all, sum);
    return ltl_file_write(library, all->str, all->len, error);
}

/* The library is named by the preprocessed text and the linker's inputs, so a change in any file
 * that goes into it is noticed. Nothing lists the files that inline assembly includes. */
char *compiler_build(const char *source, const char *flags, GError **error)
{
    g_autoptr(GPtrArray) command = command_for(source, flags, error);
    g_autofree char *text = NULL;
    if (!command || !run(command, (const char *const[]){"-E", "-P", "-w", NULL}, &text, error))
        return NULL;
    g_autoptr(GChecksum) key = g_checksum_new(G_CHECKSUM_SHA256);
    add_text(key, LTL_PLUGIN_CC " " LTL_PLUGIN_CFLAGS);
    add_text(key, text);
    if (flags) {
        add_text(key, flags);
        add_linked_files(key, flags);
    }
    g_autofree char *name = g_strconcat(g_checksum_get_string(key), ".so", NULL),
                    *library = cache_path("plugins", name);
    bool is_current = !strstr(text, ".incbin") && !strstr(text, ".include ") && is_intact(library);
    return is_current || compile_into_cache(source, flags, library, error)
               ? g_steal_pointer(&library)
               : NULL;
}
