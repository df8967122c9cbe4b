/* Whole files, with errors that name the file and the cause. */
#ifndef LTL_CORE_FILE_H
#define LTL_CORE_FILE_H

#include "core/error.h"

/* The contents, followed by a zero byte that the size does not count. */
GBytes *ltl_file_read(const char *path, GError **error);

/* Replaces a plain file atomically, so a failure leaves the old one. Writes through a symbolic
 * link, and straight into a pipe or device. */
bool ltl_file_write(const char *path, const void *data, size_t size, GError **error);

/* Creates the folder and its parents, if need be. */
bool ltl_folder_create(const char *path, GError **error);

/* `path` as seen from the folder that holds `file`. */
char *ltl_path_beside(const char *file, const char *path);

#endif
