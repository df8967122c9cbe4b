#include "support/files.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include <glib/gstdio.h>

#include "core/file.h"

GPtrArray *folder_names(const char *folder)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    for (const char *name; listing && (name = g_dir_read_name(listing));)
        g_ptr_array_add(names, g_strdup(name));
    return names;
}

void folder_remove(const char *folder)
{
    if (g_remove(folder) == 0 || g_file_test(folder, G_FILE_TEST_IS_SYMLINK))
        return;
    g_autoptr(GPtrArray) names = folder_names(folder);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        folder_remove(path);
    }
    g_rmdir(folder);
}

bool file_save(const char *folder, const char *name, const char *text, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return ltl_file_write(path, text, strlen(text), error);
}

bool file_link(const char *from, const char *to, GError **error)
{
    if (link(from, to) == 0 || errno == EEXIST)
        return true;
    g_autoptr(GBytes) file = ltl_file_read(from, error);
    return file && ltl_file_write(to, g_bytes_get_data(file, NULL), g_bytes_get_size(file), error);
}
