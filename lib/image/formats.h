/* Each image format, between memory and memory. */
#ifndef LTL_IMAGE_FORMATS_H
#define LTL_IMAGE_FORMATS_H

#include <stdint.h>

#include "image/image.h"

ltl_image *ltl_exr_decode(GBytes *file, GError **error);
GBytes *ltl_exr_encode(const ltl_image *image, GError **error);

ltl_image *ltl_pfm_decode(GBytes *file, GError **error);
GBytes *ltl_pfm_encode(const ltl_image *image, GError **error);

/* Clips to [0, 1] and applies the sRGB curve. */
GBytes *ltl_png_encode(const ltl_image *image, GError **error);

/* Three bytes a pixel, in sRGB already. */
GBytes *ltl_png_encode_bytes(const uint8_t *pixels, int width, int height, GError **error);

#endif
