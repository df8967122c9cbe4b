/* What the two EXR readers share. */
#ifndef LTL_IMAGE_EXR_H
#define LTL_IMAGE_EXR_H

#include "image/formats.h"

/* From exr_rgba.c. Fills an image of the data window's size. */
bool ltl_exr_read_rgba(GBytes *bytes, bool opacity, ltl_image *image, GError **error);

#endif
