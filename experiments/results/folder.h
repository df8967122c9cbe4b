/* The result folder. New results are built aside, inside it, and replace the old only when whole.
 */
#ifndef RESULTS_FOLDER_H
#define RESULTS_FOLDER_H

#include "image/image.h"
#include "support/files.h"

#define DRAFT_NAME ".incomplete"

/* Makes the place where results are built, and returns its path. */
char *folder_begin(const char *folder, GError **error);

/* Removes the files of earlier results, and no others, then moves the new ones in. */
bool folder_commit(const char *folder, const char *draft, GError **error);

/* Removes what folder_begin made. */
void folder_abandon(const char *draft);

/* FOLDER/images/STEM.ENDING */
char *folder_image_path(const char *folder, const char *stem, const char *ending);

/* As EXR and PNG. */
bool folder_save_image(const char *folder, const char *stem, const ltl_image *image,
                       GError **error);

/* The stem of one frame of a sequence. */
char *folder_frame_stem(const char *stem, int frame);

#endif
