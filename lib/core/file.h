/* Whole files, with errors that name the file and the cause. */
#ifndef LTL_CORE_FILE_H
#define LTL_CORE_FILE_H

#include "core/error.h"

/* The contents, followed by a zero byte that the size does not count. */
GBytes *ltl_file_read(const char *path, GError **error);

enum { LTL_LARGEST_UNPACKED = G_MAXINT };

/* The contents, unpacked if they are gzip, of at most that many bytes. */
GBytes *ltl_file_read_unpacked(const char *path, GError **error);

/* Replaces a plain file atomically, so a failure leaves the old one. Writes through a symbolic
 * link, and straight into a pipe or device. */
bool ltl_file_write(const char *path, const void *data, size_t size, GError **error);

/* Creates the folder and its parents, if need be. */
bool ltl_folder_create(const char *path, GError **error);

/* Whether both exist, and are one file. */
bool ltl_is_same_file(const char *a, const char *b);

/* The last dot of its name and what follows, in lower case; or "". */
char *ltl_path_ending(const char *path);

/* `path` as seen from the folder that holds `file`. */
char *ltl_path_beside(const char *file, const char *path);

#endif
