/* Folders, and files by their folder and name. */
#ifndef LTL_SUPPORT_FILES_H
#define LTL_SUPPORT_FILES_H

#include "core/error.h"

/* The names in a folder; none if it cannot be read. */
GPtrArray *folder_names(const char *folder);

/* With all that it holds. Only for a folder that ltlab made for itself. Links are not followed. */
void folder_remove(const char *folder);

bool file_save(const char *folder, const char *name, const char *text, GError **error);

/* Gives the file a second name, which costs no space, or else copies it. A file that is at `to`
 * already stays. */
bool file_link(const char *from, const char *to, GError **error);

#endif
