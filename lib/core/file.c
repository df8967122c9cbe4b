#include "core/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

#include "core/array.h"

GBytes *ltl_file_read(const char *path, GError **error)
{
    char *contents = NULL;
    gsize size = 0;
    return g_file_get_contents(path, &contents, &size, error) ? g_bytes_new_take(contents, size)
                                                              : NULL;
}

static bool unpack(gzFile file, ltl_array *bytes, GError **error)
{
    const int piece = 1 << 16;
    for (int count = piece; count == piece; bytes->len += (unsigned)MAX(count, 0)) {
        if (bytes->len > (unsigned)(LTL_LARGEST_UNPACKED - piece))
            return ltl_fail(error, "it holds over 2 GB");
        if (!ltl_array_reserve(bytes, (size_t)piece, error))
            return false;
        count = gzread(file, (char *)bytes->data + bytes->len, (unsigned)piece);
    }
    int code = Z_OK;
    gzerror(file, &code);
    return code == Z_OK ||
           ltl_fail(error, "%s",
                    code == Z_ERRNO ? g_strerror(errno) : "its gzip data is damaged or cut short");
}

GBytes *ltl_file_read_unpacked(const char *path, GError **error)
{
    g_autoptr(ltl_array) bytes = ltl_array_new(1);
    gzFile file = gzopen(path, "rb");
    bool read = file ? unpack(file, bytes, error) : ltl_fail(error, "%s", g_strerror(errno));
    gzclose(file);
    if (!read) {
        g_prefix_error(error, "cannot read %s: ", path);
        return NULL;
    }
    return g_bytes_new_take(g_steal_pointer(&bytes->data), bytes->len);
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

char *ltl_path_ending(const char *path)
{
    const char *dot = strrchr(path, '.');
    return g_ascii_strdown(dot && !strchr(dot, '/') ? dot : "", -1);
}

bool ltl_is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}
