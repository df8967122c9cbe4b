#include "core/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

GBytes *ltl_file_read(const char *path, GError **error)
{
    char *contents = NULL;
    gsize size = 0;
    return g_file_get_contents(path, &contents, &size, error) ? g_bytes_new_take(contents, size)
                                                              : NULL;
}

static bool write_in_place(const char *path, const void *data, size_t size, GError **error)
{
    FILE *file = fopen(path, "wb");
    bool written = file && fwrite(data, 1, size, file) == size;
    if ((file && fclose(file) != 0) || !written)
        return ltl_fail(error, "cannot write %s: %s", path, g_strerror(errno));
    return true;
}

bool ltl_file_write(const char *path, const void *data, size_t size, GError **error)
{
    /* GLib renames a new file over the path, which would replace a link, pipe or device. */
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return write_in_place(path, data, size, error);
    char *target = realpath(path, NULL);
    bool written = g_file_set_contents_full(target ? target : path, data, (gssize)size,
                                            G_FILE_SET_CONTENTS_CONSISTENT, 0666, error);
    free(target);
    return written || ltl_fail_at(error, "cannot write %s: ", path);
}

bool ltl_folder_create(const char *path, GError **error)
{
    return g_mkdir_with_parents(path, 0777) == 0 ||
           ltl_fail(error, "cannot create the folder %s: %s", path, g_strerror(errno));
}

char *ltl_path_beside(const char *file, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(file);
    return g_path_is_absolute(path) ? g_strdup(path) : g_build_filename(folder, path, NULL);
}
