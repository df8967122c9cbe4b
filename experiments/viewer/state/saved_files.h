/* What saved pictures and walks share. Each gets a number that is free, and prints the command that
 * renders it. A file is only ever created, so nothing that exists can be replaced. A failure is a
 * warning, so that the window stays. */
#ifndef LTL_VIEWER_STATE_SAVED_FILES_H
#define LTL_VIEWER_STATE_SAVED_FILES_H

#include <stdio.h>

#include "viewer/state/viewer.h"

typedef enum { ONLY_PICTURE, LEFT_PICTURE, RIGHT_PICTURE, WINDOW_PICTURE, WALK_FILE } saved_kind;

/* FOLDER/SCENE-N and the kind's ending. */
char *saved_path(const viewer *self, int number, saved_kind kind);

/* Opens a new file under the lowest number that no saved file of any kind has, and sets that. */
FILE *create_numbered(const viewer *self, saved_kind kind, int *number, GError **error);

/* Fails if anything has that name, even a broken link. */
FILE *create_new(const char *path, GError **error);

/* Hands the bytes to the system at once. */
bool write_through(FILE *file, const char *path, const void *data, size_t size, GError **error);

/* The command, up to the options that are its own. The list of methods ends with NULL. */
GString *command_for(const viewer *self, const char *verb, const char *const *methods,
                     ltl_aim camera);

void announce_saved(const viewer *self, const char *event, const char *path, const char *command);
void report_not_saved(viewer *self, const GError *problem);

#endif
