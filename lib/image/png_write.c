/* Writes PNG, for looking at: 8 bits a channel, sRGB. */
#include "image/formats.h"

#include <png.h>
#include <stdlib.h>

#include "core/scalar.h"

GBytes *ltl_png_encode_bytes(const uint8_t *pixels, int width, int height, GError **error)
{
    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = (png_uint_32)width,
                     .height = (png_uint_32)height,
                     .format = PNG_FORMAT_RGB,
                     .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    void *file = ltl_allocate(size, 1, error);
    if (!file)
        return NULL;
    if (!png_image_write_to_memory(&png, file, &size, 0, pixels, 0, NULL)) {
        ltl_set_error(error, "cannot make a PNG: %s", png.message);
        free(file);
        return NULL;
    }
    return g_bytes_new_with_free_func(file, size, free, file);
}

static uint8_t srgb_byte(float linear)
{
    float x = ltl_clamp(linear, 0, 1);
    float encoded = x <= 0.0031308f ? 12.92f * x : 1.055f * ltl_pow(x, 1 / 2.4f) - 0.055f;
    return (uint8_t)ltl_round(255 * encoded);
}

GBytes *ltl_png_encode(const ltl_image *image, GError **error)
{
    size_t length = ltl_image_length(image);
    uint8_t *pixels = ltl_allocate(length, 1, error);
    if (!pixels)
        return NULL;
    for (size_t i = 0; i < length; i++)
        pixels[i] = srgb_byte(image->values[i]);
    GBytes *file = ltl_png_encode_bytes(pixels, image->width, image->height, error);
    free(pixels);
    return file;
}
