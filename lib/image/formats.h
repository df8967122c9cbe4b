/* Each image format, between memory and memory.
 *
 * A decoder gives the file's own numbers, so those of PNG, JPEG and TGA are still encoded, from 0
 * to 1. With `opacity` set, all three channels are the file's alpha, or 1 if it has none.
 */
#ifndef LTL_IMAGE_FORMATS_H
#define LTL_IMAGE_FORMATS_H

#include <stdint.h>

#include "image/image.h"

typedef ltl_image *ltl_image_decoder(GBytes *file, bool opacity, GError **error);
typedef GBytes *ltl_image_encoder(const ltl_image *image, GError **error);

ltl_image_decoder ltl_exr_decode, ltl_pfm_decode, ltl_hdr_decode, ltl_png_decode, ltl_jpeg_decode,
    ltl_tga_decode;
/* PNG clips to [0, 1] and applies the sRGB curve. */
ltl_image_encoder ltl_exr_encode, ltl_pfm_encode, ltl_hdr_encode, ltl_png_encode;

/* Further channels of a picture. Each is called NAME.LETTER. */
typedef struct {
    const char *name;
    const char *letters; /* of up to three of the image's channels, from its first */
    const ltl_image *image;
} ltl_image_layer;

GBytes *ltl_exr_encode_layers(const ltl_image *image, const ltl_image_layer *layers, int count,
                              GError **error);

/* Three bytes a pixel, in sRGB already. */
GBytes *ltl_png_encode_bytes(const uint8_t *pixels, int width, int height, GError **error);

enum { LTL_BEST_DEFLATION = 1032 }; /* the most bytes that zlib makes of one */

/* A black image, unless its format could not pack that many pixels into the file. */
ltl_image *ltl_image_claimed(int64_t width, int64_t height, GBytes *file,
                             double most_pixels_per_byte, GError **error);

#endif
