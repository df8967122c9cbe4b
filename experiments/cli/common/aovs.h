/* render --aov: the picture's AOVs, as layers of its EXR file or as files beside it. */
#ifndef CLI_COMMON_AOVS_H
#define CLI_COMMON_AOVS_H

#include "run/loaded_scene.h"

/* From NAME,... to the bits of ltl_job's `aovs`. The picture will go to `path`. */
bool aovs_parse(const char *text, const char *path, unsigned *aovs, GError **error);

/* Writes the picture, and the AOVs that the frame's job asked for. In a team all members call it,
 * and `path` is NULL for all but one. */
bool aovs_write(const loaded_scene *loaded, const ltl_frame *frame, const ltl_image *picture,
                const char *path, GError **error);

#endif
